// A reference that is older than an improvement would hide a later fall back to the old level. So a confirmed
// improvement starts a new reference, with the first run that showed it.
import { groupBy } from "../domain/collections.ts";
import type { HistoryRecord } from "../domain/history.ts";
import { isLargeMove } from "../gate/task-test.ts";
import { riseP, type Stratum } from "../stats/stratified-test.ts";
import { isClearlyBeyond, meanDrop } from "./metric-test.ts";
import { type Entry, entriesOf, type History, REFERENCE_RUNS, referenceIn, totalOf } from "./series.ts";

const IMPROVED_P = 0.0001;

type Improvement = NonNullable<HistoryRecord["improved"]>[number];

interface TaskRuns {
  id: string;
  runs: Entry[];
}

/** The improvements that the history's latest record confirms. */
export function improvements(history: History, tolerance: number): Improvement[] {
  const latest = history.conclusive.at(-1);
  const dates = history.conclusive.slice(-REFERENCE_RUNS).map(({ date }) => date);
  const measures = latest ? entriesOf(latest).filter(({ exempt, fell }) => !exempt && !fell) : [];
  return [...groupBy(measures, ({ metric }) => metric)].flatMap(([metric, own]): Improvement[] => {
    const tasks = own.map((measure) => ({ id: measure.id, runs: history.currentRunsOf(measure) }));
    const broad = clearestRise(tasks, dates, (strata) =>
      isClearlyBeyond(-meanDrop(strata), strata, tolerance),
    );
    if (broad) return [{ metric, ...broad }];
    const single = tasks.flatMap(
      (task) => clearestRise([task], dates, (strata) => isLargeMove(metric, -meanDrop(strata))) ?? [],
    );
    return [...groupBy(single, ({ since }) => since)].map(([since, rises]) => ({
      metric,
      tasks: rises.flatMap(({ tasks }) => tasks),
      since,
    }));
  });
}

/** Tries each date as the start of the improvement. One good day is not enough. */
function clearestRise(
  tasks: readonly TaskRuns[],
  dates: readonly string[],
  isLarge: (strata: readonly Stratum[]) => boolean,
): Omit<Improvement, "metric"> | undefined {
  const rises = dates.flatMap((since) => {
    const strata = tasks.flatMap(({ id, runs }) => {
      const start = runs.findLastIndex(({ date }) => date < since) + 1;
      const [before, after] = [referenceIn(runs.slice(0, start)), runs.slice(start)];
      // A task that fell keeps its reference, or the gains of the others would clear it.
      if (before.length === 0 || after.some(({ fell }) => fell)) return [];
      return { id, base: totalOf(before), head: totalOf(after) };
    });
    if (strata.length === 0 || !isLarge(strata)) return [];
    return { since, tasks: strata.map(({ id }) => id), p: riseP(strata) };
  });
  const [best] = rises.sort((a, b) => a.p - b.p);
  if (!best || best.p > IMPROVED_P || best.since === dates.at(-1)) return undefined;
  return { tasks: best.tasks, since: best.since };
}
