import { isNumeric, isSame } from "../domain/integers.ts";
import { childPointer, isRecord } from "../domain/json.ts";
import { nearest } from "../domain/text.ts";
import { dataOf, type Mismatch, numbersOf, OPERATORS, type Subject } from "./operators.ts";

export type { Mismatch };

export interface MatcherProblem {
  path: (string | number)[];
  message: string;
}

/** The first place at which a value differs from a matcher. */
export function mismatch(matcher: unknown, value: unknown): Mismatch | undefined {
  return compare(matcher, { value, path: "" });
}

/** The same for a reply or a file, which may be JSON, and in which a number matches anywhere in the text. */
export function textMismatch(matcher: unknown, text: string | undefined): Mismatch | undefined {
  return compare(matcher, { value: text?.trim(), path: "", prose: true });
}

/** What is wrong with a matcher itself. */
export function matcherProblems(matcher: unknown, path: MatcherProblem["path"] = []): MatcherProblem[] {
  if (Array.isArray(matcher))
    return matcher.flatMap((item, index) => matcherProblems(item, [...path, index]));
  if (!isRecord(matcher)) return [];
  const beside = Object.keys(matcher).find((key) => operatorOf(key));
  return Object.entries(matcher).flatMap(([key, operand]) => {
    const here = [...path, key];
    const operator = operatorOf(key);
    const problem = operator?.problem?.(operand);
    const message = operator ? problem && `${key} ${problem}.` : keyProblem(key, beside);
    if (message) return [{ path: here, message }];
    return !operator || operator.nests ? matcherProblems(operand, here) : [];
  });
}

function keyProblem(key: string, operatorBeside: string | undefined): string | undefined {
  if (/^\$(?!\$)/.test(key)) {
    const meant = nearest(key, Object.keys(OPERATORS));
    return `Unknown matcher ${key}. Did you mean ${meant}? For a key of that name, write $${key}.`;
  }
  if (operatorBeside === undefined) return undefined;
  const fix = operatorBeside === "$near" ? "Write $near: [value, tolerance]" : "Join the two with $allOf";
  return `The key "${key}" cannot be used together with ${operatorBeside}. ${fix}.`;
}

function operatorOf(key: string) {
  return Object.hasOwn(OPERATORS, key) ? OPERATORS[key] : undefined;
}

function compare(matcher: unknown, subject: Subject): Mismatch | undefined {
  const { path, value } = subject;
  const differs = { path, expected: matcher, actual: value };
  if (Array.isArray(matcher)) {
    const items = dataOf(subject);
    if (!Array.isArray(items) || items.length !== matcher.length) return differs;
    return first(matcher.keys(), (index) =>
      compare(matcher[index], { value: items[index], path: childPointer(path, index) }),
    );
  }
  if (!isRecord(matcher)) return isLiteral(matcher, subject) ? undefined : differs;

  const keys = Object.keys(matcher);
  const hasFields = keys.length === 0 || keys.some((key) => !operatorOf(key));
  const data = hasFields ? dataOf(subject) : {};
  if (!isRecord(data)) return differs;
  return first(keys, (key) => {
    const result = operatorOf(key)?.test(matcher[key], subject, compare);
    if (result === true) return undefined;
    if (result !== undefined) return result || differs;
    const field = key.startsWith("$$") ? key.slice(1) : key;
    const child = Object.hasOwn(data, field) ? data[field] : undefined;
    return compare(matcher[key], { value: child, path: childPointer(path, field) });
  });
}

function isLiteral(literal: unknown, subject: Subject): boolean {
  if (!subject.prose) return isSame(literal, subject.value);
  if (typeof literal === "string") return literal.trim() === subject.value;
  if (isNumeric(literal)) return numbersOf(subject).some((number) => isSame(number, literal));
  return literal === (dataOf(subject) ?? null);
}

function first<T>(items: Iterable<T>, find: (item: T) => Mismatch | undefined): Mismatch | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}
