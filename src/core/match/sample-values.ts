// Example values that fit a JSON Schema.
import { isRecord } from "../domain/json.ts";

export function requiredOf(schema: unknown): string[] {
  return isRecord(schema) && Array.isArray(schema.required) ? schema.required.map(String) : [];
}

export function sampleObject(schema: unknown): Record<string, unknown> {
  const properties = isRecord(schema) && isRecord(schema.properties) ? schema.properties : {};
  return Object.fromEntries(requiredOf(schema).map((key) => [key, sample(key, properties[key])]));
}

const SAMPLE_TEXTS: [RegExp, string][] = [
  [/e-?mail|^to /i, "ada@example.com"],
  [/date-time/i, "2030-01-15T10:00:00Z"],
  [/date/i, "2030-01-15"],
  [/ur[il]/i, "https://example.com"],
  [/path|file/i, "notes.txt"],
  [/city|location/i, "Lisbon"],
  [/(^|_)id |Id /, "A-1001"],
];

function sample(key: string, schema: unknown): unknown {
  const {
    examples,
    enum: choices,
    anyOf,
    type,
    format = "",
    minimum,
    items,
    ...rest
  } = isRecord(schema) ? schema : {};
  const given =
    rest.const ?? [examples, rest.default, choices].flat().find((it) => it !== undefined && it !== null);
  if (given !== undefined) return given;
  if (Array.isArray(anyOf)) return sample(key, anyOf[0]);
  switch ([type].flat()[0]) {
    case "integer":
    case "number":
      return typeof minimum === "number" ? Math.max(1, minimum) : 1;
    case "boolean":
      return true;
    case "array":
      return [sample(key, items)];
    case "object":
      return sampleObject(schema);
    default:
      return SAMPLE_TEXTS.find(([pattern]) => pattern.test(`${key} ${format}`))?.[1] ?? "example";
  }
}
