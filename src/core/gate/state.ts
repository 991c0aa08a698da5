import type { Recheck, Tally } from "../domain/assessment.ts";
import { sum } from "../domain/collections.ts";
import { METRICS, type Metric } from "../domain/metric.ts";
import { gates } from "../domain/task.ts";
import type { Counts, Stratum } from "../stats/stratified-test.ts";
import { followsUp, type GateTask, type Plan, type Score } from "./plan.ts";
import { alphaShares, criticalMetrics, isCandidate, type MetricPolicy, metricPolicy } from "./policy.ts";
import type { Look } from "./suite-test.ts";
import { evidenceNeeded, startTaskTest, type TaskTest } from "./task-test.ts";

/** What a run's pairs have shown so far, by task and by metric. */
export interface GateState {
  plan: Plan;
  /** In the plan's order. */
  taskStates: TaskState[];
  metricStates: MetricState[];
  rounds: number;
}

/** One task. */
export interface TaskState {
  task: GateTask;
  /** How many pairs have run, scored or not. This is also the index of the next pair. */
  pairs: number;
  /** Of those, the ones without a variation. */
  plainPairs: number;
  /** The distinct pairs among those, by what their two trials did. Absent where trials have no digest. */
  distinctPairs?: Map<string, DistinctPair>;
  /** For recorded outcomes, which have no pairs: each side gave one and the same output in all of its trials. */
  identical?: boolean;
  taskMetrics: TaskMetricState[];
  base: TrialCounts;
  head: TrialCounts;
  /** The critical policies that the head broke. */
  criticalPolicies: string[];
}

export interface DistinctPair {
  base: Score;
  head: Score;
  count: number;
}

/** How a task's trials on one side went, apart from passing or failing. */
export interface TrialCounts {
  trials: number;
  unscored: number;
  /** Failed through the harness or a tool. */
  crashed: number;
  retried: number;
}

/** One task under one metric. */
export interface TaskMetricState {
  taskState: TaskState;
  metricState: MetricState;
  /** Whole rounds only. */
  base: Counts;
  head: Counts;
  /** Re-tests included. */
  tallies: { base: Tally; head: Tally };
  test: TaskTest;
  /** The run can be blocked if this task breaks, so it is re-tested when it gets worse. */
  guarded: boolean;
  /** The run only warns if this task breaks. It is still re-tested when it gets worse, after all other tasks. */
  advisory: boolean;
  accepted: boolean;
  /** The trials of whole rounds in which the agent crashed or did nothing. */
  idle: { base: number; head: number };
  /** The base's trials say nothing about this task, so it is left out of the task test and the suite test. */
  untested?: boolean;
  varied?: VariedPairs;
}

/** A task's varied pairs under one metric. They are fresh evidence, and never mix with its other trials. */
export interface VariedPairs extends Stratum {
  pairs: number;
  rejected: number;
  undelivered: number;
  test: TaskTest;
  /** The part of them that was run as rounds of the whole metric. */
  inRounds: Stratum;
}

/** One metric. */
export interface MetricState {
  metric: Metric;
  policy: MetricPolicy;
  /** Its part of alpha; all of it for a metric that cannot block. */
  share: number;
  /** The part of `share` that exact task tests used, which the suite test cannot have. */
  spentOnTasks: number;
  /** It can block, and gets more rounds while it is in doubt. */
  sequential: boolean;
  /** It only warns. Its tasks that got worse are re-tested, but it gets no more rounds. */
  advisory: boolean;
  accepted: boolean;
  /** The whole rounds that all of its gating tasks have had. */
  rounds: number;
  variedRounds: number;
  /** Every task that gates. */
  all: Scope;
  /** The same, without the accepted tasks. */
  unaccepted: Scope;
}

/** A subset of a metric's tasks, sorted by id, with the latest result of the suite test on them. */
export interface Scope {
  taskMetrics: TaskMetricState[];
  p: number;
  look: Look;
  improved: boolean;
  /** In pass^1. */
  drop: number;
  /** The drop, or the improvement, shows only because some tasks' trials are copies of each other. */
  restsOnCopies: boolean;
  /** The result of re-testing such a drop with rounds of varied pairs. Recorded outcomes have none, and it is cleared. */
  recheck?: Recheck;
}

export function startGateState(plan: Plan): GateState {
  const taskStates = plan.tasks.map(
    (task): TaskState => ({
      task,
      pairs: 0,
      plainPairs: 0,
      taskMetrics: [],
      base: noTrialCounts(),
      head: noTrialCounts(),
      criticalPolicies: [],
    }),
  );
  const sorted = taskStates.toSorted((a, b) => byId(a.task, b.task));
  const shares = alphaShares(plan);
  const criticalCount = sum(plan.tasks, (task) => criticalMetrics(plan.gate, task).length);
  const criticalThreshold = evidenceNeeded(criticalCount, shares.get("critical") ?? plan.gate.alpha);
  const metricStates = METRICS.flatMap((metric) => {
    const own = sorted.filter(({ task }) => task.metrics.includes(metric));
    return own.length === 0 ? [] : startMetricState(plan, metric, own, shares.get(metric), criticalThreshold);
  });
  return { plan, taskStates, metricStates, rounds: 0 };
}

export function byId(a: GateTask, b: GateTask): number {
  if (a.id !== b.id) return a.id < b.id ? -1 : 1;
  return Number(a.wording === "head") - Number(b.wording === "head");
}

function startMetricState(
  plan: Plan,
  metric: Metric,
  taskStates: readonly TaskState[],
  share: number | undefined,
  criticalThreshold: number,
): MetricState {
  const all = scopeOf([]);
  const policy = metricPolicy(plan.gate, metric);
  const metricState: MetricState = {
    metric,
    policy,
    share: share ?? plan.gate.alpha,
    spentOnTasks: 0,
    sequential: share !== undefined && followsUp(plan),
    advisory: policy.mode === "warn" && followsUp(plan),
    accepted: plan.acceptance?.metrics.includes(metric) ?? false,
    rounds: 0,
    variedRounds: 0,
    all,
    unaccepted: all,
  };
  const acceptedTasks = new Set(plan.acceptance?.tasks);
  const tested = sum(taskStates, ({ task }) => Number(isCandidate(task)));
  for (const taskState of taskStates) {
    const { task } = taskState;
    const testable = followsUp(plan) && gates(task);
    const critical = criticalMetrics(plan.gate, task).includes(metric);
    const threshold = critical ? criticalThreshold : evidenceNeeded(tested, metricState.share);
    const taskMetric: TaskMetricState = {
      taskState,
      metricState,
      ...noTrials(),
      tallies: { base: noTally(), head: noTally() },
      test: startTaskTest(testable ? threshold : Number.POSITIVE_INFINITY),
      guarded: testable && (metricState.sequential || critical),
      advisory: testable && metricState.advisory && !critical,
      accepted: metricState.accepted || acceptedTasks.has(task.id),
      idle: { base: 0, head: 0 },
    };
    taskState.taskMetrics.push(taskMetric);
    if (gates(task)) all.taskMetrics.push(taskMetric);
  }
  if (!metricState.accepted && all.taskMetrics.some(({ accepted }) => accepted)) {
    metricState.unaccepted = scopeOf(all.taskMetrics.filter(({ accepted }) => !accepted));
  }
  return metricState;
}

const scopeOf = (taskMetrics: TaskMetricState[]): Scope => ({
  taskMetrics,
  p: 1,
  look: "not-met",
  improved: false,
  drop: 0,
  restsOnCopies: false,
});
const noTrialCounts = (): TrialCounts => ({ trials: 0, unscored: 0, crashed: 0, retried: 0 });
const noTally = (): Tally => ({ passed: 0, trials: 0, unscored: 0 });

export function noTrials(): Stratum {
  return { base: { passed: 0, trials: 0 }, head: { passed: 0, trials: 0 } };
}
