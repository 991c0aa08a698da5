// Concludes a tracked run: its falls, its verdict, and the record that joins the history.
import type { Acceptance, Verdict } from "../domain/assessment.ts";
import { groupBy } from "../domain/collections.ts";
import type { HistoryRecord, RecordedTask } from "../domain/history.ts";
import { gates } from "../domain/task.ts";
import type { TrialOutcome } from "../gate/plan.ts";
import { type DescribedFall, fallsIn } from "./falls.ts";
import { improvements } from "./improved.ts";
import type { MetricLook } from "./metric-test.ts";
import { blockingDemands, isMeasured, looksOf } from "./next.ts";
import type { Run } from "./origin.ts";
import { History } from "./series.ts";
import { countsOf, openFalls, type Tracking } from "./watch.ts";

export interface Tracked {
  record: HistoryRecord;
  looks: MetricLook[];
  falls: DescribedFall[];
  /** The run ended before the follow-up trials that its verdict needed. */
  inDoubt: boolean;
}

/** The history as a run sees it once it has accepted something: those references start again. */
export function withAcceptance({ records }: History, date: string, accepted: Acceptance): History {
  const nothing = { commit: null, answeredBy: [], setup: {}, files: "", falls: [], tasks: [] };
  return new History([
    ...records,
    { version: 1, date, verdict: "pass", conclusive: false, accepted, ...nothing },
  ]);
}

/** `alone` is the verdict on the run by itself, which floors and critical policies can block. */
export function concludeTracked(
  tracking: Tracking,
  trials: readonly TrialOutcome[],
  run: Run & Pick<HistoryRecord, "tags" | "accepted">,
  alone: Verdict,
): Tracked {
  const measured = isMeasured(tracking, trials);
  const looks = measured ? looksOf(tracking, trials) : [];
  const falls = looks.flatMap((look) => fallsIn(tracking, run, look));
  const blocked = falls.some(({ cause }) => cause.blocks);
  const inDoubt = !blocked && blockingDemands(looks).length > 0;
  const conclusive = measured && !inDoubt;
  const record: HistoryRecord = {
    version: 1,
    ...run,
    // Nobody can accept a level that was not measured. It would let the next run pass at any level.
    accepted: conclusive ? run.accepted : undefined,
    verdict: blocked ? "blocked" : inDoubt && alone === "pass" ? "inconclusive" : alone,
    conclusive,
    falls: [
      ...falls.map(({ fall }) => fall),
      ...looks.flatMap((look) => undecidedFalls(tracking, look, falls)),
    ],
    tasks: recordedTasks(tracking, trials, looks),
  };
  const improved = record.conclusive
    ? improvements(new History([...tracking.history.records, record]), tracking.tolerance)
    : [];
  return { record: improved.length > 0 ? { ...record, improved } : record, looks, falls, inDoubt };
}

/** An open fall whose follow-up trials did not run has not been shown to be repaired. */
function undecidedFalls({ history }: Tracking, { metric, due }: MetricLook, found: readonly DescribedFall[]) {
  if (due.length === 0) return [];
  const reported = found.filter(({ fall }) => fall.metric === metric).map(({ fall }) => fall);
  return openFalls(history).flatMap((fall) => {
    if (fall.metric !== metric) return [];
    if (fall.tasks.length === 0) return reported.some(({ tasks }) => tasks.length === 0) ? [] : fall;
    const tasks = fall.tasks.filter((id) => !reported.some((each) => each.tasks.includes(id)));
    return tasks.length > 0 ? { ...fall, tasks } : [];
  });
}

function recordedTasks(
  { plan, hashOf }: Tracking,
  trials: readonly TrialOutcome[],
  looks: readonly MetricLook[],
): RecordedTask[] {
  const firstRound = groupBy(
    trials.filter(({ round }) => round === 1),
    ({ task }) => task,
  );
  const fallen = groupBy(
    looks.flatMap(({ broad, onlyBreaks, taskLooks }) =>
      taskLooks.filter(
        ({ finding }) => finding !== "within-noise" || (broad.finding !== "within-noise" && !onlyBreaks),
      ),
    ),
    ({ watched }) => watched.task,
  );
  return plan.tasks.map((task) => {
    const counts = task.metrics.map((metric) => {
      const { passed, trials } = countsOf(firstRound.get(task.id) ?? [], metric);
      return [metric, [passed, trials]];
    });
    const fell = fallen.get(task)?.map(({ watched }) => watched.metric);
    return {
      id: task.id,
      hash: hashOf(task),
      counts: Object.fromEntries(counts),
      ...(fell && { fell }),
      ...(!gates(task) && { exempt: true }),
    };
  });
}
