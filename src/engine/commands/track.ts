// Runs the suite on one side, tests it against the history, and adds its record.
import { join } from "node:path";
import { messageOf, RunStopped } from "../../core/domain/errors.ts";
import type { HistoryRecord } from "../../core/domain/history.ts";
import type { Result } from "../../core/domain/result.ts";
import { next } from "../../core/gate/next.ts";
import { planOf } from "../../core/gate/plan.ts";
import { type AcceptRequest, acceptanceOf, acceptedOn } from "../../core/history/acceptance.ts";
import { nextFollowUps } from "../../core/history/next.ts";
import { withPast } from "../../core/history/past.ts";
import { concludeTracked, withAcceptance } from "../../core/history/record.ts";
import { trackedResult } from "../../core/history/result.ts";
import { History, shownDate } from "../../core/history/series.ts";
import { trendOf } from "../../core/history/trend.ts";
import type { Tracking } from "../../core/history/watch.ts";
import { renderHistoryPage } from "../../core/report/html/history.tsx";
import { isMoved } from "../../core/report/story/movement.ts";
import type { Suite } from "../../core/suite/suite.ts";
import { taskHash } from "../config/task-hash.ts";
import { HistoryBranch } from "../history/branch.ts";
import { addRecord, readRecords, withTags } from "../history/records.ts";
import { filesHash, setupHashes } from "../history/setup.ts";
import type { Secrets } from "../process/secrets.ts";
import { conclude } from "../run/conclude.ts";
import type { TrackOptions } from "../session/request.ts";
import type { Session } from "../session/session.ts";
import { writeWhole } from "../store/out-folder.ts";
import { HISTORY_FILE } from "../store/results.ts";
import { snapshot } from "../workspace/snapshot.ts";
import { measure, type Steering } from "./measure.ts";

const HOUR_MS = 3_600_000;
const NOT_ACCEPTED =
  "Nothing was accepted, because this run measured too little. Repeat the acceptance in the next run.";
const DIRTY =
  "This run has uncommitted changes, and its record joins the history like any other. To try a change without recording it, use `passgate compare`.";
const ONLY_LOCAL =
  "This clone had no history, so this run starts one. In CI, or if another clone has the history, add --push to fetch and keep it.";

export async function track(session: Session, options: TrackOptions): Promise<Result> {
  const { repository, request, config, head } = session;
  const started = new Date().toISOString();
  const suiteName = request.suiteName ?? repository.configPath;
  const tags = request.filter?.tags.toSorted();
  const branch = new HistoryBranch(repository, config.history.branch, {
    env: request.gitEnv,
    signal: request.signal,
  });
  if (request.remoteHistory) await fetchOrStop(branch);
  await branch.requireWritable(repository.configPath);
  const { records, warnings } = await readRecords(branch, suiteName);
  const history = new History(withTags(records, tags));
  const { commit, dirty } = await commitOf(session);
  const date = dateAfter(history, started);
  const files = await filesHash(repository.root, commit, head.project);

  const trackingOf = (suite: Suite) => {
    const accept = acceptanceFor(options.accept, suite, history, request.secrets);
    const hashes = new Map(suite.tasks.map((task) => [task.id, taskHash(task)]));
    const tracking: Tracking = {
      plan: planOf(suite, ["head"], true),
      history: accept.accepted ? withAcceptance(history, date, accept.accepted) : history,
      tolerance: config.history.tolerance,
      hashOf: ({ id }) => hashes.get(id) ?? "",
    };
    return { tracking, ...accept };
  };

  let record: HistoryRecord | undefined;
  const steering: Steering = {
    check: options.accept && trackingOf,
    moreTrials: (suite, trials) => nextFollowUps(trackingOf(suite).tracking, trials),
    conclude(_, measurement, plan) {
      const { suite, trials, ended } = measurement;
      const { tracking, accepted, notices } = trackingOf(suite);
      // What an early end means for the follow-up trials is for the history's tests to say.
      const isWhole = next(plan, trials).length === 0;
      const alone = conclude(session, { ...measurement, ended: isWhole ? undefined : ended }, plan);
      const { sha, model, answeredBy = [] } = alone.head;
      const setup = setupHashes(alone.head, head.project);
      const run = { date, commit: sha, dirty, tags, model, answeredBy, setup, files, accepted };
      const tracked = concludeTracked(tracking, trials, run, alone.verdict);
      record = request.secrets.redactAll(tracked.record);
      const result = trackedResult({ ...alone, head: { ...alone.head, dirty } }, tracking, tracked, ended);
      return request.secrets.redactAll({
        ...withPast(result, history, isMoved(result)),
        notices: [
          ...notices,
          ...(accepted && !record.accepted ? [NOT_ACCEPTED] : []),
          ...(dirty ? [DIRTY] : []),
          ...(records.length === 0 && !request.remoteHistory ? [ONLY_LOCAL] : []),
          ...result.notices,
        ],
      });
    },
  };
  const measured = await measure(session, options, steering);
  if (Date.parse(date) - Date.parse(started) > HOUR_MS)
    warnings.push(
      `The history has a run of ${shownDate(date)}, which is ahead of this machine's clock, so this run got that date too. Correct the clock, or remove that record from ${branch.name}.`,
    );
  const result: Result = { ...measured, command: "track", warnings: [...measured.warnings, ...warnings] };
  if (!record || request.signal.aborted) return result;

  try {
    await addRecord(branch, suiteName, record);
    if (request.remoteHistory) await branch.push();
  } catch (error) {
    return notRecorded(result, request.secrets.redact(messageOf(error)), branch, !!request.remoteHistory);
  }
  return withPage(result, options.out, [...history.records, record]);
}

/** A run is recorded after every run that it was tested against, even if the clock of one of them was ahead. */
function dateAfter({ records }: History, started: string): string {
  const latest = records.at(-1)?.date ?? "";
  return started > latest ? started : new Date(Date.parse(latest) + 1).toISOString();
}

/** Without the remote's records, the run would pass as the first of a new history. */
async function fetchOrStop(branch: HistoryBranch): Promise<void> {
  await branch.fetch().catch((error) => {
    throw new RunStopped(
      `The branch ${branch.name} could not be fetched from origin, so there is no reference to test against. git said: ${messageOf(error)}`,
    );
  });
}

/** A commit that holds the files under test, even if they are the user's own checkout. */
async function commitOf({ head, repository, workspace, request }: Session) {
  if (head.commit) return { commit: head.commit, dirty: head.dirty };
  const leftOut = [workspace.dir, ...(request.ownFiles ?? [])];
  const { commit, dirty } = await snapshot(repository.root, () => workspace.folder(), leftOut);
  return { commit, dirty: dirty || undefined };
}

/** An acceptance that stays in a workflow would start a new reference in every run, and so hide every later fall. */
function acceptanceFor(request: AcceptRequest | undefined, suite: Suite, history: History, secrets: Secrets) {
  if (!request) return { notices: [] };
  const accepted = acceptanceOf({ ...request, text: secrets.redact(request.text) }, suite.tasks);
  const earlier = request.standing && acceptedOn(history, accepted);
  if (!earlier) return { accepted, notices: [] };
  const notice = `The input "accept" was not applied again: the run of ${shownDate(earlier)} recorded this reason. Remove the input, or give a new reason for a new fall.`;
  return { notices: [notice] };
}

/** A history that never grows would stay green for ever, so such a run does not pass. */
function notRecorded(result: Result, error: string, { name }: HistoryBranch, pushing: boolean): Result {
  const fix = pushing
    ? ' In a workflow, the job needs "contents: write", and the branch must not be protected.'
    : "";
  const reason = `This run's record could not be ${pushing ? "pushed" : "added"} to the branch ${name}.${fix} git said:\n${error}`;
  const reasons = [...result.reasons, reason];
  if (result.verdict !== "pass") return { ...result, reasons };
  return {
    ...result,
    verdict: "inconclusive",
    headline: `the record was not ${pushing ? "pushed" : "stored"}`,
    reasons: [reason],
  };
}

function withPage(result: Result, out: string, records: readonly HistoryRecord[]): Result {
  const path = join(out, HISTORY_FILE);
  try {
    writeWhole(path, renderHistoryPage(trendOf(records), result.suite.name));
    return result;
  } catch (error) {
    return { ...result, warnings: [...result.warnings, `${path} could not be written: ${messageOf(error)}`] };
  }
}
