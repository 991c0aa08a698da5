import { expect, it } from "vitest";
import { normalTail, percentile, studentQuantile } from "../../src/core/stats/distributions.ts";
import { pairedRise } from "../../src/core/stats/paired-rise.ts";
import { seededRandom } from "../../src/core/stats/random.ts";
import {
  likelyRates,
  pass1Margin,
  passAtK,
  passAtKMargin,
  passK,
  passKMargin,
} from "../../src/core/stats/rates.ts";

const sampleOf = (text) => ({ passed: text.replaceAll("0", "").length, trials: text.length });
const strataOf = (...tasks) => tasks.map(([base, head]) => ({ base: sampleOf(base), head: sampleOf(head) }));

it("takes pass^k and pass@k from counts of subsets, not from a power of the rate", () => {
  const counts = { passed: 3, trials: 5 };
  expect([1, 2, 3, 4].map((k) => passK(counts, k))).toEqual(
    [3 / 5, 3 / 10, 1 / 10, 0].map((x) => expect.closeTo(x, 12)),
  );
  expect([1, 2, 3].map((k) => passAtK(counts, k))).toEqual(
    [3 / 5, 9 / 10, 1].map((x) => expect.closeTo(x, 12)),
  );
});

it("gives pass^1 a margin from the variance within tasks, which is above zero even when all passed", () => {
  // With two tasks, half a pass and half a failure are added: 4/4 counts as 0.9 and 2/4 as 0.5.
  const margin = (2.2 * Math.sqrt((3 * 0.09 + 0.25) / 3)) / 2;
  expect(pass1Margin(strataOf(["1111", "1111"], ["1111", "1010"]))).toBeCloseTo(margin, 12);
});

it("takes the variance of pass^k and pass@k from both sides' trials together", () => {
  // 7 of 8 pass in the first task, so U(4) = 1/2, and 4 of 8 in the second, so U(4) = 1/70. U(8) is 0 in both.
  const strata = strataOf(["1111", "1110"], ["1111", "0000"], ["1111", "1111"]);
  expect(passKMargin(strata, 4)).toBeCloseTo((1.96 * Math.sqrt(2 / 2 + 2 / 70 + 1)) / 3, 12);
  expect(passAtKMargin(strata, 4)).toBeCloseTo((1.96 * Math.sqrt(2 / 70 + 1)) / 3, 12);
  expect(pass1Margin(strataOf(["1", "0"], ["0", "1"], ["1", "0"], ["1", "1"]))).toBeCloseTo(0.98, 12);
});

it.each([
  [5, 5, 2],
  [8, 6, 4],
  [12, 3, 3],
])("estimates that variance without bias from %i and %i trials at k = %i", (onBase, onHead, k) => {
  const rate = 0.7;
  const choose = (n, r) => (r === 0 ? 1 : (choose(n - 1, r - 1) * n) / r);
  const outcomes = (trials) =>
    Array.from({ length: trials + 1 }, (_, passed) => ({
      counts: { passed, trials },
      chance: choose(trials, passed) * rate ** passed * (1 - rate) ** (trials - passed),
    }));
  let [actual, estimated] = [0, 0];
  for (const base of outcomes(onBase)) {
    for (const head of outcomes(onHead)) {
      const margin = passKMargin([{ base: base.counts, head: head.counts }], k);
      actual += base.chance * head.chance * (passK(head.counts, k) - passK(base.counts, k)) ** 2;
      estimated += base.chance * head.chance * ((margin / 1.96) ** 2 - 1);
    }
  }
  expect(estimated).toBeCloseTo(actual, 10);
});

it("does not call three tasks of 15 that stopped passing noise", () => {
  const strata = strataOf(...Array(12).fill(["1111", "1111"]), ...Array(3).fill(["1111", "0000"]));
  expect(passKMargin(strata, 4)).toBeLessThan(3 / 15);
});

it("gives a finite margin where only some tasks have a single trial", () => {
  expect(pass1Margin(strataOf(["1", "00"], ["11", "11"]))).toBeCloseTo(1.1 * Math.sqrt(1.5 + 10 / 36), 12);
});

it("draws noisy rates toward their mean and leaves certain ones alone", () => {
  const eighths = (...passes) => passes.map((passed) => ({ passed, trials: 8 }));
  expect(likelyRates(eighths(8, 0))).toEqual([1, 0]);
  expect(likelyRates(eighths(3, 5))).toEqual([0.5, 0.5]);
});

it.each([
  [-1, 0.8413447460685429],
  [0, 0.5],
  [1.96, 0.024997895148220435],
  [2.9, 0.0018658133003840375],
  [3.5, 0.00023262907903552502],
  [8, 6.22096057427174e-16],
])("has SciPy's normal tail at %f", (z, tail) => {
  expect(normalTail(z) / tail).toBeCloseTo(1, 4);
});

it.each([
  [0.025, 1, 12.706204736174705],
  [0.025, 2, 4.302652729749464],
  [0.025, 5, 2.5705818356363155],
  [0.001, 7, 4.785289628638334],
  [0.0025, 30, 3.0297982236482426],
  [0.025, 999, 1.9623414611334498],
])("has SciPy's t for a tail of %f at %i degrees of freedom", (tail, freedom, t) => {
  expect(studentQuantile(tail, freedom)).toBeCloseTo(t, 6);
});

it("gives a paired rise SciPy's t interval, and none for a handful of pairs", () => {
  const head = [150, 260, 120, 140, 520, 210, 160, 190];
  const pairs = [100, 220, 130, 90, 400, 150, 170, 120].map((base, index) => ({ base, head: head[index] }));
  expect(pairedRise(pairs, 0.025)).toEqual({
    rise: expect.closeTo(0.268115942, 7),
    interval: [expect.closeTo(0.097715945, 7), expect.closeTo(0.438515939, 7)],
  });
  expect(pairedRise(pairs.slice(0, 5), 0.025)).toBeUndefined();
});

it("interpolates percentiles", () => {
  expect([percentile([10, 20, 30, 40], 0.5), percentile([7], 0.95), percentile([], 0.5)]).toEqual([
    25,
    7,
    null,
  ]);
});

it("draws evenly, the same for a seed, and independently for neighbouring seeds", () => {
  const draws = (seed) => Array.from({ length: 20_000 }, seededRandom(seed));
  const [first, second] = [draws(1), draws(2)];
  expect(draws(1)).toEqual(first);
  const quadrants = [0, 0, 0, 0];
  for (const [index, x] of first.entries())
    quadrants[2 * Math.floor(2 * x) + Math.floor(2 * second[index])]++;
  for (const count of quadrants) expect(Math.abs(count - 5000)).toBeLessThan(200);
});
