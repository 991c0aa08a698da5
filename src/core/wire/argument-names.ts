import { isRecord, jsonText, nestsDeeperThan, parseJson } from "../domain/json.ts";
import type { JsonSchema } from "../domain/json-schema.ts";
import { LIMITS } from "../domain/limits.ts";
import { type Fields, fieldsOf } from "./fields.ts";
import { ToolNames } from "./tool-names.ts";
import { acceptedSchema } from "./tool-schema.ts";

/** Claude rejects a request in which any tool has an argument with another name, such as `$filter` or `ids[]`. */
const ACCEPTED = /^[\w.-]{1,64}$/;

function namesIn(schema: JsonSchema | undefined): ToolNames | undefined {
  const own = Object.keys(fieldsOf(acceptedSchema(schema).properties));
  if (own.every((name) => ACCEPTED.test(name))) return undefined;
  const names = new ToolNames();
  names.add(own);
  return names;
}

function withKeys(fields: Fields, rename: (key: string) => string): Fields {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [rename(key), value]));
}

/** A tool's schema with its arguments under names that every API accepts. */
export function withSentNames(schema: JsonSchema | undefined): JsonSchema | undefined {
  const names = namesIn(schema);
  if (!names) return schema;
  const { properties, required, ...rest } = acceptedSchema(schema);
  return {
    ...rest,
    properties: withKeys(fieldsOf(properties), (name) => names.sent(name)),
    ...(Array.isArray(required) && { required: required.map((name) => names.sent(name)) }),
  };
}

/** The arguments of a call to such a tool, under their real names. */
export function withRealNames(schema: JsonSchema | undefined, args: string): string {
  const names = namesIn(schema);
  const given = names && parseJson(args);
  if (!names || !isRecord(given) || nestsDeeperThan(given, LIMITS.nesting)) return args;
  return jsonText(withKeys(given, (name) => names.real(name)));
}
