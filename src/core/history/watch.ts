// What a tracked run is tested against: each task's reference, its threshold, and the falls that are still open.
import { groupBy, sum } from "../domain/collections.ts";
import type { Fall } from "../domain/history.ts";
import { METRICS, type Metric } from "../domain/metric.ts";
import { gates } from "../domain/task.ts";
import { type GateTask, type Plan, type TrialOutcome, trialsOf } from "../gate/plan.ts";
import { alphaShares, criticalMetrics, type MetricPolicy, metricPolicy } from "../gate/policy.ts";
import type { Counts } from "../stats/stratified-test.ts";
import { type History, type Measure, totalOf } from "./series.ts";

/** The suite is tested again and again, so `alpha` is spread over this many runs. */
const RUNS_THAT_SHARE_ALPHA = 30;

export interface Tracking {
  /** The plan of a run with one side. */
  plan: Plan;
  history: History;
  /** How far the pass rates of an unchanged agent may differ from day to day. */
  tolerance: number;
  hashOf(task: GateTask): string;
}

/** A task that has a reference under one metric. */
export interface WatchedTask extends Measure {
  task: GateTask;
  reference: Counts;
  /** Its trials in a round. */
  roundSize: number;
  /** This run's trials, in the order planned. */
  plain: TrialOutcome[];
  varied: TrialOutcome[];
  /** The part of alpha that its test may use. */
  level: number;
  /** If it breaks, the run is blocked whatever its metric's mode and tolerance. */
  critical: boolean;
  /** The latest conclusive run found it broken. */
  wasBroken: boolean;
}

export interface WatchedMetric {
  metric: Metric;
  policy: MetricPolicy;
  /** Its part of alpha in this run. */
  share: number;
  tasks: WatchedTask[];
  /** The latest conclusive run found a broad drop. */
  wasFallen: boolean;
}

export function openFalls({ conclusive }: History): Fall[] {
  return conclusive.at(-1)?.falls ?? [];
}

/** The same plan, with the reference in the place of a base. */
export function againstReference(plan: Plan): Plan {
  return { ...plan, sides: ["base", "head"] };
}

export function watchedMetrics(tracking: Tracking, trials: readonly TrialOutcome[]): WatchedMetric[] {
  const { plan, history } = tracking;
  const shares = alphaShares(againstReference(plan));
  const shareOf = (claimant: Metric | "critical") =>
    (shares.get(claimant) ?? plan.gate.alpha) / RUNS_THAT_SHARE_ALPHA;
  const criticalCount = sum(plan.tasks, (task) => criticalMetrics(plan.gate, task).length);
  const byTask = groupBy(
    trials.toSorted((a, b) => a.trial - b.trial),
    ({ task }) => task,
  );

  return METRICS.flatMap((metric): WatchedMetric[] => {
    const own = plan.tasks.filter((task) => gates(task) && task.metrics.includes(metric));
    const falls = openFalls(history).filter((fall) => fall.metric === metric);
    const tasks = own.flatMap((task): WatchedTask[] => {
      const hash = tracking.hashOf(task);
      const reference = totalOf(history.referenceOf({ id: task.id, hash, metric }));
      if (reference.trials === 0) return [];
      const all = byTask.get(task.id) ?? [];
      const isOnlyCritical = criticalMetrics(plan.gate, task).includes(metric);
      return [
        {
          id: task.id,
          hash,
          metric,
          task,
          reference,
          roundSize: trialsOf(task, plan),
          plain: all.filter(({ varied }) => !varied),
          varied: all.filter(({ varied }) => varied),
          level: isOnlyCritical ? shareOf("critical") / criticalCount : shareOf(metric) / 2 / own.length,
          critical: isOnlyCritical || (task.critical && metricPolicy(plan.gate, metric).mode === "block"),
          wasBroken: falls.some(({ tasks }) => tasks.includes(task.id)),
        },
      ];
    });
    if (tasks.length === 0) return [];
    const wasFallen = falls.some(({ tasks }) => tasks.length === 0);
    return [{ metric, policy: metricPolicy(plan.gate, metric), share: shareOf(metric), tasks, wasFallen }];
  });
}

export function countsOf(trials: readonly TrialOutcome[], metric: Metric): Counts {
  const count = (outcome: boolean) => sum(trials, ({ outcomes }) => Number(outcomes[metric] === outcome));
  const passed = count(true);
  return { passed, trials: passed + count(false) };
}
