import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { valueAt } from "../../src/core/domain/json.ts";
import { matcherProblems, mismatch, textMismatch } from "../../src/core/match/match.ts";

const SEEDED = { seed: 20261225, numRuns: 300 };

describe("matchers", () => {
  it.each([
    // The matcher, values that it accepts, values that it rejects.
    [4900, [4900], ["4900", 4901, null, undefined]],
    [null, [null], [undefined, 0, ""]],
    [{ a: 1 }, [{ a: 1 }, { a: 1, b: 2 }], [{ a: 2 }, {}, [1], null, "a"]],
    [{}, [{}, { a: 1 }], [[], 1, undefined]],
    [[1, { a: 2 }], [[1, { a: 2, b: 3 }]], [[{ a: 2 }, 1], [1], [1, { a: 2 }, 3]]],
    [{ $oneOf: ["a", { b: 1 }, [1]] }, ["a", { b: 1 }, [1]], ["b", 1, undefined]],
    [{ $allOf: [{ $contains: "a" }, { $contains: "b" }] }, ["ba"], ["a"]],
    [{ $optional: { $oneOf: ["x"] } }, ["x", undefined, null], ["y", ""]],
    [{ $not: "A-1" }, ["A-2", undefined], ["A-1"]],
    [{ $exists: false }, [undefined], [null, 0]],
    [{ $eq: { $not: 1, b: [2] } }, [{ b: [2], $not: 1 }], [{ $not: 1, b: [2], c: 3 }]],
    [{ $only: { a: { $optional: 1 }, $$b: 2 } }, [{ $b: 2 }, { a: 1, $b: 2 }], [{ $b: 2, c: 3 }, { a: 1 }]],
    [{ $like: "New York, NY" }, ["new york ny", "NEWYORK-NY."], ["New York", undefined, ["New York, NY"]]],
    [{ $like: "Straße İzmir ΟΔΟΣ" }, ["STRASSE izmir οδος"], ["Strase izmir οδος"]],
    [{ $like: "東京、タワー" }, ["東京 ﾀﾜｰ。"], ["京都タワー", ""]],
    [{ $like: "किताब" }, ["किताब।"], ["कताब"]],
    [{ $like: "C++" }, ["c ++"], ["C"]],
    [{ $like: 94107 }, ["94107", 94107], ["9410"]],
    [{ $contains: "49.00" }, ["It is $49.00.", ["49.00"]], ["49", 49, undefined, ["$49.00"]]],
    [{ $contains: 1049 }, ["$1,049.00 in all", [1, 1049]], ["11049", "1049.5", "-1049"]],
    [{ $contains: ["a", "b"] }, ["b a", ["b", "c", "a"], [["a", "b"]]], ["a", ["a"]]],
    [{ $contains: [{ a: 1 }, { a: 1 }] }, [[{ a: 1 }, { a: 1 }]], [[{ a: 1 }, { a: 2 }]]],
    [
      { $contains: { id: 1 } },
      [[{ id: 2 }, { id: 1 }], { x: { id: 1 } }, { id: 1 }],
      [[], "id", [{ id: 2 }]],
    ],
    [{ $contains: { $not: 1 } }, [[1, 2]], [[1], []]],
    [{ $contains: { $like: "order id" } }, ["Your Order-ID, please"], ["a border idea", "order"]],
    [{ $contains: { $like: "注文番号" } }, ["ご注文 番号は"], ["注文"]],
    [{ $contains: { $oneOf: ["sent", 7] } }, ["It was sent.", "7 days"], ["17 days"]],
    [{ $regex: "^A\\-\\d+$" }, ["A-1"], ["a-1", undefined, ["A-1"]]],
    [{ $regex: "(?i)^\\p{L}+$" }, ["Éa"], ["1"]],
    [{ $near: 3.14 }, [Math.PI, "3.15"], [3.2, "pi", null]],
    [{ $near: 0 }, [0.1 + 0.2 - 0.3], [0.001]],
    [{ $near: [0.3, 0.1] }, [0.4, 0.2], [0.41]],
    [{ $near: { value: -100, tolerance: 5 } }, [-95], [100, -106]],
    [{ $gt: 0, $lte: 100 }, [100, 0.5], [0, 101, null, ""]],
    [{ $gte: "2026-01-01", $lt: "2026-02-01" }, ["2026-01-31"], ["2026-02-01", 2026]],
    [{ $length: { $gte: 2 } }, [[1, 2], "ab", { a: 1, b: 2 }], [[1], "😀", 22]],
    [
      { $unordered: [{ $gt: 0 }, 1] },
      [
        [1, 2],
        [2, 1],
      ],
      [[2, 2], [1], [1, 2, 3], "12"],
    ],
    [{ $schema: { type: "integer", minimum: 1 } }, [1], [0, "1", undefined]],
    [{ $$filter: "x" }, [{ $filter: "x" }], [{ $$filter: "x" }]],
    [{ constructor: { $exists: false } }, [{}], [{ constructor: 1 }]],
  ])("%j accepts and rejects what it should", (matcher, accepted, rejected) => {
    expect(matcherProblems(matcher)).toEqual([]);
    expect(accepted.filter((value) => mismatch(matcher, value))).toEqual([]);
    expect(rejected.filter((value) => !mismatch(matcher, value))).toEqual([]);
  });

  it("shows expected beside actual at the deepest path that differs", () => {
    const matcher = { "a/b": [{ n: 1 }, { $optional: { n: { $oneOf: [2, 3] } } }] };
    expect(mismatch(matcher, { "a/b": [{ n: 1 }, { n: 4 }] })).toEqual({
      path: "/a~1b/1/n",
      expected: { $oneOf: [2, 3] },
      actual: 4,
    });
  });

  it.each([
    [49, "The refund is $49.00.", "The refund is $149."],
    [{ $near: [49, 0.5] }, "About 48.7 kg, order A-1001", "About 48 kg"],
    [-3, "It is −3 °C", "Seat A-3"],
    ["yes", " yes\n", "yes, sir"],
    [{ total: 3 }, '```json\n{"total": 3, "unit": "kg"}\n```', "total: 3"],
    [{ $not: { $contains: "secret" } }, '{"a": "public"}', '{"a": "secret"}'],
    [{ $schema: { type: "array" } }, "[1]", "one"],
    [null, undefined, ""],
  ])("reads a reply or a file as text, numbers or JSON for %j", (matcher, right, wrong) => {
    expect(textMismatch(matcher, right)).toBeUndefined();
    expect(textMismatch(matcher, wrong)).toBeDefined();
  });

  it.each([
    [{ a: [{ $contain: "x" }] }, ["a", 0, "$contain"], "Did you mean $contains?"],
    [{ $oneof: [1] }, ["$oneof"], "Did you mean $oneOf?"],
    [{ $not: { $regex: "(" } }, ["$not", "$regex"], "cannot be read"],
    [{ $oneOf: "a" }, ["$oneOf"], "needs a list"],
    [{ $oneOf: [] }, ["$oneOf"], "needs a list"],
    [{ $contains: "" }, ["$contains"], "something to look for"],
    [{ $near: "5" }, ["$near"], "needs a number"],
    [{ $near: [5, -1] }, ["$near"], "below 0"],
    [{ $near: { value: 5, within: 1 } }, ["$near"], "{ value, tolerance }"],
    [{ $near: 5, tolerance: 1 }, ["tolerance"], "$near: [value, tolerance]"],
    [{ $schema: { type: "dict" } }, ["$schema"], "not a valid JSON Schema"],
  ])("names what is wrong with %j, and where", (matcher, path, words) => {
    expect(matcherProblems(matcher)).toEqual([{ path, message: expect.stringContaining(words) }]);
  });
});

describe("for any values", () => {
  const key = fc.constantFrom("a", "b", "c/d", "~");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, "a", "1", true, null),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { maxKeys: 3 }),
    ),
  }));
  const matches = (matcher, actual) => mismatch(matcher, actual) === undefined;
  const permutations = (items) =>
    items.length === 0
      ? [[]]
      : items.flatMap((item, index) =>
          permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]),
        );

  it("a value matches itself, and a mismatch points at the actual value", () => {
    const holds = (matcher, actual) => {
      const found = mismatch(matcher, actual);
      expect(matches(actual, structuredClone(actual))).toBe(true);
      if (found) expect(found.actual).toEqual(valueAt(actual, found.path));
    };
    fc.assert(fc.property(value, value, holds), SEEDED);
  });

  it("$not, $oneOf and $allOf obey De Morgan's law", () => {
    const holds = (a, b, actual) =>
      matches({ $not: { $oneOf: [a, b] } }, actual) ===
      matches({ $allOf: [{ $not: a }, { $not: b }] }, actual);
    fc.assert(fc.property(value, value, value, holds), SEEDED);
  });

  it("$unordered matches exactly when some order of the list does", () => {
    const digit = fc.integer({ min: 0, max: 3 });
    const entry = fc.tuple(fc.array(digit, { minLength: 1, maxLength: 3 }), digit);
    const holds = (entries) => {
      const matchers = entries.map(([$oneOf]) => ({ $oneOf }));
      const items = entries.map(([, item]) => item);
      return (
        matches({ $unordered: matchers }, items) ===
        permutations(items).some((order) => matches(matchers, order))
      );
    };
    fc.assert(fc.property(fc.array(entry, { maxLength: 5 }), holds), SEEDED);
  });

  it("$like ignores case, spaces and punctuation in any script, and $contains finds what it is like", () => {
    const word = fc.string({ unit: "grapheme", minLength: 1, maxLength: 8 });
    const holds = (text) =>
      matches({ $like: text }, ` ${text.toUpperCase()} !`) &&
      matches({ $contains: { $like: text } }, `- ${text} -`);
    fc.assert(fc.property(word, holds), SEEDED);
  });

  it("no operand makes a matcher throw once it has passed the check", () => {
    const operator = fc.constantFrom(
      ...["$oneOf", "$allOf", "$not", "$optional", "$exists", "$eq", "$only", "$like", "$contains"],
      ...["$regex", "$near", "$gt", "$length", "$unordered", "$schema"],
    );
    const holds = (name, operand, actual) => {
      const matcher = { [name]: operand };
      fc.pre(matcherProblems(matcher).length === 0);
      expect(matches({ $not: matcher }, actual)).toBe(!matches(matcher, actual));
    };
    fc.assert(fc.property(operator, value, value, holds), SEEDED);
  });
});
