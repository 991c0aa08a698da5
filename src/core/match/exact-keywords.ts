import type { FuncKeywordDefinition } from "ajv";
import type { DataValidateFunction } from "ajv/dist/types/index.js";
import { isNumeric, isSame, type Numeric } from "../domain/integers.ts";
import { canonicalJson, jsonText, sameJson, valueAt } from "../domain/json.ts";
import { excerpt } from "../domain/text.ts";

/** ajv knows no bigints, so it validates a rounded copy of a value that holds any. This is the original. */
export interface Unrounded {
  original?: unknown;
}

/** Says what is wrong with a value. */
type Rule<Operand, Value> = (operand: Operand, value: Value) => string | false;

function keyword<Operand, Value>(
  name: string,
  type: "number" | "array" | undefined,
  isOperand: (operand: unknown) => operand is Operand,
  rule: Rule<Operand, Value>,
): FuncKeywordDefinition & { keyword: string } {
  const compile = (operand: unknown) => {
    if (!isOperand(operand)) throw new Error(`${name} cannot be ${shown(operand)}`);
    const validate: DataValidateFunction = function (this: Unrounded, data, place) {
      // Under `propertyNames` the data is a key, which no path leads to.
      const isRounded = this.original !== undefined && typeof data !== "string";
      const message = rule(operand, isRounded ? valueAt(this.original, place?.instancePath ?? "") : data);
      if (message) validate.errors = [{ keyword: name, message, params: {} }];
      return !message;
    };
    return validate;
  };
  return { keyword: name, type, compile };
}

function bound(name: string, sign: string, holds: (value: Numeric, limit: Numeric) => boolean) {
  const rule: Rule<Numeric, Numeric> = (limit, value) => !holds(value, limit) && `must be ${sign} ${limit}`;
  return keyword(name, "number", isNumeric, rule);
}

/** Decimals are rounded to binary, so the error of a quotient grows with its size. */
function isMultiple(value: Numeric, step: Numeric): boolean {
  const isWhole = (number: Numeric) => typeof number === "bigint" || Number.isSafeInteger(number);
  if (isWhole(value) && isWhole(step) && step > 0) return BigInt(value) % BigInt(step) === 0n;
  const quotient = Number(value) / Number(step);
  const tolerance = Math.max(1e-9, 2 * Number.EPSILON * Math.abs(quotient));
  return Math.abs(quotient - Math.round(quotient)) <= tolerance;
}

const shown = (value: unknown) => excerpt(jsonText(value), 1000);
const isEqual = (a: unknown, b: unknown) => isSame(a, b) || (typeof a === "object" && sameJson(a, b));

/** The keywords that compare numbers. They replace ajv's own, and keep its wording. */
export const EXACT_KEYWORDS = [
  bound("maximum", "<=", (value, limit) => value <= limit),
  bound("minimum", ">=", (value, limit) => value >= limit),
  bound("exclusiveMaximum", "<", (value, limit) => value < limit),
  bound("exclusiveMinimum", ">", (value, limit) => value > limit),
  keyword(
    "multipleOf",
    "number",
    isNumeric,
    (step, value: Numeric) => !isMultiple(value, step) && `must be multiple of ${step}`,
  ),
  keyword(
    "const",
    undefined,
    (operand): operand is unknown => operand !== undefined,
    (wanted, value) => !isEqual(wanted, value) && `must be equal to constant: ${shown(wanted)}`,
  ),
  keyword(
    "enum",
    undefined,
    (operand): operand is unknown[] => Array.isArray(operand) && operand.length > 0,
    (options, value) =>
      !options.some((option) => isEqual(option, value)) &&
      `must be equal to one of the allowed values: ${shown(options)}`,
  ),
  keyword(
    "uniqueItems",
    "array",
    (operand) => typeof operand === "boolean",
    (wanted, items: unknown[]) =>
      wanted && new Set(items.map(canonicalJson)).size < items.length && "must NOT have duplicate items",
  ),
];
