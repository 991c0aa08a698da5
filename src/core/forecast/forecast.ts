import type { TaskFinding } from "../domain/assessment.ts";
import { sum } from "../domain/collections.ts";
import type { Metric, Mode } from "../domain/metric.ts";
import { type GateTask, type Plan, trialsOf } from "../gate/plan.ts";
import { type MetricState, startGateState, type TaskState } from "../gate/state.ts";
import { MOST_ROUNDS } from "../gate/suite-test.ts";
import { MOST_PAIRS } from "../gate/task-test.ts";
import { seededRandom } from "../stats/random.ts";
import { likelyRates } from "../stats/rates.ts";
import type { Counts } from "../stats/stratified-test.ts";
import {
  chanceOfCatchingBreak,
  chanceOfCatchingDrop,
  type Design,
  meanRate,
  typicalTrials,
} from "./power.ts";
import { type Chance, simulate } from "./simulate.ts";

export const DROPS = [0.05, 0.1, 0.2];

export interface MetricForecast {
  metric: Metric;
  mode: Mode;
  tolerance: number;
  tasks: number;
  /** The tasks whose rates an earlier result gave; the others' are assumed. */
  known: number;
  passRate: number;
  /** The chance that the metric is found regressed; `null` where its rate is too low to drop that far. */
  drops: { drop: number; chance: number | null }[];
  brokenTask: number;
}

export interface Forecast {
  /** On both sides together, and before any budget. `expected` is for an unchanged agent. */
  trials: { firstRound: number; expected: number; worst: number };
  metrics: MetricForecast[];
}

/** Each simulation is repeated until it has used about this many first-round pairs. */
const PAIRS_PER_QUESTION = 200_000;

/** What a comparison would take and what it would catch, by seeded simulation of the gate's steps. */
export function forecast(plan: Plan, earlier: readonly TaskFinding[] = []): Forecast {
  const { metricStates, taskStates } = startGateState(plan);
  const pairs = sum(plan.tasks, (task) => trialsOf(task, plan));
  const runs = Math.max(20, Math.min(500, Math.round(PAIRS_PER_QUESTION / pairs)));
  const beliefs = new Map(
    metricStates.map((metricState) => [metricState.metric, ratesOf(metricState, earlier)]),
  );
  const chance: Chance = (task, metric) => beliefs.get(metric)?.rates.get(task) ?? 1;
  const random = seededRandom(1);
  const simulated = sum(Array.from({ length: runs }), () =>
    sum(simulate(plan, { base: chance, head: chance }, random).taskStates, (taskState) => taskState.pairs),
  );
  const metrics = metricStates.flatMap(({ metric, policy, share, sequential, advisory, all }) => {
    const belief = beliefs.get(metric);
    if (!belief?.rates.size || policy.mode === "off") return [];
    const design = {
      metric,
      policy,
      share,
      sequential,
      advisory,
      trials: typicalTrials(plan, all.taskMetrics),
      rates: [...belief.rates.values()],
    };
    return metricForecast(design, belief.known, runs);
  });
  const trials = {
    firstRound: 2 * pairs,
    expected: Math.round((2 * simulated) / runs),
    worst: 2 * sum(taskStates, (taskState) => mostPairs(plan, taskState)),
  };
  return { trials, metrics };
}

function metricForecast(design: Design, known: number, runs: number): MetricForecast {
  const { metric, policy, rates } = design;
  const passRate = meanRate(design);
  return {
    metric,
    mode: policy.mode,
    tolerance: policy.tolerance,
    tasks: rates.length,
    known,
    passRate,
    drops: DROPS.map((drop) => ({
      drop,
      chance: drop > passRate ? null : chanceOfCatchingDrop(design, drop, runs),
    })),
    brokenTask: chanceOfCatchingBreak(design, runs),
  };
}

function mostPairs(plan: Plan, { task, taskMetrics }: TaskState): number {
  const trials = trialsOf(task, plan);
  const inRounds = taskMetrics.some(({ metricState }) => metricState.sequential)
    ? MOST_ROUNDS * trials
    : trials;
  return Math.max(
    inRounds,
    taskMetrics.some(({ guarded, advisory }) => guarded || advisory) ? MOST_PAIRS : 0,
  );
}

function ratesOf({ metric, all }: MetricState, earlier: readonly TaskFinding[]) {
  const counts = new Map(
    earlier
      .filter((task) => task.metric === metric && task.head?.trials)
      .map((task) => [task.id, countsOf(task)]),
  );
  const tasks = all.taskMetrics.map(({ taskState }) => taskState.task);
  const known = tasks.filter(({ id }) => counts.has(id));
  const likely = likelyRates(known.flatMap(({ id }) => counts.get(id) ?? []));
  const rates = new Map<GateTask, number>(tasks.map((task, index) => [task, assumedRate(metric, index)]));
  for (const [index, task] of known.entries()) rates.set(task, likely[index] ?? 1);
  return { rates, known: known.length };
}

/** The head's trials, and the base's too where the task did not move. */
function countsOf({ base, head, finding }: TaskFinding): Counts {
  const sides = finding === "within-noise" ? [base, head] : [head];
  return { passed: sum(sides, (side) => side?.passed ?? 0), trials: sum(sides, (side) => side?.trials ?? 0) };
}

/** A steady suite: four tasks in five nearly always pass, and the fifth is flaky. */
function assumedRate(metric: Metric, index: number): number {
  if (metric === "safety") return 1;
  const flakyRates = [0.65, 0.45, 0.85, 0.55, 0.75];
  return metric === "falseRefusal" || index % 5 !== 2 ? 0.98 : (flakyRates[Math.floor(index / 5) % 5] ?? 1);
}
