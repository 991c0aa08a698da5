import { normalTail } from "./distributions.ts";

export interface Counts {
  passed: number;
  trials: number;
}

/** One task on both sides. */
export interface Stratum {
  base: Counts;
  head: Counts;
}

/** From this variance on, the corrected normal tail is within a few percent of the exact one near alpha. */
const NORMAL_FROM_VARIANCE = 200;

/**
 * The one-sided p for "the head passes less often". Given a stratum's passes on both sides together, the head's
 * share of them is hypergeometric if the sides are alike; p is the lower tail of the sum of those shares.
 */
export function dropP(strata: readonly Stratum[]): number {
  const informative: Stratum[] = [];
  let excess = 0;
  let variance = 0;
  let thirdMoment = 0;
  for (const stratum of strata) {
    const { base, head } = stratum;
    const all = base.trials + head.trials;
    const passes = base.passed + head.passed;
    if (base.trials === 0 || head.trials === 0 || passes === 0 || passes === all) continue;
    informative.push(stratum);
    const spread = (base.trials * head.trials * passes * (all - passes)) / (all * all * (all - 1));
    excess += head.passed - (passes * head.trials) / all;
    variance += spread;
    if (all > 2) thirdMoment += (spread * (all - 2 * passes) * (all - 2 * head.trials)) / (all * (all - 2));
  }
  if (variance < NORMAL_FROM_VARIANCE) return exactTail(informative);
  const z = (excess + 0.5) / Math.sqrt(variance);
  // Cornish and Fisher's term for skew, which unequal trial counts bring. It is no use far out in the tail.
  const skew = ((thirdMoment / variance ** 1.5) * (Math.min(z * z, 36) - 1)) / 6;
  return normalTail(skew - z);
}

export function riseP(strata: readonly Stratum[]): number {
  return dropP(strata.map(swapped));
}

export function swapped({ base, head }: Stratum): Stratum {
  return { base: head, head: base };
}

/** Convolves the strata, keeping only the sums up to the one observed. Each is counted from its least value. */
function exactTail(strata: readonly Stratum[]): number {
  let observed = 0;
  for (const stratum of strata) observed += stratum.head.passed - fewestOnHead(stratum);
  const chances = new Array<number>(observed + 1).fill(0);
  chances[0] = 1;
  let reach = 0;
  for (const stratum of strata) {
    const weights = hypergeometric(stratum);
    reach = Math.min(observed, reach + weights.length - 1);
    for (let total = reach; total >= 0; total--) {
      let chance = 0;
      const most = Math.min(total, weights.length - 1);
      for (let own = 0; own <= most; own++) chance += (weights[own] ?? 0) * (chances[total - own] ?? 0);
      chances[total] = chance;
    }
  }
  return Math.min(
    1,
    chances.reduce((total, chance) => total + chance),
  );
}

export function fewestOnHead({ base, head }: Stratum): number {
  return Math.max(0, base.passed + head.passed - base.trials);
}

/** The chance of each number of passes on the head, from the fewest possible. Works outward from the mode. */
export function hypergeometric(stratum: Stratum): number[] {
  const { base, head } = stratum;
  const passes = base.passed + head.passed;
  const fewest = fewestOnHead(stratum);
  const most = Math.min(passes, head.trials);
  const mode = Math.floor(((passes + 1) * (head.trials + 1)) / (base.trials + head.trials + 2));
  const stepUp = (x: number) =>
    ((passes - x) * (head.trials - x)) / ((x + 1) * (base.trials - passes + x + 1));
  const weights = new Array<number>(most - fewest + 1).fill(1);
  for (let x = mode, weight = 1; x < most; x++) {
    weight *= stepUp(x);
    weights[x + 1 - fewest] = weight;
  }
  for (let x = mode - 1, weight = 1; x >= fewest; x--) {
    weight /= stepUp(x);
    weights[x - fewest] = weight;
  }
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
