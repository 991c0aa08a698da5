import { sum } from "../domain/collections.ts";
import type { Counts, Stratum } from "./stratified-test.ts";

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
export function pass1Margin(strata: readonly Stratum[]): number {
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

/**
 * Half the width of the 95% interval for the difference in pass^k. Each task's variance is estimated from both
 * sides' trials together, so a task that always passes on one side and never on the other counts as a real
 * difference and not as noise. The added 1 keeps the interval open when no trial differs.
 */
export function passKMargin(strata: readonly Stratum[], k: number): number {
  const variance = sum(strata, ({ base, head }) => {
    const pooled = { passed: base.passed + head.passed, trials: base.trials + head.trials };
    return passKVariance(pooled, base.trials, k) + passKVariance(pooled, head.trials, k);
  });
  return (1.96 * Math.sqrt(variance + 1)) / strata.length;
}

/** pass@k is one minus the pass^k of the failures, so it has that estimate's variance. */
export function passAtKMargin(strata: readonly Stratum[], k: number): number {
  const failures = ({ passed, trials }: Counts) => ({ passed: trials - passed, trials });
  return passKMargin(
    strata.map(({ base, head }) => ({ base: failures(base), head: failures(head) })),
    k,
  );
}

/**
 * An unbiased estimate of the variance of pass^k from `trials` trials (Hoeffding 1948). Two random sets of k trials
 * that have `shared` in common both pass with the chance p^(2k − shared), and `pooled` estimates each such power.
 */
function passKVariance(pooled: Counts, trials: number, k: number): number {
  if (pooled.passed < k || pooled.passed === pooled.trials) return 0;
  let meanSquare = 0;
  let logChance = 0;
  for (let drawn = 0; drawn < k; drawn++) logChance += Math.log((k - drawn) / (trials - drawn));
  for (let shared = k; shared >= Math.max(0, 2 * k - trials); shared--) {
    meanSquare += Math.exp(logChance) * passK(pooled, 2 * k - shared);
    logChance += Math.log((shared * (trials - 2 * k + shared)) / (k - shared + 1) ** 2);
  }
  return Math.max(0, meanSquare - passK(pooled, 2 * k));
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

/** The 95% Wilson score interval for a rate, which holds up for few trials and for rates near 0 or 1. */
export function rateInterval({ passed, trials }: Counts): [number, number] {
  const zSquared = 1.96 ** 2;
  const centre = (passed + zSquared / 2) / (trials + zSquared);
  const margin =
    Math.sqrt(zSquared * ((passed * (trials - passed)) / trials + zSquared / 4)) / (trials + zSquared);
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}
