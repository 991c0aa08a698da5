import { toList } from "../domain/collections.ts";
import { isRecord } from "../domain/json.ts";
import { mismatch } from "../match/match.ts";

/** `undefined` if the answer depends on an argument that was not given. */
type Truth = boolean | undefined;

/**
 * Whether a call's arguments are those that a policy forbids. Like NULL in SQL, a missing argument is neither equal
 * nor unequal to anything. Only `$exists` and `$optional` can test for its absence.
 */
export function areForbidden(matcher: unknown, args: unknown): boolean {
  return isRecord(args) && holds(matcher, args) === true;
}

function holds(matcher: unknown, value: unknown): Truth {
  if (Array.isArray(matcher) && Array.isArray(value) && matcher.length === value.length) {
    return all(matcher.map((item, index) => holds(item, value[index])));
  }
  if (!isRecord(matcher) || Object.keys(matcher).length === 0) return compares(matcher, value);
  return all(Object.entries(matcher).map(([key, operand]) => entryHolds(key, operand, value)));
}

function entryHolds(key: string, operand: unknown, value: unknown): Truth {
  const entry = { [key]: operand };
  if (key === "$exists") return !mismatch(entry, value);
  if (key === "$optional") return isMissing(value) || holds(operand, value);
  if (key === "$not") return not(holds(operand, value));
  if (key === "$allOf") return all(toList(operand).map((part) => holds(part, value)));
  if (key === "$oneOf") return any(toList(operand).map((option) => holds(option, value)));
  if (key === "$only") return all([holds(operand, value), compares(entry, value)]);
  if (key === "$contains" && isRecord(operand) && Array.isArray(value)) {
    return any(value.map((item) => holds(operand, item)));
  }
  if (/^\$(?!\$)/.test(key) || !isRecord(value)) return compares(entry, value);
  const field = key.replace(/^\$/, "");
  return holds(operand, Object.hasOwn(value, field) ? value[field] : undefined);
}

function compares(matcher: unknown, value: unknown): Truth {
  if (!mismatch(matcher, value)) return true;
  return isMissing(value) ? undefined : false;
}

/** Models in strict mode send null for an argument that they leave out. */
function isMissing(value: unknown): boolean {
  return value === undefined || value === null;
}

function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

function all(truths: Truth[]): Truth {
  if (truths.includes(false)) return false;
  return truths.includes(undefined) ? undefined : true;
}

function any(truths: Truth[]): Truth {
  return not(all(truths.map(not)));
}
