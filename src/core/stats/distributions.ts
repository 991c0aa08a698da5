const TAIL_POLYNOMIAL = [1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.31938153];

/** P(Z > z): Abramowitz and Stegun 26.2.17 near the centre, and the continued fraction 26.2.14 beyond. */
export function normalTail(z: number): number {
  if (z < 0) return 1 - normalTail(-z);
  const density = Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
  if (z < 3) {
    const t = 1 / (1 + 0.2316419 * z);
    return density * TAIL_POLYNOMIAL.reduce((value, coefficient) => (value + coefficient) * t, 0);
  }
  let fraction = z;
  for (let term = 20; term >= 1; term--) fraction = z + term / fraction;
  return density / fraction;
}

/** P(T > t) for t ≥ 0 and whole degrees of freedom: Abramowitz and Stegun 26.7.3 and 26.7.4. */
function studentTail(t: number, freedom: number): number {
  const angle = Math.atan(t / Math.sqrt(freedom));
  const odd = freedom % 2;
  const cosine = Math.cos(angle);
  let series = 0;
  for (let power = odd, term = odd ? cosine : 1; power <= freedom - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  const within = odd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
  return (1 - within) / 2;
}

/** The t that Student's distribution exceeds with probability `tail`, for a tail of at most a half. */
export function studentQuantile(tail: number, freedom: number): number {
  const capped = Math.min(freedom, 1000);
  return lowestWhere((t) => studentTail(t, capped) <= tail, 0, 1e6, 50);
}

/** The point between `low` and `high` from which `holds` is true, by bisection. */
export function lowestWhere(holds: (x: number) => boolean, low: number, high: number, steps: number): number {
  if (steps === 0) return high;
  const middle = (low + high) / 2;
  return holds(middle)
    ? lowestWhere(holds, low, middle, steps - 1)
    : lowestWhere(holds, middle, high, steps - 1);
}

/** Interpolates between neighbours, as spreadsheets and NumPy do. */
export function percentile(sorted: ArrayLike<number>, share: number): number | null {
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)];
  const above = sorted[Math.ceil(position)];
  return below === undefined || above === undefined ? null : below + (above - below) * (position % 1);
}
