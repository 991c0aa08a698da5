import { sum } from "../domain/collections.ts";
import { studentQuantile } from "./distributions.ts";

/** With fewer pairs, equal differences come up by chance too often for an interval to mean anything. */
const FEWEST_PAIRS = 6;

/**
 * The head's total divided by the base's, minus one, with a ratio estimator's interval (Cochran 1977, chapter 6)
 * that leaves `tail` on each side.
 */
export function pairedRise(
  pairs: readonly { base: number; head: number }[],
  tail: number,
): { rise: number; interval: [number, number] } | undefined {
  const count = pairs.length;
  const baseTotal = sum(pairs, ({ base }) => base);
  if (count < FEWEST_PAIRS || baseTotal <= 0) return undefined;
  const ratio = sum(pairs, ({ head }) => head) / baseTotal;
  const squares = sum(pairs, ({ base, head }) => (head - ratio * base) ** 2);
  const margin = (studentQuantile(tail, count - 1) * Math.sqrt((squares * count) / (count - 1))) / baseTotal;
  return { rise: ratio - 1, interval: [Math.max(-1, ratio - 1 - margin), ratio - 1 + margin] };
}
