// Arranges the history's records by task, and works out each task's reference.
import type { Acceptance } from "../domain/assessment.ts";
import { sum } from "../domain/collections.ts";
import type { HistoryRecord, PastRun } from "../domain/history.ts";
import { METRICS, type Metric } from "../domain/metric.ts";
import type { Counts } from "../stats/stratified-test.ts";

export const REFERENCE_RUNS = 7;

/** One version of a task, under one metric. */
export interface Measure {
  id: string;
  hash: string;
  metric: Metric;
}

/** Its counts in one run. */
export interface Entry extends Measure, PastRun {
  key: string;
  fell: boolean;
  exempt: boolean;
}

/** The records of one suite, oldest first. */
export class History {
  readonly records: readonly HistoryRecord[];
  readonly conclusive: readonly HistoryRecord[];
  readonly #entries = new Map<string, Entry[]>();
  readonly #restarts: { since: string; covers(measure: Measure): boolean }[];

  constructor(records: readonly HistoryRecord[]) {
    this.records = records;
    this.conclusive = records.filter(({ conclusive }) => conclusive);
    for (const record of this.conclusive) {
      for (const entry of entriesOf(record)) {
        const earlier = this.#entries.get(entry.key);
        if (earlier) earlier.push(entry);
        else this.#entries.set(entry.key, [entry]);
      }
    }
    this.#restarts = records.flatMap(({ date, accepted, improved = [] }) => [
      ...(accepted ? [{ since: date, covers: (measure: Measure) => isAccepted(accepted, measure) }] : []),
      ...improved.map(({ metric, tasks, since }) => ({
        since,
        covers: (measure: Measure) => measure.metric === metric && tasks.includes(measure.id),
      })),
    ]);
  }

  /** Every conclusive run of this version of the task. */
  runsOf(measure: Measure): readonly Entry[] {
    return this.#entries.get(keyOf(measure)) ?? [];
  }

  /** The runs since the task's reference last started. */
  currentRunsOf(measure: Measure): Entry[] {
    const restarts = this.#restarts.filter(({ covers }) => covers(measure)).map(({ since }) => since);
    const start = restarts.sort().at(-1) ?? "";
    return this.runsOf(measure).filter(({ date, exempt }) => date >= start && !exempt);
  }

  referenceOf(measure: Measure): Entry[] {
    return referenceIn(this.currentRunsOf(measure));
  }
}

export function referenceIn(runs: readonly Entry[]): Entry[] {
  return runs.filter(({ fell }) => !fell).slice(0, REFERENCE_RUNS);
}

export function isAccepted({ tasks, metrics }: Acceptance, { id, metric }: Omit<Measure, "hash">): boolean {
  return metrics.includes(metric) || tasks.includes(id);
}

const entriesByRecord = new WeakMap<HistoryRecord, Entry[]>();

/** A record's scored counts, with each task's own metric first. */
export function entriesOf(record: HistoryRecord): Entry[] {
  const { date, tasks } = record;
  const entries =
    entriesByRecord.get(record) ??
    tasks.flatMap(({ id, hash, counts, fell = [], exempt = false }) =>
      Object.entries(counts).flatMap(([name, [passed, trials]]) => {
        const metric = METRICS.find((each) => each === name);
        if (!metric || trials === 0) return [];
        const key = keyOf({ id, hash, metric });
        return { key, id, hash, metric, date, passed, trials, fell: fell.includes(metric), exempt };
      }),
    );
  entriesByRecord.set(record, entries);
  return entries;
}

export function totalOf(runs: readonly Counts[]): Counts {
  return { passed: sum(runs, ({ passed }) => passed), trials: sum(runs, ({ trials }) => trials) };
}

export function rateOf({ passed, trials }: Counts): number {
  return passed / trials;
}

/** "2026-03-14 03:17 UTC". */
export function shownDate(date: string): string {
  return `${date.slice(0, 10)} ${date.slice(11, 16)} UTC`;
}

function keyOf({ id, hash, metric }: Measure): string {
  return `${metric} ${hash} ${id}`;
}
