import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { mismatch } from "../../src/core/match/match.ts";
import { schemaError, schemaProblem } from "../../src/core/match/schema.ts";
import { readToolList } from "../../src/engine/config/tool-list.ts";

describe("a pattern written for Python", () => {
  it.each([
    [String.raw`\A[A-Z]{2}\Z`, "AB", "ABC"],
    [`^(?P<quote>['"]).*(?P=quote)$`, "'a'", `'a"`],
    ["(?i)^ref-[a-z]+$", "REF-A", "REF-1"],
    ["^(?i:ref)-1$", "Ref-1", "Ref-2"],
    ["(?x) ^ [0-9]+  # the digits\n - [ ] $", "12- ", "12-"],
    [String.raw`^\w+$`, "Zoë", "Zo ë"],
    [String.raw`^[\w-]+\b$`, "東京-é", "東京!"],
    [String.raw`^[^\W\d]+$`, "é", "é1"],
    [String.raw`^\d+$`, "١٢", "a"],
    [String.raw`(?i)^\101$`, "a", "b"],
    ["^a{,2}$", "aa", "aaa"],
    ["^[]a]+$", "]a", "b"],
    ["^a++(?>b)(?#note)$", "aab", "b"],
    [String.raw`^\p{L}+\-\p{Greek}\z`, "é-α", "é-a"],
    ["^[[:alpha:]]+$", "ab", "a1"],
    ["^a$", "a\n", "a\n\n"],
    [String.raw`^(?<name>\w)[^]$`, "a\n", "!a"],
  ])("%j accepts %j and rejects %j", (pattern, good, bad) => {
    expect(schemaProblem({ pattern })).toBeUndefined();
    expect(schemaError({ pattern }, good)).toBeUndefined();
    expect(schemaError({ pattern }, bad)).toBe(`arguments must match pattern "${pattern}"`);
  });

  it("is not named among the errors of a call that is wrong elsewhere", () => {
    const schema = { properties: { name: { pattern: "^\\w+$" } }, required: ["id"] };
    expect(schemaError(schema, { name: "Zoë" })).toBe("arguments must have required property 'id'");
  });

  it("does not loosen a task's own matcher", () => {
    expect(mismatch({ $schema: { pattern: "^\\w+$" } }, "Zoë")).toBeDefined();
  });
});

it("whole cents are multiples of 0.01 at any size, and half cents are not", () => {
  const cents = { multipleOf: 0.01 };
  const holds = (count) => !schemaError(cents, count / 100) && !!schemaError(cents, (count + 0.5) / 100);
  fc.assert(fc.property(fc.integer({ min: -1e14, max: 1e14 }), holds), { seed: 1, numRuns: 2000 });
  expect(schemaError({ multipleOf: 2 }, Number.MAX_SAFE_INTEGER)).toBe("arguments must be multiple of 2");
});

it("null stands for a keyword that is not set, but is still a value and a property's name is no keyword", () => {
  const schema = { type: "OBJECT", required: null, properties: { default: { const: null, enum: null } } };
  expect(schemaProblem(schema)).toBeUndefined();
  expect(schemaError(schema, { default: null })).toBeUndefined();
  expect(schemaError(schema, { default: 1 })).toContain("constant: null");
});

describe("a tool's definition", () => {
  const read = (tool) => readToolList({ file: "tools.json", value: [tool], lineOf: () => 1 })[0];
  const parameters = { type: "object" };

  it.each([
    { name: "a", inputSchema: parameters, execution: {}, icons: [], _meta: {}, annotations: null },
    { name: "a", input_schema: parameters, cache_control: {}, defer_loading: true, input_examples: [] },
    { name: "a", parametersJsonSchema: parameters, response: {}, behavior: "BLOCKING" },
    { toolSpec: { name: "a", inputSchema: { json: parameters } } },
    { name: "a", parameters, description: null, params: 1, names: [] },
  ])("is read without its other keys: %j", (tool) => {
    expect(read(tool)).toEqual({ name: "a", parameters });
  });

  it.each([
    ["readonly", "readOnly"],
    ["read_only", "readOnly"],
    ["paramters", "parameters"],
    ["descripton", "description"],
    ["reslut", "result"],
  ])("has `%s` pointed out", (key, meant) => {
    expect(() => read({ name: "a", [key]: true })).toThrow(
      new RegExp(`\`${key}\`.*nearest valid key is \`${meant}\``),
    );
  });

  it.each(["params", "input_schma", "properties"])("is not left without parameters by `%s`", (key) => {
    expect(() => read({ name: "a", [key]: {} })).toThrow(`Unknown key \`${key}\``);
  });
});
