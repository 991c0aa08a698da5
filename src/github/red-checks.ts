import { parseJson } from "../core/domain/json.ts";
import { resultSchema } from "../core/domain/result.ts";
import { findingsOf } from "./acceptance.ts";
import { describeFailure } from "./api.ts";
import { filesIn } from "./archive.ts";
import type { BotComment, Thread } from "./comments.ts";
import { sameName } from "./event.ts";
import { warn } from "./log.ts";
import { isRed } from "./outcome.ts";
import type { LivePullRequest } from "./pull-request.ts";
import { type Archive, archivesOf, fetchArchive, type Run, runsFor } from "./runs.ts";
import { briefOf, type State } from "./state.ts";
import type { Step } from "./step.ts";
import { DEFAULT_CONFIG, type Suite, slugOf, suiteOf } from "./suite.ts";

/** A suite that is red on a pull request's head. Without `state.open`, what it showed is not known. */
export interface RedCheck {
  state: State;
  comment?: BotComment;
  shownAt?: string;
  runs: number[];
}

/** From the bot's comments and, for forks and `comment: never`, from what the failed runs uploaded. */
export async function redChecks(step: Step, thread: Thread, live: LivePullRequest): Promise<RedCheck[]> {
  const current = thread.own.filter((comment) => comment.state?.head === live.head);
  const commented = current.flatMap((comment) => {
    const { state, updatedAt: shownAt } = comment;
    return state?.open ? [{ state, comment, shownAt, runs: [state.run] }] : [];
  });
  const fresh = (suite: Suite, run: number): Omit<RedCheck, "runs"> => {
    const comment = thread.own.find((item) => item.slug === slugOf(suite.key));
    const { head } = live;
    const accepted = comment?.state?.head === head ? comment.state.accepted : undefined;
    return {
      comment,
      state: { version: 1, suite, head, run, decided: comment?.state?.decided ?? [], accepted },
    };
  };

  const failed = await failedRuns(step, live.head);
  const uploaded: RedCheck[] = [];
  const archives = await archivesOf(step.api, failed).catch(() => []);
  for (const archive of archives) {
    const comment = current.find((item) => item.slug === archive.slug);
    // A comment that holds only an acceptance is not kept up to date by the runs.
    if (comment && !(comment.state?.accepted && isLater(archive.createdAt, comment.updatedAt))) continue;
    const found = await readArchive(step, archive);
    if (!found) continue;
    const { comment: existing, state } = fresh(found.suite, archive.run);
    uploaded.push({
      comment: existing,
      state: { ...state, open: found.open },
      shownAt: archive.createdAt,
      runs: [archive.run],
    });
  }
  const known = [
    ...uploaded,
    ...commented.filter(({ comment }) => !uploaded.some((check) => check.comment === comment)),
  ];

  // Where a fork's run could upload nothing either, all that can be accepted is that it had no verdict.
  const secretless = !sameName(live.repository, step.event.repository) || live.author === "dependabot[bot]";
  const [latest] = failed;
  if (known.length > 0 || current.length > 0 || !secretless || latest === undefined) return known;
  return [{ ...fresh(step.suite, latest), runs: failed }];
}

export function isLater(a: string | undefined, b: string | undefined): boolean {
  return Date.parse(a ?? "") > Date.parse(b ?? "");
}

async function failedRuns(step: Step, head: string): Promise<number[]> {
  const failed = ({ event, conclusion }: Run) => event.startsWith("pull_request") && conclusion === "failure";
  try {
    return (await runsFor(step.api, head)).filter(failed).map((run) => run.id);
  } catch (error) {
    warn(describeFailure("list the runs of the pull request", "actions: write", error));
    return [];
  }
}

/** A fork can upload anything, so this takes validated data only: no Markdown, no link, no verdict to repeat. */
async function readArchive(step: Step, { id, slug }: Archive) {
  try {
    const json = filesIn(await fetchArchive(step.api, id), ["result.json"]).get("result.json");
    const result = resultSchema.parse(parseJson(new TextDecoder().decode(json)));
    const { config, name } = result.suite;
    const key = [config, name, DEFAULT_CONFIG].find((item) => item !== undefined && slugOf(item) === slug);
    if (!key || !isRed(result)) return undefined;
    return {
      suite: suiteOf(key, name),
      open: { result: briefOf(result), findings: findingsOf(result), links: {} },
    };
  } catch (error) {
    warn(describeFailure("read the results of a failed run", "actions: write", error));
    return undefined;
  }
}
