import { Ajv, type ErrorObject, type Options, type ValidateFunction } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { unique } from "../domain/collections.ts";
import { messageOf } from "../domain/errors.ts";
import { isRecord } from "../domain/json.ts";
import { excerpt } from "../domain/text.ts";

type Schema = Record<string, unknown>;
/** A validator, or why there is none. */
type Compiled = ValidateFunction | string;
type Dialect = typeof Ajv | typeof Ajv2019 | typeof Ajv2020;

const ERRORS_SHOWN = 20;

const OPTIONS: Options = {
  allErrors: true,
  strict: false,
  logger: false,
  meta: false,
  validateSchema: false,
  ownProperties: true,
  // Without it, 0.07 is no multiple of 0.01.
  multipleOfPrecision: 9,
  // Most validators run a handful of times, so optimising their code costs more than it saves.
  code: { optimize: false, regExp: Object.assign(patternRegExp, { code: "patternRegExp" }) },
};

const byObject = new WeakMap<Schema, Compiled>();
const byText = new Map<string, Compiled>();
const shared = new Map<Dialect, Ajv>();

/** What is wrong with a value, in ajv's words. A schema that cannot be compiled accepts everything. */
export function schemaError(schema: Schema, value: unknown): string | undefined {
  const validate = compiled(schema);
  if (typeof validate === "string" || validate(value)) return undefined;
  const errors = unique((validate.errors ?? []).map(describeError));
  const more = errors.length > ERRORS_SHOWN ? `; and ${errors.length - ERRORS_SHOWN} more` : "";
  return errors.slice(0, ERRORS_SHOWN).join("; ") + more;
}

/** Why a schema cannot be compiled. */
export function schemaProblem(schema: Schema): string | undefined {
  const validate = compiled(schema);
  return typeof validate === "string" ? validate : undefined;
}

/** Unicode mode where the pattern allows it: that mode rejects escapes such as `\-`, which other languages accept. */
export function patternRegExp(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, flags);
  } catch {
    return new RegExp(source, flags.replace("u", ""));
  }
}

function describeError({ instancePath, message, params }: ErrorObject): string {
  const named: unknown =
    params.additionalProperty ?? params.unevaluatedProperty ?? params.allowedValues ?? params.allowedValue;
  const suffix = named === undefined ? "" : `: ${excerpt(JSON.stringify(named), 1000)}`;
  return `arguments${instancePath} ${message}${suffix}`;
}

function compiled(schema: Schema): Compiled {
  let result = byObject.get(schema);
  if (result === undefined) {
    const text = JSON.stringify(schema);
    result = byText.get(text) ?? compile(text);
    byText.set(text, result);
    byObject.set(schema, result);
  }
  return result;
}

function compile(text: string, revive?: typeof withoutOpenApiForms): Compiled {
  const { $schema, $async, ...schema }: Schema = JSON.parse(text, revive);
  // An instance remembers every id that it has seen, and rejects a second schema with the same one.
  const alone = /"\$(id|anchor|dynamicAnchor)":/.test(text);
  let problem = "";
  for (const dialect of dialectsOf($schema)) {
    try {
      return (alone ? createAjv(dialect) : sharedAjv(dialect)).compile(schema);
    } catch (error) {
      problem ||= messageOf(error);
    }
  }
  return revive ? problem : compile(text, withoutOpenApiForms);
}

/** Tools generated from OpenAPI 3.0 documents have forms that providers accept and ajv throws on. */
function withoutOpenApiForms(_key: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  if (value.exclusiveMinimum === true) value.exclusiveMinimum = value.minimum;
  if (value.exclusiveMaximum === true) value.exclusiveMaximum = value.maximum;
  if (value.exclusiveMinimum === false) delete value.exclusiveMinimum;
  if (value.exclusiveMaximum === false) delete value.exclusiveMaximum;
  if (typeof value.required === "boolean") delete value.required;
  if (typeof value.nullable !== "boolean" || value.type !== undefined) return value;
  const { nullable, ...rest } = value;
  return nullable ? { anyOf: [rest, { type: "null" }] } : rest;
}

/** A schema that names no dialect is 2020-12, unless only draft-07 can read it, as with `items: [...]`. */
function dialectsOf(declared: unknown): Dialect[] {
  if (typeof declared !== "string") return [Ajv2020, Ajv];
  if (/draft-0\d/.test(declared)) return [Ajv];
  return declared.includes("2019-09") ? [Ajv2019] : [Ajv2020];
}

function sharedAjv(dialect: Dialect): Ajv {
  const ajv = shared.get(dialect) ?? createAjv(dialect);
  shared.set(dialect, ajv);
  return ajv;
}

function createAjv(dialect: Dialect): Ajv {
  const ajv = new dialect(OPTIONS);
  formats.default(ajv, { keywords: false });
  // ajv throws on `id`, the name that draft-04 had for `$id`.
  return ajv.removeKeyword("id");
}
