import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { schemaError, schemaProblem } from "../../src/core/match/schema.ts";

describe("users' schemas", () => {
  const refund = {
    type: "object",
    properties: {
      order: { type: "string" },
      amount: { type: "number", multipleOf: 0.01, default: 1 },
      reason: { enum: ["duplicate", "other"] },
    },
    required: ["order"],
    additionalProperties: false,
  };

  it("tell the model every error, with the property and the allowed values", () => {
    expect(schemaError(refund, { amount: "5", reason: "why", note: 1 }).split("; ")).toEqual([
      "arguments must have required property 'order'",
      'arguments must NOT have additional properties: "note"',
      "arguments/amount must be number",
      'arguments/reason must be equal to one of the allowed values: ["duplicate","other"]',
    ]);
  });

  it("accept a valid value and leave it as it is", () => {
    const value = { order: "A-1" };
    expect(schemaError(refund, value)).toBeUndefined();
    expect(value).toEqual({ order: "A-1" });
    expect(schemaError(refund, { order: "A-1", amount: 0.07 })).toBeUndefined();
  });

  it.each([
    ["draft-07", { $schema: "http://json-schema.org/draft-07/schema#", items: [{ type: "string" }] }],
    ["2019-09", { $schema: "https://json-schema.org/draft/2019-09/schema", items: [{ type: "string" }] }],
    [
      "2020-12",
      { $schema: "https://json-schema.org/draft/2020-12/schema", prefixItems: [{ type: "string" }] },
    ],
    ["2020-12 by default", { prefixItems: [{ type: "string" }] }],
    ["draft-07 where only that can read it", { items: [{ type: "string" }] }],
    [
      "draft-04's id",
      { id: "old", items: { $ref: "#/definitions/a" }, definitions: { a: { type: "string" } } },
    ],
    ["unknown keywords and formats", { items: { type: "string", format: "colour", "x-order": 1 } }],
    ["a pattern from another language", { items: { type: "string", pattern: "^[a\\_]$" } }],
    ["nullable with no type", { items: { nullable: true, anyOf: [{ type: "string" }] } }],
    ["draft-04's exclusive bounds", { items: { type: "string", minimum: 0, exclusiveMinimum: true } }],
  ])("are read in %s", (_, schema) => {
    expect(schemaProblem(schema)).toBeUndefined();
    expect(schemaError(schema, ["a"])).toBeUndefined();
    expect(schemaError(schema, [1])).toContain("arguments/0 must be string");
  });

  it("may share an $id, and refer to their own root", () => {
    expect(schemaError({ $id: "urn:example:tool", type: "string" }, 1)).toContain("string");
    expect(schemaError({ $id: "urn:example:tool", type: "number" }, "a")).toContain("number");
    for (const name of ["one", "two"]) {
      const tree = { type: "object", required: [name], properties: { child: { $ref: "#" } } };
      expect(schemaError(tree, { [name]: 1, child: {} })).toBe(
        `arguments/child must have required property '${name}'`,
      );
    }
  });

  it("get the same verdict as from ajv alone, where passgate skips compiling them", () => {
    const key = fc.constantFrom("a", "b");
    const scalar = fc.constantFrom(1, 1.5, "a", true, null);
    const type = fc.constantFrom("object", "array", "string", "number", "integer", "boolean", "null");
    const { schema, value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 2 },
        scalar,
        fc.array(tie("value"), { maxLength: 2 }),
        fc.dictionary(key, tie("value")),
      ),
      schema: fc.oneof(
        { maxDepth: 2 },
        fc.record({ type, enum: fc.uniqueArray(scalar, { minLength: 1 }) }, { requiredKeys: [] }),
        fc.record(
          {
            type: fc.uniqueArray(type, { minLength: 1 }),
            properties: fc.dictionary(key, tie("schema")),
            required: fc.uniqueArray(key),
            additionalProperties: fc.boolean(),
            items: tie("schema"),
          },
          { requiredKeys: [] },
        ),
      ),
    }));
    const ajv = new Ajv2020({ strict: false, validateSchema: false, code: { optimize: false } });
    const agree = (one, values) =>
      values.every((item) => ajv.validate(one, item) === (schemaError(one, item) === undefined));
    fc.assert(fc.property(schema, fc.array(value, { minLength: 10 }), agree), { seed: 7, numRuns: 300 });
  });

  it("check known formats", () => {
    expect(schemaError({ type: "string", format: "date" }, "Tuesday")).toContain('format "date"');
  });

  it.each([[{ type: "dict" }], [{ $ref: "other.json" }], [{ pattern: "(" }], [{ required: "a" }]])(
    "say why %j cannot be compiled, and then accept everything",
    (schema) => {
      expect(schemaProblem(schema)).toMatch(/\w/);
      expect(schemaError(schema, 1)).toBeUndefined();
    },
  );
});
