import { isRecord } from "./json.ts";

export type JsonSchema = Record<string, unknown>;

/** Keywords that hold values, and keywords that hold a schema under each of the author's own names. */
const DATA = /^(const|default|enum|examples?|dependentRequired)$/;
const NAMED = /^(properties|patternProperties|\$defs|definitions|dependentSchemas|dependencies)$/;

/** A copy of a schema in which `change` has been applied to every subschema, innermost first. */
export function mapSchemas(schema: JsonSchema, change: (schema: JsonSchema) => JsonSchema): JsonSchema {
  const inner = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(inner);
    return isRecord(value) ? mapSchemas(value, change) : value;
  };
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (DATA.test(keyword)) return [keyword, value];
    if (!NAMED.test(keyword) || !isRecord(value)) return [keyword, inner(value)];
    return [keyword, Object.fromEntries(Object.entries(value).map(([name, item]) => [name, inner(item)]))];
  });
  return change(Object.fromEntries(entries));
}

/**
 * Rewrites what generators put in a schema and JSON Schema does not allow: `null` for a keyword that is not set,
 * Gemini's types in capitals, and the forms of OpenAPI 3.0.
 */
export function standardSchema(schema: JsonSchema): JsonSchema {
  return mapSchemas(schema, (written) => {
    const isSet = ([keyword, value]: [string, unknown]) =>
      value !== null || /^(const|default)$/.test(keyword);
    const own = Object.fromEntries(Object.entries(written).filter(isSet));
    if (typeof own.type === "string") own.type = own.type.toLowerCase();
    if (typeof own.required === "boolean") delete own.required;
    for (const [exclusive, bound] of EXCLUSIVE_BOUNDS) {
      if (own[exclusive] === true && bound in own) own[exclusive] = own[bound];
      else if (typeof own[exclusive] === "boolean") delete own[exclusive];
    }
    if (typeof own.nullable !== "boolean" || own.type !== undefined) return own;
    const { nullable, ...rest } = own;
    return nullable ? { anyOf: [rest, { type: "null" }] } : rest;
  });
}

const EXCLUSIVE_BOUNDS = [
  ["exclusiveMinimum", "minimum"],
  ["exclusiveMaximum", "maximum"],
] as const;
