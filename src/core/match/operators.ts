import { toList } from "../domain/collections.ts";
import { messageOf } from "../domain/errors.ts";
import { exactNumber, isNumeric, type Numeric } from "../domain/integers.ts";
import { isRecord, parseJson, sameJson } from "../domain/json.ts";
import { eachHasItsOwn } from "./assignment.ts";
import { fitsSchema, schemaProblem } from "./schema.ts";
import { holdsPhrase, isLike, numbersIn, userRegExp } from "./text.ts";

export interface Mismatch {
  /** A JSON Pointer into the value. */
  path: string;
  expected: unknown;
  actual: unknown;
}

export interface Subject {
  /** `undefined` where a key is missing. */
  value: unknown;
  path: string;
  /** The value is a reply or a file: text that may state a number or be JSON. */
  prose?: boolean;
}

type Compare = (matcher: unknown, subject: Subject) => Mismatch | undefined;

interface Operator {
  /** A `Mismatch` says more exactly than `false` where the value differs. */
  test(operand: unknown, subject: Subject, compare: Compare): boolean | Mismatch;
  /** What is wrong with the operand, as words that follow the operator's name. */
  problem?(operand: unknown): string | undefined;
  /** The operand is a matcher, or a list of them. */
  nests?: boolean;
}

const DEFAULT_NEARNESS = 0.01;
const ROUNDING = 1e-9;

export const OPERATORS: Record<string, Operator> = {
  $oneOf: {
    nests: true,
    problem: needs(isFilledList, "a list of matchers, such as [a, b]"),
    test: (options, subject, compare) => toList(options).some((option) => !compare(option, subject)),
  },
  $allOf: {
    nests: true,
    problem: needs(isFilledList, "a list of matchers"),
    test: (parts, subject, compare) =>
      toList(parts)
        .map((part) => compare(part, subject))
        .find(Boolean) ?? true,
  },
  $not: { nests: true, test: (matcher, subject, compare) => compare(matcher, subject) !== undefined },
  $optional: {
    nests: true,
    // Models in strict mode send null for an argument that they leave out.
    test: (matcher, subject, compare) =>
      subject.value === undefined || subject.value === null || (compare(matcher, subject) ?? true),
  },
  $exists: {
    problem: needs((operand) => typeof operand === "boolean", "true or false"),
    test: (wanted, { value }) => (value !== undefined) === wanted,
  },
  $eq: { test: (literal, subject) => sameJson(literal, subject.value) || sameJson(literal, dataOf(subject)) },
  $only: {
    nests: true,
    problem: needs(isRecord, "an object of matchers"),
    test: (fields, subject, compare) => {
      const data = dataOf(subject);
      const listed = (key: string) => isRecord(fields) && Object.hasOwn(fields, key.replace(/^\$/, "$$$$"));
      return compare(fields, subject) ?? (isRecord(data) && Object.keys(data).every(listed));
    },
  },
  $like: {
    problem: needs(isWritable, "text"),
    test: (model, { value }) => isWritable(value) && isLike(String(value), String(model)),
  },
  $contains: {
    nests: true,
    problem: needs((operand) => operand !== "" && !sameJson(operand, []), "something to look for"),
    test: contains,
  },
  $regex: {
    problem: regexProblem,
    test: (source, { value }) => isWritable(value) && userRegExp(String(source)).test(String(value)),
  },
  $near: {
    problem: needs(
      nearness,
      "a number, [number, tolerance] or { value, tolerance }, with no tolerance below 0",
    ),
    test: (operand, subject) => {
      const near = nearness(operand);
      return !!near && numbersOf(subject).some((n) => distance(n, near.value) <= near.tolerance + ROUNDING);
    },
  },
  $gt: bound((value, limit) => value > limit),
  $gte: bound((value, limit) => value >= limit),
  $lt: bound((value, limit) => value < limit),
  $lte: bound((value, limit) => value <= limit),
  $length: {
    nests: true,
    problem: needs((operand) => isNumeric(operand) || isRecord(operand), "a number, or a matcher for one"),
    test: (matcher, { value, path }, compare) => {
      const items = typeof value === "string" ? [...value] : isRecord(value) ? Object.keys(value) : value;
      return Array.isArray(items) && !compare(matcher, { value: items.length, path });
    },
  },
  $unordered: {
    nests: true,
    problem: needs(Array.isArray, "a list of matchers"),
    test: (matchers, subject, compare) => {
      const items = dataOf(subject);
      const wanted = toList(matchers);
      return Array.isArray(items) && items.length === wanted.length && allAmong(wanted, items, compare);
    },
  },
  $schema: {
    problem: (schema) => {
      if (!isRecord(schema)) return "needs a JSON Schema, such as { type: string }";
      const problem = schemaProblem(schema);
      return problem && `is not a valid JSON Schema: ${problem}`;
    },
    test: (schema, subject) =>
      isRecord(schema) &&
      subject.value !== undefined &&
      fitsSchema(schema, schema.type === "string" ? subject.value : dataOf(subject)),
  },
};

/** The value; for prose that is JSON, bare or in a code fence, what it says. */
export function dataOf({ value, prose }: Subject): unknown {
  if (!prose || typeof value !== "string") return value;
  const data = parseJson(value.replace(/^```\w*\n|\n```$/g, ""));
  return data === undefined ? value : data;
}

export function numbersOf({ value, prose }: Subject): Numeric[] {
  if (typeof value === "number" || typeof value === "bigint") return [value];
  if (typeof value !== "string") return [];
  if (prose) return numbersIn(value);
  return /^\s*-?\d+(\.\d+)?\s*$/.test(value) ? [exactNumber(value)] : [];
}

function contains(wanted: unknown, { value, path, prose }: Subject, compare: Compare): boolean {
  if (typeof value === "string") {
    if (typeof wanted === "string") return value.includes(wanted);
    const holds = (part: unknown) => contains(part, { value, path, prose }, compare);
    if (Array.isArray(wanted)) return wanted.every(holds);
    if (typeof wanted === "boolean") return holds(String(wanted));
    if (!isRecord(wanted)) return !compare(wanted, { value, path, prose: true });
    const { $like, $oneOf, ...rest } = wanted;
    if ($like !== undefined && !holdsPhrase(value, String($like))) return false;
    if ($oneOf !== undefined && !toList($oneOf).some(holds)) return false;
    if (Object.keys(rest).length === 0 || !compare(rest, { value, path, prose: true })) return true;
    const data = dataOf({ value, path, prose });
    return data !== value && contains(rest, { value: data, path }, compare);
  }
  if (typeof value !== "object" || value === null) return false;
  const items: unknown[] = Object.values(value);
  if (items.some((item) => !compare(wanted, { value: item, path }))) return true;
  if (Array.isArray(wanted)) return allAmong(wanted, items, compare);
  const listsKeys = isRecord(wanted) && !Object.keys(wanted).some((key) => Object.hasOwn(OPERATORS, key));
  return listsKeys && !compare(wanted, { value, path });
}

function allAmong(matchers: unknown[], items: unknown[], compare: Compare): boolean {
  return eachHasItsOwn(matchers, items, (matcher, value) => !compare(matcher, { value, path: "" }));
}

function nearness(operand: unknown): { value: Numeric; tolerance: number } | undefined {
  const fields = isRecord(operand) ? operand : undefined;
  const { value: target, tolerance: within, ...unknownFields } = fields ?? {};
  const [value, given, ...more] = fields ? [target, within, ...Object.keys(unknownFields)] : toList(operand);
  if (!isNumeric(value) || more.length > 0) return undefined;
  const tolerance = given ?? Math.abs(Number(value)) * DEFAULT_NEARNESS;
  return isNumeric(tolerance) && tolerance >= 0 ? { value, tolerance: Number(tolerance) } : undefined;
}

/** Numbers compare by size, and text, such as ISO dates, by its characters. */
function bound(holds: <T extends Numeric | string>(value: T, limit: T) => boolean): Operator {
  return {
    problem: needs(isWritable, "a number, or text such as a date"),
    test: (limit, subject) =>
      isNumeric(limit)
        ? numbersOf(subject).some((number) => holds(number, limit))
        : typeof subject.value === "string" && holds(subject.value, String(limit)),
  };
}

function regexProblem(source: unknown): string | undefined {
  if (!isWritable(source)) return "needs a regular expression as text";
  try {
    userRegExp(String(source));
    return undefined;
  } catch (error) {
    return `cannot be read: ${messageOf(error)}`;
  }
}

function needs(isRight: (operand: unknown) => unknown, what: string): Operator["problem"] {
  return (operand) => (isRight(operand) ? undefined : `needs ${what}`);
}

function distance(a: Numeric, b: Numeric): Numeric {
  const isWhole = (number: Numeric) => typeof number === "bigint" || Number.isInteger(number);
  const difference = isWhole(a) && isWhole(b) ? BigInt(a) - BigInt(b) : Number(a) - Number(b);
  return difference < 0 ? -difference : difference;
}

function isWritable(value: unknown): value is string | Numeric {
  return typeof value === "string" || isNumeric(value);
}

function isFilledList(value: unknown): boolean {
  return Array.isArray(value) && value.length > 0;
}
