// The usual ways to gate on pass rates, each one-sided. A rule takes the tasks' true rates and draws its own trials.
import { studentQuantile } from "../src/core/stats/distributions.ts";
import { dropP } from "../src/core/stats/stratified-test.ts";

const LEVEL = 0.01;

function drawPasses(rate, trials, random) {
  let passed = 0;
  for (let trial = 0; trial < trials; trial++) if (random() < rate) passed++;
  return passed;
}

function drawCounts(rates, trials, random) {
  return rates.map(({ base, head }) => [drawPasses(base, trials, random), drawPasses(head, trials, random)]);
}

function total(values) {
  return values.reduce((sum, value) => sum + value, 0);
}

/** With one stratum, the stratified test is Fisher's. */
function fisher(base, head, trials) {
  return dropP([{ base: { passed: base, trials }, head: { passed: head, trials } }]);
}

const FISHER_16 = Array.from({ length: 17 }, (_, base) =>
  Array.from({ length: 17 }, (_, head) => fisher(base, head, 16)),
);
const criticalT = new Map();

export const RULES = {
  "Drop ≥ 5 points (4)": (rates, random) =>
    total(drawCounts(rates, 4, random).map(([base, head]) => base - head)) >= 0.05 * 4 * rates.length - 1e-9,

  "Pooled Fisher (8)": (rates, random) => {
    const counts = drawCounts(rates, 8, random);
    return (
      fisher(total(counts.map(([base]) => base)), total(counts.map(([, head]) => head)), 8 * rates.length) <=
      LEVEL
    );
  },

  "Paired t (8)": (rates, random) => {
    const drops = drawCounts(rates, 8, random).map(([base, head]) => base - head);
    const count = drops.length;
    const mean = total(drops) / count;
    const error = Math.sqrt(total(drops.map((drop) => (drop - mean) ** 2)) / (count - 1) / count);
    if (!criticalT.has(count)) criticalT.set(count, studentQuantile(LEVEL, count - 1));
    return mean > criticalT.get(count) * error;
  },

  "Fisher per task, BH (16)": (rates, random) =>
    Float64Array.from(drawCounts(rates, 16, random), ([base, head]) => FISHER_16[base][head])
      .sort()
      .some((p, rank) => p <= (LEVEL * (rank + 1)) / rates.length),
};
