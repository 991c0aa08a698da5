import { parseJson } from "../../core/domain/json.ts";
import { resultSchema } from "../../core/domain/result.ts";
import { DEFAULT_CONFIG, slugOf } from "../../engine/store/slug.ts";
import { describeFailure } from "../api.ts";
import { filesIn } from "../artifacts/archive.ts";
import { type Archive, archivesOf, fetchArchive, type Run, runsFor } from "../artifacts/runs.ts";
import { isRed } from "../check/outcome.ts";
import { acceptedFor, type LivePullRequest } from "../comment/recall.ts";
import { briefOf, type State, type StoredVerdict } from "../comment/state.ts";
import { type BotComment, commentOf, type Thread } from "../comment/thread.ts";
import { DEPENDABOT, sameName } from "../event/event.ts";
import { warn } from "../log.ts";
import type { Step } from "../step.ts";
import { type SuiteName, suiteNameOf } from "../suite-name.ts";
import { findingsOf } from "./acceptance.ts";

/** A suite whose check fails on a pull request's head. Without `state.open`, its result is unknown. */
export interface RedCheck {
  state: State;
  comment?: BotComment;
  shownAt?: string;
  runs: number[];
}

/**
 * Finds the failing checks in the bot's comments and, for forks and `comment: never`, in the artifacts of
 * failed runs.
 */
export async function redChecks(step: Step, thread: Thread, live: LivePullRequest): Promise<RedCheck[]> {
  const current = thread.own.filter((comment) => comment.state?.head === live.head);
  const checks = new Map<string, RedCheck>();
  for (const comment of current) {
    const { slug, state, updatedAt: shownAt } = comment;
    if (state?.open) checks.set(slug, { state, comment, shownAt, runs: [state.run] });
  }

  const runs = await pullRequestRuns(step, live.head);
  const idsOf = (conclusion: Run["conclusion"]) =>
    runs.filter((run) => run.conclusion === conclusion).map((run) => run.id);
  const [failed, unfinished] = [idsOf("failure"), [null, "cancelled", "timed_out"].flatMap(idsOf)];
  for (const archive of await archivesOf(step.api, [...failed, ...unfinished]).catch(() => [])) {
    const comment = current.find((item) => item.slug === archive.slug);
    // Runs do not update a comment that only an accept command has written, so a later artifact takes precedence.
    const outdated = !comment || (comment.state?.accepted && isLater(archive.createdAt, comment.updatedAt));
    const found = outdated && (await readArchive(step, archive));
    if (found)
      checks.set(archive.slug, {
        ...uncommented(thread, live.head, found.suite, [archive.run], found.open),
        shownAt: archive.createdAt,
      });
  }

  // If a fork's run could not upload artifacts either, the only thing left to accept is that it had no verdict.
  const secretless = !sameName(live.repository, step.event.repository) || live.author === DEPENDABOT;
  const unknown = secretless && checks.size === 0 && current.length === 0 && failed.length > 0;
  return unknown ? [uncommented(thread, live.head, step.suite, failed)] : [...checks.values()];
}

/** A failing check that no run has recorded in the comment. The comment's stored verdicts and acceptance are kept. */
function uncommented(
  thread: Thread,
  head: string,
  suite: SuiteName,
  runs: number[],
  open?: StoredVerdict,
): RedCheck {
  const comment = commentOf(thread, suite.key);
  const remembered = { decided: comment?.state?.decided ?? [], accepted: acceptedFor(head, comment?.state) };
  return { comment, runs, state: { version: 1, suite, head, run: Math.max(...runs), open, ...remembered } };
}

export function isLater(a: string | undefined, b: string | undefined): boolean {
  return Date.parse(a ?? "") > Date.parse(b ?? "");
}

async function pullRequestRuns(step: Step, head: string): Promise<Run[]> {
  try {
    return (await runsFor(step.api, head)).filter(({ event }) => event.startsWith("pull_request"));
  } catch (error) {
    warn(describeFailure("list the runs of the pull request", "actions: write", error));
    return [];
  }
}

/** A fork can upload anything, so only validated data is used. Its Markdown, links and verdicts are never reused. */
async function readArchive(step: Step, { id, slug }: Archive) {
  try {
    const json = filesIn(await fetchArchive(step.api, id), ["result.json"]).get("result.json");
    const result = resultSchema.parse(parseJson(new TextDecoder().decode(json)));
    const { config, name } = result.suite;
    const key = [config, name, DEFAULT_CONFIG].find((item) => item !== undefined && slugOf(item) === slug);
    if (!key || !isRed(result)) return undefined;
    return {
      suite: suiteNameOf(key, name),
      open: { result: briefOf(result), findings: findingsOf(result), links: {} },
    };
  } catch (error) {
    warn(describeFailure("read the results of a failed run", "actions: write", error));
    return undefined;
  }
}
