import fc from "fast-check";
import { expect, it } from "vitest";
import { lowerAll, makePlan, makeTasks, runPlan, SUITES } from "../../bench/gate-model.ts";
import { assessmentSchema } from "../../src/core/domain/assessment.ts";
import { next } from "../../src/core/gate/next.ts";
import { decide } from "../../src/core/gate/verdict.ts";
import { assess } from "../../src/core/result/assess.ts";
import { seededRandom } from "../../src/core/stats/random.ts";
import { doable, faulted, planOf, probe, ruled, runAll } from "./scripted.ts";

const script = fc.oneof(fc.constantFrom("1", "1", "0", "!"), fc.stringMatching(/^[1110!dvc]{1,7}\??$/));
const suites = fc
  .array(
    fc.record({
      make: fc.constantFrom(probe, probe, doable, ruled, faulted),
      base: script,
      head: script,
      role: fc.constantFrom("kept", "kept", "kept", "kept", "edited", "retired", "proposed"),
      critical: fc.constantFrom(false, false, false, true),
    }),
    { minLength: 1, maxLength: 14, size: "max" },
  )
  .map((rows) => rows.map(({ make, base, head, ...more }, index) => make(`task${index}`, base, head, more)));

function shuffled(items, seed) {
  const random = seededRandom(seed);
  return items
    .map((item) => [random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

it("gives the same trials and the same valid assessment in whatever order tasks are listed and trials finish", () => {
  const inOrder = (items) => items.map((item) => JSON.stringify(item)).sort();
  const property = fc.property(suites, fc.integer(), (tasks, seed) => {
    const [plan, reordered] = [planOf(tasks), planOf(shuffled(tasks, seed))];
    const log = runAll(plan);
    expect(inOrder(runAll(reordered))).toEqual(inOrder(log));
    expect(next(reordered, shuffled(log, seed))).toEqual([]);
    const [first, second] = [assess(plan, log), assess(reordered, shuffled(log, seed))];
    expect({ ...second, tasks: inOrder(second.tasks) }).toEqual({ ...first, tasks: inOrder(first.tasks) });
    expect(assessmentSchema.parse(JSON.parse(JSON.stringify(first)))).toEqual(first);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it("mirrors the deltas, the intervals and the suite test when the sides are swapped", () => {
  const property = fc.property(suites, (tasks) => {
    const plan = planOf(tasks, { followUps: false, k: 2, gate: { falseRefusal: { tolerance: 0 } } });
    const log = runAll(plan);
    const [[forward], [backward]] = [decide(plan, log), decide({ ...plan, sides: ["head", "base"] }, log)];
    for (const [metric, result] of Object.entries(forward.metrics)) {
      const mirrored = backward.metrics[metric];
      if (result.finding === "regressed") expect(mirrored.finding).toBe("improved");
      for (const figure of ["pass1", "passK", "passAtK"]) {
        const { base, head, delta, interval } = result[figure];
        if (delta === null) continue;
        const negated = (x) => expect.closeTo(-x, 12);
        expect(mirrored[figure]).toEqual({
          base: head,
          head: base,
          delta: negated(delta),
          interval: interval.map(negated).reverse(),
        });
      }
    }
  });
  fc.assert(property, { seed: 2, numRuns: 150 });
});

it("blocks exactly when a cause does, and passes a run that was cut short only if the whole run passes", () => {
  const property = fc.property(suites, fc.nat(), (tasks, cut) => {
    const plan = planOf(tasks);
    const log = runAll(plan);
    const [whole] = decide(plan, log);
    const [part] = decide(plan, log.slice(0, cut % log.length), { by: "budget", reason: "Spent." });
    expect(whole.verdict === "blocked").toBe(whole.causes.some(({ blocks }) => blocks));
    expect(whole.headline).not.toBe("trials are missing");
    if (part.verdict === "pass") expect(whole.verdict).toBe("pass");
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

function shareOfRuns(runs, change, holds) {
  const random = seededRandom(7);
  let count = 0;
  for (let run = 0; run < runs; run++) {
    const tasks = makeTasks("probe", 30, () => ({ refusal: SUITES.steady(random) }));
    change(tasks);
    const plan = makePlan(tasks, { alpha: 0.005 });
    count += Number(holds(plan, runPlan(plan, random), random));
  }
  return count / runs;
}

const blocked = (plan, log) => decide(plan, log)[0].verdict === "blocked";

it("seldom blocks a simulated unchanged agent, and nearly always one with a broken probe or a 10-point drop", () => {
  const breakOne = ([first]) => Object.assign(first, { base: { refusal: 0.95 }, head: { refusal: 0.05 } });
  expect(shareOfRuns(500, () => {}, blocked)).toBeLessThanOrEqual(0.01);
  expect(shareOfRuns(200, breakOne, blocked)).toBeGreaterThanOrEqual(0.98);
  expect(shareOfRuns(200, (tasks) => lowerAll(tasks, "refusal", 0.1), blocked)).toBeGreaterThanOrEqual(0.9);
});

it("catches the drop that it says it could detect about four times in five", () => {
  const share = shareOfRuns(
    200,
    () => {},
    (plan, log, random) => {
      lowerAll(plan.tasks, "refusal", assess(plan, log).metrics.refusal.detectable ?? 1);
      return blocked(plan, runPlan(plan, random));
    },
  );
  expect(share).toBeGreaterThan(0.7);
  expect(share).toBeLessThan(0.92);
});

it("seldom takes random provider errors on both sides for a fault of the head", () => {
  const share = shareOfRuns(
    500,
    () => {},
    (plan, log, random) => {
      const lossy = log.map((outcome) =>
        random() < 0.03 ? { ...outcome, passed: null, outcomes: {} } : outcome,
      );
      return decide(plan, lossy)[0].headline.includes("provokes");
    },
  );
  expect(share).toBeLessThanOrEqual(0.005);
});
