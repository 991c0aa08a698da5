import { sum } from "../domain/collections.ts";
import type { Counts, Stratum } from "./stratified-test.ts";

/** One task's scored trials on one side, with as much of their order as the intervals need. */
export interface Sample extends Counts {
  /** How many trials passed before the first failure, and failed before the first pass. */
  openingPasses: number;
  openingFailures: number;
}

export function emptySample(): Sample {
  return { passed: 0, trials: 0, openingPasses: 0, openingFailures: 0 };
}

export function addTrial(sample: Sample, passed: boolean): void {
  if (passed && sample.passed === sample.trials) sample.openingPasses++;
  if (!passed && sample.passed === 0) sample.openingFailures++;
  if (passed) sample.passed++;
  sample.trials++;
}

/** C(c,k) / C(n,k): the unbiased estimate that k trials all pass (Yao et al. 2024, τ-bench). Needs n ≥ k. */
export function passK({ passed, trials }: Counts, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k && chance > 0; drawn++) chance *= (passed - drawn) / (trials - drawn);
  return chance;
}

/** 1 − C(n−c,k) / C(n,k): that one of k trials passes (Chen et al. 2021, Codex). Needs n ≥ k. */
export function passAtK({ passed, trials }: Counts, k: number): number {
  return 1 - passK({ passed: trials - passed, trials }, k);
}

export function mean<T>(items: readonly T[], amountOf: (item: T) => number): number | null {
  return items.length === 0 ? null : sum(items, amountOf) / items.length;
}

/** Wider than 1.96, because whether another round is run depends on the rounds so far. */
const Z_WITH_EXTRA_ROUNDS = 2.2;

/** Half the width of the 95% interval for the difference in pass^1. */
export function pass1Margin(strata: readonly Stratum<Sample>[]): number {
  const single = ({ base, head }: Stratum) => base.trials < 2 || head.trials < 2;
  if (strata.every(single)) return passKMargin(strata, 1);
  const prior = 1 / strata.length;
  const variance = ({ passed, trials }: Counts) => {
    const rate = (passed + prior) / (trials + 2 * prior);
    return (rate * (1 - rate)) / (trials - 1);
  };
  // A single trial shows no variance of its own; on average the squared difference is at least as large.
  const total = sum(strata, (stratum) =>
    single(stratum)
      ? (passK(stratum.head, 1) - passK(stratum.base, 1)) ** 2 + prior
      : variance(stratum.base) + variance(stratum.head),
  );
  return (Z_WITH_EXTRA_ROUNDS * Math.sqrt(total)) / strata.length;
}

export function passKMargin(strata: readonly Stratum<Sample>[], k: number): number {
  return disagreementMargin(strata, (sample) => sample.openingPasses >= k);
}

export function passAtKMargin(strata: readonly Stratum<Sample>[], k: number): number {
  return disagreementMargin(strata, (sample) => sample.openingFailures < k);
}

function disagreementMargin(strata: readonly Stratum<Sample>[], holds: (sample: Sample) => boolean): number {
  const differing = sum(strata, ({ base, head }) => Number(holds(base) !== holds(head)));
  return (1.96 * Math.sqrt(differing + 1)) / strata.length;
}

/**
 * Each task's likely true rate. Observed rates lie further apart than true ones, which would make a suite look
 * steadier than it is, so they are drawn toward their mean until their variance within tasks is unbiased.
 */
export function likelyRates(tasks: readonly Counts[]): number[] {
  const rates = tasks.map((counts) => passK(counts, 1));
  const centre = mean(rates, (rate) => rate) ?? 0;
  const spread = mean(rates, (rate) => (rate - centre) ** 2) ?? 0;
  const noise = mean(tasks, (counts) => {
    const rate = passK(counts, 1);
    return (rate * (1 - rate)) / Math.max(1, counts.trials - 1);
  });
  const kept = spread > 0 ? Math.sqrt(Math.max(0, 1 - (noise ?? 0) / spread)) : 0;
  return rates.map((rate) => centre + kept * (rate - centre));
}
