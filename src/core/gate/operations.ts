import type { Assessment, Operations, Rise } from "../domain/assessment.ts";
import { sum } from "../domain/collections.ts";
import { tokensIn } from "../domain/cost.ts";
import { gates } from "../domain/task.ts";
import { percentile } from "../stats/distributions.ts";
import { pairedRise } from "../stats/paired-rise.ts";
import { type Log, pairOf, sideOutcomes } from "./log.ts";
import { compares, type GateTask, type Plan, type TrialOutcome, trialsOf } from "./plan.ts";
import { alphaShares, type RiseKind, risePolicy } from "./policy.ts";
import { byId } from "./state.ts";
import { exceeds } from "./suite-test.ts";

type Measure = (outcome: TrialOutcome) => number | undefined;

const MEASURES: Record<Rise["unit"], Measure> = {
  dollars: ({ dollars }) => dollars,
  tokens: ({ usage }) => usage && tokensIn(usage),
  ms: ({ ms }) => ms,
  steps: ({ requests }) => requests,
};

export function operations(plan: Plan, log: Log): Assessment["operations"] {
  const tasks = plan.tasks.toSorted(byId);
  const head = sideOperations(sideOutcomes(log, tasks, -1));
  if (!compares(plan)) return { base: null, head, cost: null, latency: null };
  const reportsUse = head && (head.tokens ?? head.dollars ?? head.p50Ms) !== null;
  const pairs = reportsUse ? screenPairs(plan, log, tasks) : [];
  // Compare dollars only if both sides' models have a price. Otherwise the head could appear to be free.
  const priced = pairs.every((pair) => pair.every(({ usage, dollars }) => dollars !== undefined || !usage));
  return {
    base: sideOperations(sideOutcomes(log, tasks, 0)),
    head,
    cost: (priced ? rise(plan, "cost", "dollars", pairs) : null) ?? rise(plan, "cost", "tokens", pairs),
    latency: rise(plan, "latency", "ms", pairs),
    steps: rise(plan, "steps", "steps", pairs),
  };
}

/** Totals cover every trial. Rates leave out the re-tests, which go to the tasks that fail. */
function sideOperations(outcomes: readonly TrialOutcome[]): Operations | null {
  if (outcomes.length === 0) return null;
  const inRounds = outcomes.filter(({ round }) => round !== null);
  const scored = inRounds.filter(({ passed }) => passed !== null);
  const successes = sum(scored, ({ passed }) => Number(passed));
  const perSuccess = (measure: Measure) => {
    const spent = totalOf(scored, measure);
    return spent === null || successes === 0 ? null : spent / successes;
  };
  const shareOf = (holds: (outcome: TrialOutcome) => boolean) =>
    inRounds.filter(holds).length / Math.max(1, inRounds.length);
  const times = new Float64Array(scored.map(({ ms }) => ms).filter((ms) => ms !== undefined)).sort();
  return {
    trials: outcomes.length,
    unscored: sum(outcomes, ({ passed }) => Number(passed === null)),
    tokens: totalOf(outcomes, MEASURES.tokens),
    dollars: totalOf(outcomes, MEASURES.dollars),
    tokensPerSuccess: perSuccess(MEASURES.tokens),
    dollarsPerSuccess: perSuccess(MEASURES.dollars),
    p50Ms: percentile(times, 0.5),
    p95Ms: percentile(times, 0.95),
    harnessFailures: shareOf(({ failure }) => failure?.source === "harness"),
    toolFailures: shareOf(({ failure }) => failure?.source === "tool"),
    providerFailures: shareOf(({ unscored }) => unscored?.source === "provider"),
    retries: sum(outcomes, ({ retries }) => retries ?? 0),
  };
}

function totalOf(outcomes: readonly TrialOutcome[], measure: Measure): number | null {
  const reported = outcomes.some((outcome) => measure(outcome) !== undefined);
  return reported ? sum(outcomes, (outcome) => measure(outcome) ?? 0) : null;
}

/**
 * Uses only the first round. Later rounds run because of the outcomes, which correlate with cost and would bias it.
 */
function screenPairs(plan: Plan, log: Log, tasks: readonly GateTask[]): [TrialOutcome, TrialOutcome][] {
  const pairs: [TrialOutcome, TrialOutcome][] = [];
  for (const task of tasks.filter(gates)) {
    for (let trial = 0; trial < trialsOf(task, plan); trial++) {
      const [base, head] = pairOf(log, task, trial);
      if (base && head && base.passed !== null && head.passed !== null) pairs.push([base, head]);
    }
  }
  return pairs;
}

function rise(
  plan: Plan,
  kind: RiseKind,
  unit: Rise["unit"],
  pairs: readonly [TrialOutcome, TrialOutcome][],
): Rise | null {
  const amounts: { base: number; head: number }[] = [];
  for (const pair of pairs) {
    const [base, head] = pair.map(MEASURES[unit]);
    if (base !== undefined && head !== undefined) amounts.push({ base, head });
  }
  const found = pairedRise(amounts, Math.min(0.025, alphaShares(plan).get(kind) ?? 1));
  if (!found) return null;
  const { mode, tolerance } = risePolicy(plan.gate, kind);
  return {
    unit,
    ...found,
    mode,
    tolerance,
    exceeded: mode !== "off" && exceeds(found.interval[0], tolerance),
  };
}
