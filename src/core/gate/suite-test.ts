export const MOST_ROUNDS = 6;

export type Look = "met" | "another-round" | "not-met";

/** Half of a metric's share goes to the suite test, in equal parts for the looks that it may get. */
export function sequentialLook(p: number, round: number, share: number): Look {
  if (p <= share / (2 * MOST_ROUNDS)) return "met";
  return round < MOST_ROUNDS && p <= 0.25 / round ? "another-round" : "not-met";
}

export function singleLook(p: number, share: number): Look {
  return p <= share ? "met" : "not-met";
}

/** Rates are ratios of small counts, so a drop of exactly the tolerance must not turn on rounding. */
export function exceeds(amount: number, limit: number): boolean {
  return amount > limit + 1e-9;
}
