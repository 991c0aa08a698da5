import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { dropP, riseP } from "../../src/core/stats/stratified-test.ts";

const stratum = (basePassed, baseTrials, headPassed, headTrials) => ({
  base: { passed: basePassed, trials: baseTrials },
  head: { passed: headPassed, trials: headTrials },
});

/** Each group is a number of copies, then a stratum's four counts. */
const strataOf = (groups) => groups.flatMap(([copies, ...counts]) => Array(copies).fill(stratum(...counts)));

describe("against SciPy 1.17", () => {
  it.each([
    [4, 4, 0, 4, 0.014285714285714284],
    [16, 16, 0, 16, 1.6636709775209936e-9],
    [7, 10, 2, 9, 0.05125679274286085],
    [211, 240, 185, 240, 0.0012636163449366651],
    [3, 3, 1, 20, 0.002258610954263128],
    [950, 1000, 900, 1000, 1.3737490260834416e-5],
  ])("one task at %i/%i → %i/%i gives fisher_exact's one-sided p", (a, b, c, d, p) => {
    expect(dropP([stratum(a, b, c, d)]) / p).toBeCloseTo(1, 9);
  });

  it.each([
    ["1×4/4→1/4 1×3/4→2/4 1×2/4→3/4 5×4/4→4/4", 0.21137026239067064],
    ["26×1/1→0/1 185×1/1→1/1", 1.4901161193847656e-8],
    ["3×7/8→1/3 2×1/2→5/6 4×5/5→6/9", 0.0008103516966943405],
    ["60×3/4→2/4 40×2/4→3/4 10×4/4→3/4", 0.02630931199888715],
  ])("%s gives the tail of the convolved hypergeom.pmf", (text, p) => {
    expect(dropP(strataOf(parse(text))) / p).toBeCloseTo(1, 9);
  });

  it.each([
    ["400×3/4→2/4 330×2/4→3/4", 0.040512644688341856],
    ["700×8/8→1/2 2450×7/8→2/2", 0.001108405650362371],
    ["1550×1/2→8/8 6000×2/2→7/8", 0.8778395564786962],
    ["330×12/12→0/1 3200×11/12→1/1", 0.00018544393557560392],
  ])("the normal tail for %s is within a twentieth of the exact one", (text, p) => {
    expect(Math.abs(dropP(strataOf(parse(text))) / p - 1)).toBeLessThan(0.05);
  });
});

function parse(text) {
  return text.split(" ").map((group) => group.match(/\d+/g).map(Number));
}

/** Every way to deal a task's trials to the two sides, as the head's passes in each. */
function dealings({ base, head }) {
  const trials = base.trials + head.trials;
  const passes = (1 << (base.passed + head.passed)) - 1;
  const ones = (bits) => bits.toString(2).replaceAll("0", "").length;
  const subsets = Array.from({ length: 1 << trials }, (_, bits) => bits);
  return subsets.filter((bits) => ones(bits) === head.trials).map((bits) => ones(bits & passes));
}

const counts = fc
  .integer({ min: 0, max: 3 })
  .chain((trials) => fc.record({ trials: fc.constant(trials), passed: fc.integer({ min: 0, max: trials }) }));
const smallSuite = fc.array(fc.record({ base: counts, head: counts }), { maxLength: 4 });

it("agrees with counting every way to deal the trials of a small suite, in both directions", () => {
  const property = fc.property(smallSuite, (strata) => {
    const totals = strata
      .map(dealings)
      .reduce((sums, own) => sums.flatMap((sum) => own.map((x) => sum + x)), [0]);
    const observed = strata.reduce((sum, { head }) => sum + head.passed, 0);
    expect(dropP(strata)).toBeCloseTo(totals.filter((total) => total <= observed).length / totals.length, 12);
    expect(riseP(strata)).toBeCloseTo(totals.filter((total) => total >= observed).length / totals.length, 12);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("stays a probability when every one of 10,000 tasks falls or rises", () => {
  const strata = strataOf([[10_000, 8, 8, 0, 8]]);
  expect([dropP(strata), riseP(strata)]).toEqual([0, 1]);
});
