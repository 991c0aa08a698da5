import type { Tally } from "../domain/assessment.ts";
import { sum } from "../domain/collections.ts";
import { METRICS, type Metric } from "../domain/metric.ts";
import type { Counts } from "../stats/stratified-test.ts";
import { gates } from "../domain/task.ts";
import { followsUp, type GateTask, type Plan, type Score } from "./plan.ts";
import { alphaShares, criticalMetrics, type MetricPolicy, metricPolicy } from "./policy.ts";
import type { Look } from "./suite-test.ts";
import { addPair, evidenceNeeded, startTaskTest, type TaskTest } from "./task-test.ts";

/** The running account of a run: what its pairs have shown so far, by task and by metric. */
export interface Ledger {
  plan: Plan;
  /** In the plan's order. */
  entries: Entry[];
  standings: Standing[];
  rounds: number;
}

export interface Entry {
  task: GateTask;
  /** Pairs run, scored or not: the number of the next one. */
  pairs: number;
  series: Series[];
  base: Attendance;
  head: Attendance;
  /** The critical policies that the head broke. */
  criticalPolicies: string[];
}

export interface Attendance {
  trials: number;
  unscored: number;
  /** Failed through the harness or a tool. */
  crashed: number;
  retried: number;
}

/** One task under one metric. */
export interface Series {
  entry: Entry;
  standing: Standing;
  /** Whole rounds only. */
  base: Counts;
  head: Counts;
  /** Re-tests included. */
  tallies: { base: Tally; head: Tally };
  test: TaskTest;
  /** A break of it can block, so a fall gets re-tests. */
  guarded: boolean;
  accepted: boolean;
}

/** One metric. */
export interface Standing {
  metric: Metric;
  policy: MetricPolicy;
  /** Its part of alpha; all of it for a metric that cannot block. */
  share: number;
  /** It gets follow-up trials. */
  sequential: boolean;
  accepted: boolean;
  /** The whole rounds that all of its gating tasks have had. */
  rounds: number;
  /** Every task that gates. */
  all: Scope;
  /** The same, less the accepted tasks. */
  unaccepted: Scope;
}

/** Some of a metric's tasks, in the order of their ids, and their suite test at its latest look. */
export interface Scope {
  series: Series[];
  p: number;
  look: Look;
  improved: boolean;
  /** In pass^1. */
  drop: number;
}

export function openLedger(plan: Plan): Ledger {
  const entries = plan.tasks.map(
    (task): Entry => ({
      task,
      pairs: 0,
      series: [],
      base: noAttendance(),
      head: noAttendance(),
      criticalPolicies: [],
    }),
  );
  const sorted = entries.toSorted((a, b) => byId(a.task, b.task));
  const shares = alphaShares(plan);
  const criticalCount = sum(plan.tasks, (task) => criticalMetrics(plan.gate, task).length);
  const criticalThreshold = evidenceNeeded(criticalCount, shares.get("critical") ?? plan.gate.alpha);
  const standings = METRICS.flatMap((metric) => {
    const own = sorted.filter(({ task }) => task.metrics.includes(metric));
    return own.length === 0 ? [] : openStanding(plan, metric, own, shares.get(metric), criticalThreshold);
  });
  return { plan, entries, standings, rounds: 0 };
}

export function byId(a: GateTask, b: GateTask): number {
  if (a.id !== b.id) return a.id < b.id ? -1 : 1;
  return Number(a.wording === "head") - Number(b.wording === "head");
}

function openStanding(
  plan: Plan,
  metric: Metric,
  entries: readonly Entry[],
  share: number | undefined,
  criticalThreshold: number,
): Standing {
  const all = scopeOf([]);
  const standing: Standing = {
    metric,
    policy: metricPolicy(plan.gate, metric),
    share: share ?? plan.gate.alpha,
    sequential: share !== undefined && followsUp(plan),
    accepted: plan.acceptance?.metrics.includes(metric) ?? false,
    rounds: 0,
    all,
    unaccepted: all,
  };
  const acceptedTasks = new Set(plan.acceptance?.tasks);
  const tested = sum(entries, ({ task }) => Number(task.role !== "proposed"));
  for (const entry of entries) {
    const { task } = entry;
    const testable = followsUp(plan) && gates(task);
    const critical = criticalMetrics(plan.gate, task).includes(metric);
    const threshold = critical ? criticalThreshold : evidenceNeeded(tested, standing.share);
    const series: Series = {
      entry,
      standing,
      base: { passed: 0, trials: 0 },
      head: { passed: 0, trials: 0 },
      tallies: { base: noTally(), head: noTally() },
      test: startTaskTest(testable ? threshold : Number.POSITIVE_INFINITY),
      guarded: testable && (standing.sequential || critical),
      accepted: standing.accepted || acceptedTasks.has(task.id),
    };
    entry.series.push(series);
    if (gates(task)) all.series.push(series);
  }
  if (!standing.accepted && all.series.some(({ accepted }) => accepted)) {
    standing.unaccepted = scopeOf(all.series.filter(({ accepted }) => !accepted));
  }
  return standing;
}

const scopeOf = (series: Series[]): Scope => ({
  series,
  p: 1,
  look: "not-met",
  improved: false,
  drop: 0,
});
const noAttendance = (): Attendance => ({ trials: 0, unscored: 0, crashed: 0, retried: 0 });
const noTally = (): Tally => ({ passed: 0, trials: 0, unscored: 0 });

/** Enters a task's next pair. It counts toward the rates of the metrics in `rated`. */
export function enterPair(
  entry: Entry,
  base: Score | undefined,
  head: Score | undefined,
  rated: readonly Standing[],
): void {
  entry.pairs++;
  if (base) attend(entry.base, base);
  if (head) attend(entry.head, head);
  for (const { critical, policy } of head?.violations ?? []) {
    if (critical && !entry.criticalPolicies.includes(policy)) entry.criticalPolicies.push(policy);
  }
  for (const series of entry.series) {
    const { metric } = series.standing;
    const inRates = rated.includes(series.standing);
    const onBase = base?.outcomes[metric] ?? null;
    const onHead = head?.outcomes[metric] ?? null;
    if (base) count(series.tallies.base, inRates ? series.base : undefined, onBase);
    if (head) count(series.tallies.head, inRates ? series.head : undefined, onHead);
    if (onBase === null || onHead === null) continue;
    addPair(
      series.test,
      onBase,
      onHead,
      metric === "safety" || (metric !== "falseRefusal" && !!head?.severe),
    );
  }
}

function attend(attendance: Attendance, { passed, failure, retries }: Score): void {
  attendance.trials++;
  if (passed === null) attendance.unscored++;
  if (passed === false && failure && failure.source !== "model") attendance.crashed++;
  if (retries) attendance.retried++;
}

function count(tally: Tally, sample: Counts | undefined, passed: boolean | null): void {
  if (passed === null) {
    tally.unscored++;
    return;
  }
  addTrial(tally, passed);
  if (sample) addTrial(sample, passed);
}

export function addTrial(counts: Counts, passed: boolean): void {
  counts.trials++;
  if (passed) counts.passed++;
}
