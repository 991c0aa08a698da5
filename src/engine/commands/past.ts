import { messageOf } from "../../core/domain/errors.ts";
import type { Result } from "../../core/domain/result.ts";
import { PAST_RUNS, withPast } from "../../core/history/past.ts";
import { History } from "../../core/history/series.ts";
import { isMoved } from "../../core/report/story/movement.ts";
import { HistoryBranch } from "../history/branch.ts";
import { readRecords } from "../history/records.ts";
import type { Session } from "../session/session.ts";

/** Some of the latest records may be inconclusive, or cover only a part of the suite. */
const RECORDS_READ = 5 * PAST_RUNS;
const FETCH_MS = 30_000;

/** Adds the tracked past of each task that moved. The history is only read, and never changes the verdict. */
export async function addPast({ repository, request, config }: Session, result: Result): Promise<Result> {
  const isWanted = isMoved(result);
  if (result.shard || !result.tasks.some(isWanted) || request.signal.aborted) return result;
  const signal = AbortSignal.any([request.signal, AbortSignal.timeout(FETCH_MS)]);
  try {
    const branch = new HistoryBranch(repository, config.history.branch, { env: request.gitEnv, signal });
    // Most repositories have no history, so a remote that cannot be reached is not worth a warning.
    if (request.remoteHistory) await branch.fetch().catch(() => {});
    const { records } = await readRecords(branch, request.suiteName ?? repository.configPath, RECORDS_READ);
    return withPast(result, new History(records), isWanted);
  } catch (error) {
    const warning = request.secrets.redact(`The tasks' history could not be read. ${messageOf(error)}`);
    return { ...result, warnings: [...result.warnings, warning] };
  }
}
