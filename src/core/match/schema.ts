import { Ajv, type ErrorObject, type Options, type ValidateFunction } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { unique } from "../domain/collections.ts";
import { messageOf } from "../domain/errors.ts";
import { holdsBigint } from "../domain/integers.ts";
import { jsonText, mapLeaves } from "../domain/json.ts";
import { type JsonSchema, mapSchemas, standardSchema } from "../domain/json-schema.ts";
import { excerpt } from "../domain/text.ts";
import { EXACT_KEYWORDS, type Unrounded } from "./exact-keywords.ts";
import { pythonRegExp } from "./python-pattern.ts";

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
  passContext: true,
};

/** Validates schemas whose patterns are written in one language. */
class Validators {
  readonly #byObject = new WeakMap<JsonSchema, Compiled>();
  readonly #byText = new Map<string, Compiled>();
  readonly #shared = new Map<Dialect, Ajv>();
  readonly #options: Options;

  constructor(read: (source: string, flags: string) => RegExp, readOtherwise: typeof read) {
    const regExp = (source: string, flags: string) => {
      try {
        return read(source, flags);
      } catch {
        return readOtherwise(source, flags);
      }
    };
    // Most validators run a handful of times, so optimising their code costs more than it saves.
    this.#options = {
      ...OPTIONS,
      code: { optimize: false, regExp: Object.assign(regExp, { code: "regExp" }) },
    };
  }

  errors(schema: JsonSchema, value: unknown): string[] {
    const validate = this.compiled(schema);
    if (typeof validate === "string") return [];
    const context: Unrounded = holdsBigint(value) ? { original: value } : {};
    if (validate.call(context, context.original === undefined ? value : mapLeaves(value, rounded))) return [];
    return unique((validate.errors ?? []).map(describeError));
  }

  compiled(schema: JsonSchema): Compiled {
    let result = this.#byObject.get(schema);
    if (result === undefined) {
      const text = jsonText(schema);
      result = this.#byText.get(text) ?? this.#compile(schema, text);
      this.#byText.set(text, result);
      this.#byObject.set(schema, result);
    }
    return result;
  }

  #compile(written: JsonSchema, text: string): Compiled {
    const { $schema, $async, ...schema } = mapSchemas(standardSchema(written), withRoundedCounts);
    // An instance remembers every id that it has seen, and rejects a second schema with the same one.
    const alone = /"\$(id|anchor|dynamicAnchor)":/.test(text);
    let problem = "";
    for (const dialect of dialectsOf($schema)) {
      try {
        const ajv = (!alone && this.#shared.get(dialect)) || createAjv(dialect, this.#options);
        if (!alone) this.#shared.set(dialect, ajv);
        return ajv.compile(schema);
      } catch (error) {
        problem ||= messageOf(error);
      }
    }
    return problem;
  }
}

const javaScript = new Validators(patternRegExp, pythonRegExp);
const python = new Validators(pythonRegExp, patternRegExp);

/**
 * What is wrong with a value, in ajv's words. A schema that cannot be compiled accepts everything. A tool's schema
 * does not say which language its patterns were written for, so a value may fit them as JavaScript or Python reads them.
 */
export function schemaError(schema: JsonSchema, value: unknown): string | undefined {
  let errors = javaScript.errors(schema, value);
  if (errors.length > 0 && /"pattern(Properties)?":/.test(jsonText(schema))) {
    const others = python.errors(schema, value);
    if (others.length < errors.length) errors = others;
  }
  const more = errors.length > ERRORS_SHOWN ? `; and ${errors.length - ERRORS_SHOWN} more` : "";
  return errors.slice(0, ERRORS_SHOWN).join("; ") + more || undefined;
}

/** For a schema in a task, whose patterns are JavaScript's like those of `$regex`. */
export function fitsSchema(schema: JsonSchema, value: unknown): boolean {
  return javaScript.errors(schema, value).length === 0;
}

/** Why a schema cannot be compiled. */
export function schemaProblem(schema: JsonSchema): string | undefined {
  const validate = javaScript.compiled(schema);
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
  const named: unknown = params.additionalProperty ?? params.unevaluatedProperty;
  const suffix = named === undefined ? "" : `: ${excerpt(JSON.stringify(named), 1000)}`;
  return `arguments${instancePath} ${message}${suffix}`;
}

function rounded(value: unknown): unknown {
  return typeof value === "bigint" ? Number(value) : value;
}

/** ajv's own keywords, such as `maxLength`, take only numbers. */
function withRoundedCounts(schema: JsonSchema): JsonSchema {
  const isExact = (name: string) => EXACT_KEYWORDS.some(({ keyword }) => keyword === name);
  return Object.fromEntries(
    Object.entries(schema).map(([name, value]) => [name, isExact(name) ? value : rounded(value)]),
  );
}

/** A schema that names no dialect is 2020-12, unless only draft-07 can read it, as with `items: [...]`. */
function dialectsOf(declared: unknown): Dialect[] {
  if (typeof declared !== "string") return [Ajv2020, Ajv];
  if (/draft-0\d/.test(declared)) return [Ajv];
  return declared.includes("2019-09") ? [Ajv2019] : [Ajv2020];
}

function createAjv(dialect: Dialect, options: Options): Ajv {
  const ajv = new dialect(options);
  for (const definition of EXACT_KEYWORDS) ajv.removeKeyword(definition.keyword).addKeyword(definition);
  formats.default(ajv, { keywords: false });
  // ajv throws on `id`, the name that draft-04 had for `$id`.
  return ajv.removeKeyword("id");
}
