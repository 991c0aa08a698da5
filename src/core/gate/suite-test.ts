export const MOST_ROUNDS = 6;

export type Look = "met" | "another-round" | "not-met";

/** The suite test gets half of a metric's share of alpha, split equally among the rounds after which it may run. */
export function sequentialLook(p: number, round: number, share: number): Look {
  if (p <= share / (2 * MOST_ROUNDS)) return "met";
  return round < MOST_ROUNDS && p <= 0.25 / round ? "another-round" : "not-met";
}

export function singleLook(p: number, share: number): Look {
  return p <= share ? "met" : "not-met";
}

/** Rates are ratios of small counts, so rounding error must not decide a drop that exactly equals the tolerance. */
export function exceeds(amount: number, limit: number): boolean {
  return amount > limit + 1e-9;
}
