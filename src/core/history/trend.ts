// What `passgate history` shows: each metric over time, what changed between runs, and the flaky tasks.
import type { Acceptance, Verdict } from "../domain/assessment.ts";
import { groupBy } from "../domain/collections.ts";
import type { Fall, HistoryRecord, Origin } from "../domain/history.ts";
import type { Metric } from "../domain/metric.ts";
import { mean, rateInterval } from "../stats/rates.ts";
import { answeringChange, changedParts } from "./origin.ts";
import { type Entry, entriesOf, History, REFERENCE_RUNS, rateOf, totalOf } from "./series.ts";
import { openFalls } from "./watch.ts";

/** pass^1 in a run's first round. */
export interface Point {
  rate: number;
  interval: [number, number];
  tasks: number;
  /** The run found a fall in this metric. */
  fell: boolean;
}

export interface TrendRun extends Pick<HistoryRecord, "date" | "commit" | "dirty" | "conclusive"> {
  verdict: Verdict;
  metrics: Partial<Record<Metric, Point>>;
  /** Since the previous conclusive run: the parts of the setup that changed, and the model that answered. */
  changed: string[];
  answeredBy?: Origin["answeredBy"];
  accepted?: Acceptance;
  /** The metrics in which this run confirmed an improvement. */
  improved: Metric[];
}

export interface FlakyTask {
  id: string;
  since: string;
  /** The runs since then, those of them in which it was unsteady, and their trials. */
  runs: number;
  flakyRuns: number;
  passed: number;
  trials: number;
}

export interface Trend {
  runs: TrendRun[];
  /** The mean pass rate in the references of the latest run's tasks. */
  references: Partial<Record<Metric, number>>;
  falls: Fall[];
  /** Longest first. */
  flaky: FlakyTask[];
}

export function trendOf(records: readonly HistoryRecord[]): Trend {
  const history = new History(records);
  const latest = history.conclusive.at(-1);
  let previous: HistoryRecord | undefined;
  const runs = records.map((record) => {
    const run = trendRun(record, record.conclusive ? previous : undefined);
    if (record.conclusive) previous = record;
    return run;
  });
  const references = [...countedByMetric(latest)].flatMap(([metric, entries]) => {
    const totals = entries
      .map((entry) => totalOf(history.referenceOf(entry)))
      .filter(({ trials }) => trials > 0);
    return totals.length > 0 ? [[metric, mean(totals, rateOf)]] : [];
  });
  const tasks = groupBy(latest ? entriesOf(latest) : [], ({ id }) => id);
  const flaky = [...tasks.values()].flatMap(([own]) => (own && flakiness(history.runsOf(own))) ?? []);
  return {
    runs,
    references: Object.fromEntries(references),
    falls: openFalls(history),
    flaky: flaky.sort((a, b) => b.runs - a.runs || b.flakyRuns - a.flakyRuns),
  };
}

function countedByMetric(record: HistoryRecord | undefined): Map<Metric, Entry[]> {
  const entries = record?.conclusive ? entriesOf(record).filter(({ exempt }) => !exempt) : [];
  return groupBy(entries, ({ metric }) => metric);
}

function trendRun(record: HistoryRecord, previous: HistoryRecord | undefined): TrendRun {
  const { date, commit, dirty, conclusive, verdict, accepted, improved = [], falls } = record;
  const points = [...countedByMetric(record)].map(([metric, entries]) => {
    const rate = mean(entries, rateOf) ?? 0;
    const { trials } = totalOf(entries);
    const interval = rateInterval({ passed: rate * trials, trials });
    return [
      metric,
      { rate, interval, tasks: entries.length, fell: falls.some((fall) => fall.metric === metric) },
    ];
  });
  const versions = ({ tasks }: HistoryRecord) =>
    tasks
      .map(({ id, hash }) => `${hash} ${id}`)
      .sort()
      .join();
  const changed = previous
    ? [...changedParts(previous, record), ...(versions(previous) === versions(record) ? [] : ["tasks"])]
    : [];
  return {
    ...{ date, commit, dirty, conclusive, verdict, accepted, changed },
    metrics: Object.fromEntries(points),
    answeredBy: previous && answeringChange(previous, record),
    improved: [...groupBy(improved, ({ metric }) => metric).keys()],
  };
}

/**
 * A task is flaky from one unsteady run to the next, until it has had seven steady ones in a row. A run is
 * unsteady if the task both passes and fails in it or, with a single trial, if the outcome differs from the last.
 */
function flakiness(runs: readonly Entry[]): FlakyTask | undefined {
  const isUnsteady = ({ passed, trials }: Entry, before: Entry | undefined) =>
    trials > 1 ? passed > 0 && passed < trials : before !== undefined && rateOf(before) !== passed;
  let [start, flakyRuns] = [runs.length, 0];
  for (const [index, run] of [...runs.entries()].reverse()) {
    if (start - index > REFERENCE_RUNS) break;
    if (isUnsteady(run, runs[index - 1])) [start, flakyRuns] = [index, flakyRuns + 1];
  }
  const first = runs[start];
  if (!first || flakyRuns < 2) return undefined;
  return {
    id: first.id,
    since: first.date,
    runs: runs.length - start,
    flakyRuns,
    ...totalOf(runs.slice(start)),
  };
}
