import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, it } from "vitest";
import { schemaError, schemaProblem } from "../../src/core/match/schema.ts";
import { FORMATS } from "../../src/core/wire/formats.ts";
import { acceptedSchema } from "../../src/core/wire/tool-schema.ts";
import { startProvider } from "../support/provider.ts";
import { connect } from "../support/upstreams.ts";

const text = { type: "string" };
const kind = (name, properties) => ({
  type: "object",
  properties: { kind: { const: name }, ...properties },
  required: ["kind", ...Object.keys(properties)],
  additionalProperties: false,
});
const union = {
  oneOf: [kind("card", { last4: text }), kind("bank", { iban: { $ref: "#/oneOf/0/properties/last4" } })],
};
const ajv = new Ajv2020({ strict: false });

it.each([
  ["no properties", { type: "object" }, {}],
  ["nothing", {}, {}],
  ["nulls", { type: "object", properties: null, required: null }, {}],
  ["a union", union, { kind: "bank", iban: "DE1" }],
  [
    "an intersection",
    { allOf: [{ properties: { a: text } }, { required: ["a"] }], not: { required: ["b"] } },
    { a: "" },
  ],
  [
    "a reference to a recursive type",
    { $ref: "#/$defs/Node", $defs: { Node: { properties: { next: { $ref: "#/$defs/Node" } } } } },
    { next: {} },
  ],
  ["a reference to itself", { anyOf: [{ properties: { a: text } }, { $ref: "#" }] }, undefined],
  ["a bare array", { properties: { items: { type: ["array", "null"] } } }, { items: [1] }],
  [
    "a tuple",
    { properties: { at: { type: "array", items: [text, text], additionalItems: false } } },
    { at: ["a", "b"] },
  ],
  [
    "OpenAPI's forms",
    { properties: { n: { minimum: 0, exclusiveMinimum: true, required: true } } },
    { n: 1 },
  ],
  ["a Unicode property", { properties: { name: { pattern: "^\\p{L}+$" } } }, { name: "é" }],
])("a schema with %s is sent in a form that every API takes", (_, parameters, valid) => {
  for (const format of Object.values(FORMATS)) {
    const request = format.withTools(format.request({ model: "m", items: [] }), [{ name: "a", parameters }]);
    const sent = format.toolsOf(request)[0].parameters;
    expect(sent).toMatchObject({ type: "object", properties: {} });
    expect(Object.keys(sent).filter((key) => /Of$|^(not|enum|\$ref)$/.test(key))).toEqual([]);
    expect(ajv.validateSchema(sent)).toBe(true);
    expect(schemaProblem(sent)).toBeUndefined();
    for (const property of Object.values(sent.properties)) {
      if (String(property.type).includes("array")) expect(property.items).toEqual({});
      expect(property.pattern).toBeUndefined();
    }
    if (valid)
      expect([schemaError(parameters, valid), schemaError(sent, valid)]).toEqual([undefined, undefined]);
  }
});

it("a union keeps every property and what all its branches require, and tells the model the rest", () => {
  expect(acceptedSchema(union)).toMatchObject({
    properties: { kind: { anyOf: [{ const: "card" }, { const: "bank" }] }, last4: text, iban: {} },
    required: ["kind"],
    description: expect.stringContaining('"required":["kind","iban"]'),
  });
});

it("a schema that needs no change is sent as it was written, in its order", () => {
  const schema = { description: "A", required: ["b"], properties: { b: text, a: text }, type: "object" };
  expect(JSON.stringify(acceptedSchema(schema))).toBe(JSON.stringify(schema));
});

it("an argument whose name Claude rejects is sent under another, and comes back under its own", async () => {
  const provider = await startProvider(({ body }) => {
    const [name] = body.tools[0].function.parameters.required;
    expect(name).toMatch(/^[\w.-]+$/);
    return { calls: [{ tool: "a", args: { [name]: "x", _filter: "y" } }] };
  });
  const parameters = { properties: { $filter: text, _filter: text }, required: ["$filter"] };
  const reply = await connect(`${provider.url}/v1`).ask("Hello", [{ name: "a", parameters }]);
  expect(JSON.parse(reply.calls[0].arguments)).toEqual({ $filter: "x", _filter: "y" });
});
