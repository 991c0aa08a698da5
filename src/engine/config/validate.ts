import * as z from "zod";
import type { Problem } from "../../core/domain/errors.ts";
import { isRecord, jsonText } from "../../core/domain/json.ts";
import type { Path, PathProblem } from "../../core/domain/paths.ts";
import { excerpt, nearest } from "../../core/domain/text.ts";
import type { Document } from "./document.ts";

type Issue = z.core.$ZodIssue;
type Schema = z.core.$ZodType;

export function problemsIn(document: Document, found: readonly PathProblem[], prefix = ""): Problem[] {
  return found.map(({ path, message }) => ({
    file: document.file,
    line: document.lineOf(path),
    message: prefix + message,
  }));
}

const REPAIR_PASSES = 4;

/** Validates the document against a schema. A value of the wrong type is converted when its meaning is unambiguous. */
export function validate<S extends z.ZodType>(
  schema: S,
  document: Document,
): { value: z.output<S> } | { problems: PathProblem[] } {
  let { value } = document;
  for (let pass = 1; ; pass++) {
    const parsed = schema.safeParse(value);
    if (parsed.success) return { value: parsed.data };
    const issues = parsed.error.issues.flatMap((issue) => likeliest(issue, []));
    const before = value;
    for (const issue of issues) {
      const path = issue.path as Path;
      const repair = repairOf(issue, at(before, path), document.typedAt?.(path));
      if (repair && path.length > 0) value = replaced(value, path, repair.value);
    }
    if (value === before || pass === REPAIR_PASSES) {
      // A misspelt key is also reported as a missing one. List the misspelling first, because that is what
      // needs fixing.
      const ordered = issues.toSorted(
        (a, b) => +(b.code === "unrecognized_keys") - +(a.code === "unrecognized_keys"),
      );
      return { problems: ordered.flatMap((issue) => describe(issue, schema, before)) };
    }
  }
}

/** Replaces a union's generic error with the issues of the alternative that the user most likely meant. */
function likeliest(issue: Issue, prefix: PropertyKey[]): Issue[] {
  const path = [...prefix, ...issue.path];
  if (issue.code !== "invalid_union") return [{ ...issue, path }];
  const isWrongKind = (inner: Issue) => inner.path.length === 0 && /^invalid_(type|value)$/.test(inner.code);
  const [closest] = issue.errors
    .filter((errors) => !errors.some(isWrongKind))
    .sort((a, b) => a.length - b.length);
  return closest ? closest.flatMap((inner) => likeliest(inner, path)) : [{ ...issue, path }];
}

function alternatives(issue: Issue): Issue[] {
  return issue.code === "invalid_union" ? issue.errors.flat() : [issue];
}

const BOOLEANS: Record<string, boolean> = {
  yes: true,
  on: true,
  true: true,
  no: false,
  off: false,
  false: false,
};

function repairOf(issue: Issue, value: unknown, typed: string | undefined): { value: unknown } | undefined {
  if (value === null && issue.code !== "unrecognized_keys") return { value: undefined };
  if (typeof value === "object" || value === undefined) return undefined;
  const text = typed ?? String(value);
  const word = text.trim().toLowerCase();
  for (const wanted of alternatives(issue)) {
    if (wanted.code === "invalid_value") {
      const sense = (spelling: string) => BOOLEANS[spelling] ?? spelling;
      const meant = wanted.values.find((option) => sense(String(option)) === sense(word));
      if (meant !== undefined) return { value: meant };
    }
    if (wanted.code !== "invalid_type") continue;
    if (wanted.expected === "string") return { value: text };
    if (wanted.expected === "boolean" && Object.hasOwn(BOOLEANS, word)) return { value: BOOLEANS[word] };
    if (wanted.expected === "number" && /^\d+(\.\d{1,2})?$|^0\.\d+$/.test(word))
      return { value: Number(word) };
  }
  return undefined;
}

function at(value: unknown, path: Path): unknown {
  return path.reduce(
    (part: unknown, key) => (part instanceof Object ? Reflect.get(part, key) : undefined),
    value,
  );
}

function replaced(parent: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const child = replaced(at(parent, [key]), rest, value);
  if (Array.isArray(parent)) return parent.toSpliced(Number(key), 1, ...(child === undefined ? [] : [child]));
  const copy = { ...(isRecord(parent) ? parent : {}), [key]: child };
  if (child === undefined) delete copy[key];
  return copy;
}

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping of keys to values",
  record: "a mapping of keys to values",
};

function describe(issue: Issue, schema: Schema, root: unknown): PathProblem[] {
  const path = issue.path as Path;
  const name =
    path.length > 0
      ? `\`${path
          .map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`))
          .join("")
          .replace(/^\./, "")}\``
      : "";
  if (issue.code === "unrecognized_keys") {
    const valid = keysAt(schema, path);
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: `Unknown key \`${key}\`${name && ` in ${name}`}. The nearest valid key is \`${nearest(key, valid)}\`; all are ${valid.join(", ")}.`,
    }));
  }
  const value = at(root, path);
  const subject = name || "This";
  if (value === undefined) return [{ path, message: `${subject} is missing. Add it.` }];
  if (issue.code === "invalid_key")
    return [{ path, message: `The key \`${path.at(-1)}\` ${issue.issues[0]?.message}.` }];
  return [{ path, message: `${subject} ${requirement(issue, value)}.` }];
}

function requirement(issue: Issue, value: unknown): string {
  const shown = excerpt(jsonText(value), 60);
  if (issue.code === "too_small" && issue.origin !== "number") return "must not be empty";
  if (issue.code === "too_small")
    return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}, not ${shown}`;
  if (issue.message.startsWith("must ")) return issue.message;
  if (issue.code === "too_big") return `must be at most ${issue.maximum}, not ${shown}`;
  const wanted = alternatives(issue).flatMap((inner) => {
    if (inner.code === "invalid_value") return inner.values.map((option) => `\`${String(option)}\``);
    return inner.code === "invalid_type" ? [KINDS[inner.expected] ?? inner.expected] : [];
  });
  return wanted.length > 0
    ? `must be ${[...new Set(wanted)].join(" or ")}, not ${shown}`
    : `is invalid: ${issue.message}`;
}

function keysAt(schema: Schema, path: Path): string[] {
  const [key, ...rest] = path;
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    return keysAt(schema.unwrap(), path);
  }
  if (key === undefined) return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
  if (schema instanceof z.ZodObject) return schema.shape[key] ? keysAt(schema.shape[key], rest) : [];
  if (schema instanceof z.ZodArray) return keysAt(schema.element, rest);
  return schema instanceof z.ZodRecord ? keysAt(schema.valueType, rest) : [];
}
