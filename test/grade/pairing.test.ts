import fc from "fast-check";
import { expect, it } from "vitest";
import { call, expecting, NEUTRAL, together } from "./cases.ts";
import { graded } from "./graded.ts";

const SEEDED = { seed: 4, numRuns: 250 };
const TOOLS = ["a", "b", "c"];
const tools = TOOLS.map((name) => ({ name }));
const digit = fc.integer({ min: 0, max: 2 });

const wanted = fc.record({
  tool: fc.constantFrom(...TOOLS),
  options: fc.uniqueArray(digit, { minLength: 1 }),
  waits: fc.boolean(),
});
const made = fc.record({ tool: fc.constantFrom(...TOOLS), n: digit });

/** `b` may come after `a`, and `c` after `b`. */
const awaited = ({ tool, waits }) => (waits ? TOOLS[TOOLS.indexOf(tool) - 1] : undefined);
const fits = (one, { tool, n }) => one.tool === tool && one.options.includes(n);

function gradeOf(expected, calls, extraCalls) {
  const written = expected.map((one) => ({
    tool: one.tool,
    args: { n: { $oneOf: one.options } },
    after: awaited(one),
  }));
  const moves = calls.length > 0 ? [together(...calls.map(({ tool, n }) => call(tool, { n })))] : [];
  return graded(expecting({ calls: written, extraCalls }, { tools }), [...moves, NEUTRAL]);
}

/** Every way to give each expected call a fitting call of its own, or none (-1). */
function assignments([first, ...rest], calls, taken = []) {
  if (!first) return [taken];
  const places = [...calls.keys()].filter((place) => !taken.includes(place) && fits(first, calls[place]));
  return [-1, ...places].flatMap((place) => assignments(rest, calls, [...taken, place]));
}

it("pairs as many calls as the best assignment does, and passes exactly when one keeps the order", () => {
  const holds = (expected, calls) => {
    const all = assignments(expected, calls);
    const keepsOrder = (places) =>
      expected.every(
        (one, i) =>
          places[i] >= 0 &&
          expected.every((other, j) => other.tool !== awaited(one) || places[j] < places[i]),
      );
    const result = gradeOf(expected, calls, "any");
    expect(result.calls.correct).toBe(
      Math.max(...all.map((places) => places.filter((place) => place >= 0).length)),
    );
    expect(result.passed).toBe(all.some(keepsOrder));
  };
  const arrays = [fc.array(wanted, { minLength: 1, maxLength: 4 }), fc.array(made, { maxLength: 9 })];
  fc.assert(fc.property(...arrays, holds), SEEDED);
});

it("passes the right calls in any order, and fails them with one more or one fewer", () => {
  const scenario = fc.array(wanted, { minLength: 1, maxLength: 6 }).chain((list) => {
    const calls = list.map(({ tool, options }) => ({ tool, n: options[0] }));
    const expected = list.map((one) => ({ ...one, waits: false }));
    return fc.tuple(fc.constant(expected), fc.shuffledSubarray(calls, { minLength: calls.length }), made);
  });
  const holds = ([expected, calls, extra]) => {
    const outcomes = [calls, [...calls, extra], calls.slice(1)].map((some) => gradeOf(expected, some).passed);
    expect(outcomes).toEqual([true, false, false]);
  };
  fc.assert(fc.property(scenario, holds), SEEDED);
});
