import { sum } from "../domain/collections.ts";
import type { Metric } from "../domain/metric.ts";
import { type GateTask, type Plan, trialsOf } from "../gate/plan.ts";
import type { MetricPolicy } from "../gate/policy.ts";
import { regressed } from "../gate/regression.ts";
import type { GateState, TaskMetricState } from "../gate/state.ts";
import { exceeds, type Look, MOST_ROUNDS, sequentialLook, singleLook } from "../gate/suite-test.ts";
import { lowestWhere, normalTail } from "../stats/distributions.ts";
import { drawNormal, seededRandom } from "../stats/random.ts";
import { simulate } from "./simulate.ts";

/** How one metric is tested, and on what. */
export interface Design {
  metric: Metric;
  policy: MetricPolicy;
  share: number;
  /** It gets more rounds while it is in doubt. */
  sequential: boolean;
  /** It gets no more rounds, and its tasks that got worse are re-tested. */
  advisory: boolean;
  trials: number;
  /** Each task's pass rate on the base. */
  rates: readonly number[];
}

const SEED = 1;
const POWER = 0.8;
/** Beyond this many pairs in a round, a broad drop is caught by the suite test alone, and totals are near normal. */
const MOST_PAIRS_SIMULATED = 64;
const SEARCH_RUNS = 120;
const APPROXIMATE_RUNS = 400;

export function meanRate({ rates }: Design): number {
  return sum(rates, (rate) => rate) / rates.length;
}

const isLarge = ({ rates, trials }: Design) => rates.length * trials > MOST_PAIRS_SIMULATED;

/** The chance that the metric is found regressed when every task's rate is scaled down alike, by `drop` in all. */
export function chanceOfCatchingDrop(design: Design, drop: number, runs: number): number {
  if (isLarge(design)) return approximateChance(design, drop);
  const run = simulator(design);
  const scale = 1 - drop / meanRate(design);
  return shareOfRuns(runs, () => run((rate) => rate * scale));
}

/** The same when one task that passed 95% of the time now passes 5%. */
export function chanceOfCatchingBreak(design: Design, runs: number): number {
  const run = simulator({ ...design, rates: design.rates.with(0, 0.95) });
  return shareOfRuns(runs, () => run((rate, index) => (index === 0 ? 0.05 : rate)));
}

/** The drop that is caught 80% of the time, or `null` when even a fall to zero is not. */
export function detectableDrop(design: Design): number | null {
  const largest = meanRate(design);
  if (!(largest > 0)) return null;
  const approximate = lowestWhere((drop) => approximateChance(design, drop) >= POWER, 0, largest, 12);
  if (isLarge(design)) return approximateChance(design, approximate) >= POWER ? approximate : null;

  const run = simulator(design);
  if (approximate > largest / 2 && shareOfRuns(SEARCH_RUNS / 4, () => run(() => 0)) < POWER) return null;
  // Robbins and Monro's search: each run nudges the drop toward the point where four in five are caught.
  let drop = approximate;
  for (let index = 0; index < SEARCH_RUNS; index++) {
    const caught = run((rate) => rate * (1 - drop / largest));
    drop = Math.min(largest, drop * Math.exp((POWER - Number(caught)) / (index + 10)));
  }
  return drop;
}

/** How many times as many tasks of the same kind would catch `drop`, or `undefined` when no number would do. */
export function growthToCatch(design: Design, drop: number): number | undefined {
  const most = 1024;
  const enough = (copies: number) => approximateChance(design, drop, copies) >= POWER;
  return drop < meanRate(design) && enough(most)
    ? 2 ** lowestWhere((x) => enough(2 ** x), 0, 10, 8)
    : undefined;
}

function shareOfRuns(runs: number, run: () => boolean): number {
  return sum(Array.from({ length: runs }), () => Number(run())) / runs;
}

/** Each call is one run of the gate's own steps on this metric alone; it tells whether the metric regressed. */
function simulator(design: Design): (headRate: (baseRate: number, index: number) => number) => boolean {
  const { metric, policy, share, sequential, advisory, trials, rates } = design;
  const tasks = rates.map(
    (): GateTask => ({ id: "", wording: "base", role: "kept", metrics: [metric], critical: false }),
  );
  const gate = {
    alpha: share,
    [metric]: { mode: advisory ? "warn" : "block", tolerance: policy.tolerance, breaks: policy.breaks },
  };
  const plan: Plan = {
    sides: ["base", "head"],
    tasks,
    trials,
    k: 1,
    gate,
    budget: {},
    followUps: sequential || advisory,
  };
  const indexes = new Map(tasks.map((task, index) => [task, index]));
  const indexOf = (task: GateTask) => indexes.get(task) ?? 0;
  const base = (task: GateTask) => rates[indexOf(task)] ?? 0;
  const caught = ({ metricStates }: GateState) =>
    metricStates.some((metricState) => regressed(metricState, metricState.all));
  const random = seededRandom(SEED);
  return (headRate) => {
    const headRates = rates.map(headRate);
    return caught(simulate(plan, { base, head: (task) => headRates[indexOf(task)] ?? 0 }, random, caught));
  };
}

/** The same draws serve every drop, so that the chance grows smoothly with it. */
const NOISE = normalDraws((APPROXIMATE_RUNS / 2) * MOST_ROUNDS, seededRandom(SEED));

function normalDraws(length: number, random: () => number): number[] {
  return Array.from({ length }, () => drawNormal(random));
}

/**
 * Simulates the suite test on random totals instead of random trials, so its running time does not grow with the
 * suite. Each round adds to the head's deficit in passes and to the number of pairs that differ. If the sides are
 * alike, that number is the variance of the deficit.
 */
function approximateChance(design: Design, drop: number, copies = 1): number {
  const { policy, share, sequential } = design;
  const round = roundMoments(design, drop, copies);
  let caught = 0;
  for (let run = 0; run < APPROXIMATE_RUNS; run++) {
    // Every other run mirrors the one before, which steadies the estimate.
    const sign = run % 2 === 0 ? 1 : -1;
    let look: Look = "another-round";
    let [rounds, deficit, differing] = [0, 0, 0];
    while (look === "another-round") {
      const surprise = sign * round.spread * (NOISE[(run >> 1) * MOST_ROUNDS + rounds++] ?? 0);
      deficit += round.deficit + surprise;
      differing += round.differing + round.slope * surprise;
      const p = deficit <= 1 ? 1 : normalTail((deficit - 1) / Math.sqrt(Math.max(differing, deficit)));
      look = sequential ? sequentialLook(p, rounds, share) : singleLook(p, share);
    }
    if (look === "met" && exceeds(deficit / (rounds * round.pairs), policy.tolerance)) caught++;
  }
  return caught / APPROXIMATE_RUNS;
}

function roundMoments(design: Design, drop: number, copies: number) {
  const scale = 1 - drop / meanRate(design);
  let [deficit, differing, variance, covariance] = [0, 0, 0, 0];
  for (const base of design.rates) {
    const gap = base - base * scale;
    const differ = base + base * scale - 2 * base * base * scale;
    deficit += gap;
    differing += differ;
    variance += differ - gap * gap;
    covariance += gap * (1 - differ);
  }
  const each = design.trials * copies;
  return {
    pairs: each * design.rates.length,
    deficit: each * deficit,
    differing: each * differing,
    spread: Math.sqrt(Math.max(0, each * variance)),
    slope: variance > 0 ? covariance / variance : 0,
  };
}

/** A design has one number of trials. The harmonic mean gives about the precision of the tasks' own numbers. */
export function typicalTrials(plan: Plan, taskMetrics: readonly TaskMetricState[]): number {
  return Math.round(
    taskMetrics.length / sum(taskMetrics, ({ taskState }) => 1 / trialsOf(taskState.task, plan)),
  );
}
