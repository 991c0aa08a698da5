import fc from "fast-check";
import { expect, test } from "vitest";
import { canonicalJson, isRecord, neverChanging } from "../../src/core/domain/json.ts";

/** The text that the hashes in stored results were made from. */
const stored = (value) =>
  JSON.stringify(value, (_, item) =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  ) ?? "undefined";

test("canonical JSON is the text that stored hashes rest on, also around a shared value", () => {
  const key = fc.oneof(fc.string(), fc.nat(20).map(String), fc.constantFrom("__proto__", "toJSON"));
  const values = fc.anything({ key, withDate: true, withSparseArray: true, withMap: true });
  fc.assert(
    fc.property(values, values, (shared, other) => {
      const whole = [{ other, state: neverChanging(shared) }, shared];
      expect([canonicalJson(whole), canonicalJson(shared)]).toEqual([stored(whole), stored(shared)]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a state that many tasks share is read once", () => {
  let reads = 0;
  const state = neverChanging({
    get orders() {
      return ++reads;
    },
  });
  for (const id of ["a", "b", "c"]) canonicalJson({ id, state });
  expect(reads).toBe(1);
});
