import type { Estimate, MetricResult } from "../domain/assessment.ts";
import { mean, pass1Margin, passAtK, passAtKMargin, passK, passKMargin } from "../stats/rates.ts";
import type { Counts, Stratum } from "../stats/stratified-test.ts";
import { compares, type Plan } from "./plan.ts";

const LONGEST_CURVE = 32;

type Strata = readonly Stratum[];
type Rate = (counts: Counts, k: number) => number;

/** The tasks with at least `k` scored trials on every side. */
export function withTrials<S extends Stratum>(plan: Plan, strata: readonly S[], k: number): S[] {
  return strata.filter(({ base, head }) => head.trials >= k && (!compares(plan) || base.trials >= k));
}

export function estimates(
  plan: Plan,
  strata: Strata,
): Pick<MetricResult, "tasks" | "k" | "pass1" | "passK" | "passAtK" | "byK"> {
  const rates = (tasks: Strata, rate: Rate, k: number) => ({
    base: compares(plan) ? mean(tasks, ({ base }) => rate(base, k)) : null,
    head: mean(tasks, ({ head }) => rate(head, k)),
  });
  const estimate = (rate: Rate, k: number, marginOf: (tasks: Strata, k: number) => number): Estimate => {
    const tasks = withTrials(plan, strata, k);
    const { base, head } = rates(tasks, rate, k);
    if (base === null || head === null) return { base, head, delta: null, interval: null };
    // Equal rates that were summed in another order differ in their last bits.
    const delta = Math.abs(head - base) < 1e-12 ? 0 : head - base;
    const margin = marginOf(tasks, k);
    return { base, head, delta, interval: [Math.max(-1, delta - margin), Math.min(1, delta + margin)] };
  };
  const curve = Math.min(LONGEST_CURVE, Math.max(plan.k, plan.trials));
  return {
    tasks: withTrials(plan, strata, 1).length,
    k: plan.k,
    pass1: estimate(passK, 1, pass1Margin),
    passK: estimate(passK, plan.k, passKMargin),
    passAtK: estimate(passAtK, plan.k, passAtKMargin),
    byK: Array.from({ length: curve }, (_, index) => {
      const k = index + 1;
      const tasks = withTrials(plan, strata, k);
      return { k, passK: rates(tasks, passK, k), passAtK: rates(tasks, passAtK, k) };
    }),
  };
}
