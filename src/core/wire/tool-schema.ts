import { unique } from "../domain/collections.ts";
import { canonicalJson, isRecord, jsonText, valueAt } from "../domain/json.ts";
import { type JsonSchema, mapSchemas, standardSchema } from "../domain/json-schema.ts";
import { fieldsOf, listOf, stringOf, without } from "./fields.ts";

/** What OpenAI and Anthropic reject at the top of a tool's schema. */
const NOT_AT_TOP = ["anyOf", "oneOf", "allOf", "enum", "const", "not"];
/** References to the places that adapting a schema moves or removes. */
const UNSTABLE_REFERENCE = /^#\/(anyOf|oneOf|allOf|not)\b|^#.*\/(items\/\d|additionalItems)/;
/** What Python's `re`, with which OpenAI compiles patterns, cannot read. Vertex AI rejects `\p{L}` too. */
const NOT_PYTHON = /\\[pP]\{|\\u\{|\(\?<\w/;

const adapted = new WeakMap<JsonSchema, JsonSchema>();

/**
 * A tool's schema in a form that model APIs accept: a plain object with `properties` at the top, and arrays as
 * JSON Schema 2020-12 writes them, with `items`. Calls are still validated against the schema as it was written.
 */
export function acceptedSchema(schema: JsonSchema = {}): JsonSchema {
  const result = adapted.get(schema) ?? adapt(schema);
  adapted.set(schema, result);
  return result;
}

function adapt(written: JsonSchema): JsonSchema {
  const root = mapSchemas(withStableReferences(standardSchema(written)), (part) =>
    withItems(withPlainPatterns(part)),
  );
  const top = resolved(root, root);
  const { properties, required } = fieldsIn(root, root, []);
  const plain = {
    ...without(top, NOT_AT_TOP),
    type: "object",
    properties,
    ...(required.length > 0 && { required }),
  };
  const rules = Object.entries(top).filter(([keyword]) => NOT_AT_TOP.includes(keyword));
  if (rules.length === 0) return plain;
  // The model is held to these rules, so it has to be told them.
  const note = `The arguments must also fit this JSON Schema: ${jsonText(Object.fromEntries(rules))}`;
  return withNote(plain, note);
}

function withNote(schema: JsonSchema, note: string): JsonSchema {
  return { ...schema, description: `${stringOf(schema.description)}\n${note}`.trim() };
}

/** Moves each pattern that an API may fail to compile into the description. */
function withPlainPatterns(schema: JsonSchema): JsonSchema {
  const plain = NOT_PYTHON.test(stringOf(schema.pattern))
    ? withNote(without(schema, ["pattern"]), `Must match the pattern ${schema.pattern}`)
    : schema;
  if (!Object.keys(fieldsOf(schema.patternProperties)).some((key) => NOT_PYTHON.test(key))) return plain;
  const note = `Its keys follow these patternProperties: ${jsonText(schema.patternProperties)}`;
  return withNote(without(plain, ["patternProperties", "additionalProperties"]), note);
}

function withItems(schema: JsonSchema): JsonSchema {
  const { items, additionalItems } = schema;
  if (!Array.isArray(items))
    return [schema.type].flat().includes("array") && items === undefined ? { ...schema, items: {} } : schema;
  return {
    ...without(schema, ["additionalItems"]),
    ...(items.length > 0 && { prefixItems: items }),
    items: isRecord(additionalItems) ? additionalItems : {},
    ...(additionalItems === false && { maxItems: schema.maxItems ?? items.length }),
  };
}

/** Copies the target of each unstable reference into `$defs`, and points the reference there. */
function withStableReferences(root: JsonSchema): JsonSchema {
  const moved: string[] = [];
  const repointed = mapSchemas(root, (part) => {
    const reference = stringOf(part.$ref);
    if (!UNSTABLE_REFERENCE.test(reference)) return part;
    if (!moved.includes(reference)) moved.push(reference);
    return { ...part, $ref: `#/$defs/moved${moved.indexOf(reference)}` };
  });
  if (moved.length === 0) return root;
  const copies = moved.map((reference, index) => [`moved${index}`, targetOf(reference, repointed) ?? {}]);
  return { ...repointed, $defs: { ...fieldsOf(repointed.$defs), ...Object.fromEntries(copies) } };
}

function targetOf(reference: string, root: JsonSchema): unknown {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  try {
    return valueAt(root, decodeURIComponent(reference.slice(1)));
  } catch {
    return valueAt(root, reference.slice(1));
  }
}

/** A schema with its own `$ref` replaced by what that points to. */
function resolved(schema: JsonSchema, root: JsonSchema, seen: unknown[] = []): JsonSchema {
  const { $ref, ...own } = schema;
  const target = targetOf(stringOf($ref), root);
  if (!isRecord(target) || seen.includes(target)) return own;
  return { ...resolved(target, root, [...seen, target]), ...own };
}

interface ObjectFields {
  properties: JsonSchema;
  required: unknown[];
}

/** Every property that any branch of a schema allows, and those that all its alternatives require. */
function fieldsIn(schema: JsonSchema, root: JsonSchema, outer: JsonSchema[]): ObjectFields {
  if (outer.includes(schema)) return { properties: {}, required: [] };
  const of = (branches: unknown) => listOf(branches).map((part) => fieldsIn(part, root, [...outer, schema]));
  const parts = [
    {
      properties: fieldsOf(schema.properties),
      required: Array.isArray(schema.required) ? schema.required : [],
    },
    ...of([targetOf(stringOf(schema.$ref), root)]),
    ...of(schema.allOf),
    ...[of(schema.anyOf), of(schema.oneOf)].map((options) => ({
      properties: joined(options, "anyOf"),
      required: (options[0]?.required ?? []).filter((name) =>
        options.every((it) => it.required.includes(name)),
      ),
    })),
  ];
  return { properties: joined(parts, "allOf"), required: unique(parts.flatMap((part) => part.required)) };
}

function joined(parts: ObjectFields[], keyword: "anyOf" | "allOf"): JsonSchema {
  const names = unique(parts.flatMap((part) => Object.keys(part.properties)));
  const entries = names.map((name) => {
    const all = parts.flatMap(({ properties }) =>
      Object.hasOwn(properties, name) ? [properties[name]] : [],
    );
    const distinct = [...new Map(all.map((schema) => [canonicalJson(schema), schema])).values()];
    return [name, distinct.length === 1 ? distinct[0] : { [keyword]: distinct }];
  });
  return Object.fromEntries(entries);
}
