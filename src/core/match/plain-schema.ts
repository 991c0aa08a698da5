import { isRecord } from "../domain/json.ts";

// Compiling a schema takes ajv half a millisecond, and a suite may have thousands. Most use only the keywords
// below, and most calls fit, which can be seen without compiling. Whatever is in doubt goes to ajv.

export interface PlainSchema {
  type?: string | string[];
  properties?: Record<string, PlainSchema>;
  required?: string[];
  additionalProperties?: boolean;
  items?: PlainSchema;
  enum?: unknown[];
}

const TYPES = new Map<unknown, (value: unknown) => boolean>([
  ["object", isRecord],
  ["array", Array.isArray],
  ["string", (value) => typeof value === "string"],
  ["number", Number.isFinite],
  ["integer", Number.isInteger],
  ["boolean", (value) => typeof value === "boolean"],
  ["null", (value) => value === null],
]);

const anything = () => true;
const KEYWORDS = new Map<string, (operand: unknown) => boolean>([
  [
    "type",
    (type) =>
      Array.isArray(type) ? type.length > 0 && type.every((one) => TYPES.has(one)) : TYPES.has(type),
  ],
  ["properties", (properties) => isRecord(properties) && Object.values(properties).every(isPlain)],
  ["required", (keys) => Array.isArray(keys) && keys.every((key) => typeof key === "string")],
  ["additionalProperties", (allowed) => typeof allowed === "boolean"],
  ["items", isPlain],
  ["enum", (options) => Array.isArray(options) && options.length > 0],
  ["$schema", anything],
  ["title", anything],
  ["description", anything],
  ["default", anything],
  ["examples", anything],
]);

export function isPlain(schema: unknown): schema is PlainSchema {
  return (
    isRecord(schema) && Object.entries(schema).every(([keyword, operand]) => KEYWORDS.get(keyword)?.(operand))
  );
}

export function surelyFits(schema: PlainSchema, value: unknown): boolean {
  const { type, properties = {}, required = [], items } = schema;
  if (type !== undefined && ![type].flat().some((name) => TYPES.get(name)?.(value))) return false;
  if (schema.enum && !schema.enum.includes(value)) return false;
  if (Array.isArray(value)) return !items || value.every((item) => surelyFits(items, item));
  if (!isRecord(value)) return true;
  return (
    required.every((key) => Object.hasOwn(value, key)) &&
    Object.entries(value).every(([key, item]) => {
      const property = Object.hasOwn(properties, key) ? properties[key] : undefined;
      return property ? surelyFits(property, item) : schema.additionalProperties !== false;
    })
  );
}
