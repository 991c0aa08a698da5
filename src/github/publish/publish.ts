import { rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setOutput, summary } from "@actions/core";
import { messageOf } from "../../core/domain/errors.ts";
import { EXIT_CODES, hasTrialLog } from "../../core/domain/result.ts";
import { text } from "../../core/report/markdown-text.ts";
import { renderTerminal } from "../../core/report/terminal.ts";
import { claim } from "../../engine/store/out-folder.ts";
import {
  COMMENT_FILE,
  clearEarlierResult,
  MANIFEST_FILE,
  namesIn,
  REPORT_FILE,
  RESULT_FILE,
  writeResult,
} from "../../engine/store/results.ts";
import { TRIALS_FILE } from "../../engine/store/trial-log.ts";
import { shardContent } from "../artifacts/shards.ts";
import { offersArtifacts, uploadArchive, uploadResults } from "../artifacts/upload.ts";
import { type ActionOutcome, exitCodeOf, isRed } from "../check/outcome.ts";
import { describeOutcome, SUMMARY_BYTES } from "../comment/markdown.ts";
import { updateReviewComments } from "../comment/review.ts";
import type { Links } from "../comment/state.ts";
import { type Posted, updateComment } from "../comment/update.ts";
import { pullRequestOf } from "../event/event.ts";
import { input, type Shard } from "../event/inputs.ts";
import { annotate, say, secrets, warn } from "../log.ts";
import { beforeGraceEnds } from "../signals.ts";
import type { Step } from "../step.ts";
import { annotateOutcome } from "./annotations.ts";
import { postStatus } from "./status.ts";

/** A step that is killed, or that ends with no result, must not leave an earlier one for later steps to read. */
export function clearOutput(step: Step): void {
  try {
    clearEarlierResult(step.out, outcomeFiles(step));
  } catch (error) {
    warn(`Could not remove the earlier results from ${step.out}: ${messageOf(error)}`);
  }
}

/**
 * Publishes to the most reliable places first: the disk and the log, then artifacts, the summary, the comment
 * and the status.
 */
export async function publish(step: Step, given: ActionOutcome): Promise<void> {
  const outcome = presentable(step, given);
  const { kind, result } = outcome;
  process.exitCode = exitCodeOf(outcome);
  const stored = await store(step, outcome);
  setOutput("verdict", result.verdict);
  say(renderTerminal(result, { color: false }));
  annotateOutcome(outcome);

  const links: Links = { ...(outcome.kept?.links ?? { run: step.run.url }) };
  if (stored && (kind === "measured" || kind === "unmeasured" || kind === "cancelled"))
    await beforeGraceEnds(uploadResults(step, links));
  setOutput("artifact-url", links.trajectories ?? "");
  setOutput("artifact-id", links.trajectories?.split("/").at(-1) ?? "");
  setOutput("report-url", links.report ?? "");

  const setting = { links, head: pullRequestOf(step.trigger)?.head };
  await writeSummary(describeOutcome(outcome, { ...setting, maxBytes: SUMMARY_BYTES }));
  if (stored)
    await writeFile(join(step.out, COMMENT_FILE), describeOutcome(outcome, setting)).catch(() => {});

  await post(step, outcome, links);
}

/** Stores and posts a verdict while the step goes on. `publish` follows with everything else. */
export async function publishEarly(step: Step, given: ActionOutcome): Promise<void> {
  const outcome = presentable(step, given);
  await store(step, outcome);
  setOutput("verdict", outcome.result.verdict);
  await post(step, outcome, { run: step.run.url });
}

async function post(step: Step, outcome: ActionOutcome, links: Links): Promise<void> {
  const pullRequest = pullRequestOf(step.trigger);
  const posted: Posted = pullRequest ? await updateComment(step, pullRequest, outcome, links) : {};
  setOutput("comment-url", posted.url ?? "");
  const sha = statusCommit(step);
  if (sha && !posted.overtaken)
    await postStatus(step.api, sha, step.suite, outcome, posted.url ?? step.run.url);
  if (pullRequest && posted.causes) await updateReviewComments(step, pullRequest, posted.causes);
}

/** A shard gives no verdict, so it posts no comment or status. It fails only when running it again could help. */
export async function publishShard(step: Step, shard: Shard, outcome: ActionOutcome): Promise<void> {
  const { kind, result } = outcome;
  const ran = kind === "measured" || kind === "cancelled";
  const unfinished = ran
    ? !result.shard?.complete
    : kind === "invalid" || (kind === "unmeasured" && isRed(result));
  let problem = unfinished ? result.reasons.join(" ") : undefined;
  if (ran) {
    await store(step, outcome);
    const url = await beforeGraceEnds(uploadArchive(step, shardContent(shard)));
    setOutput("artifact-url", url ?? "");
    // With `output-dir`, the workflow may carry the folder to the merging job itself.
    if (!url && offersArtifacts(step.server) && !input("output-dir"))
      problem ??= "Its trials were not uploaded.";
  }
  const done = ran ? "ran its trials." : "had no trials to run.";
  const ending = problem === undefined ? done : `did not finish. ${problem}`;
  const line = `Shard ${shard.index} of ${shard.count} ${ending} The job with "shard: merge" gives the verdict.`;
  if (problem === undefined) say(line);
  else {
    annotate("error", line);
    process.exitCode = EXIT_CODES[kind === "invalid" ? "usage" : "inconclusive"];
  }
  await writeSummary(text(secrets.redact(line)));
}

/** With the suite's name as the workflow gives it, and without secrets. */
function presentable({ suite }: Step, outcome: ActionOutcome): ActionOutcome {
  const { result } = outcome;
  secrets.keepNames(namesIn(result));
  const named = { ...result, suite: { ...result.suite, name: suite.name ?? result.suite.name } };
  return { ...outcome, result: secrets.redactAll(named) };
}

async function store(step: Step, { kind, result }: ActionOutcome): Promise<boolean> {
  try {
    claim(step.out);
    const ranTrials = (kind === "measured" || kind === "cancelled") && hasTrialLog(result);
    if (!ranTrials) await removeTrials(step);
    for (const warning of await writeResult(step.out, result)) warn(warning);
    setOutput("result-path", join(step.out, RESULT_FILE));
    setOutput("report-path", join(step.out, REPORT_FILE));
    return true;
  } catch (error) {
    warn(`Could not write the results to ${step.out}: ${messageOf(error)}`);
    return false;
  }
}

/** Removes trials that an earlier step left in the folder, unless they are this step's outcome files. */
async function removeTrials(step: Step): Promise<void> {
  for (const path of [TRIALS_FILE, MANIFEST_FILE].map((file) => join(step.out, file)))
    if (!outcomeFiles(step).includes(path)) await rm(path, { force: true });
}

function outcomeFiles({ workspace }: Step): string[] {
  return ["head-outcomes", "base-outcomes"].map((name) => resolve(workspace, input(name) ?? ""));
}

async function writeSummary(markdown: string): Promise<void> {
  try {
    await summary.addRaw(markdown, true).write();
  } catch (error) {
    warn(`Could not write the job summary: ${messageOf(error)}`);
  }
}

function statusCommit({ trigger, commit }: Step): string | undefined {
  const pullRequest = pullRequestOf(trigger);
  if (pullRequest || commit) return pullRequest?.head ?? commit;
  return trigger && "head" in trigger && !input("head") ? trigger.head : undefined;
}
