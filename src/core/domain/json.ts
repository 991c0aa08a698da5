import { isSame, ownValue, type Replacer, textWithBigints, withExactIntegers } from "./integers.ts";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Holds the text of each such value once it has been asked for. */
const constants = new WeakMap<object, string | undefined>();

/** Promises that nothing will change this value, so that a state which many tasks share is serialised only once. */
export function neverChanging<T>(value: T): T {
  if (typeof value === "object" && value !== null && !constants.has(value)) constants.set(value, undefined);
  return value;
}

/** JSON with sorted keys, so that equal values give equal text. Stored hashes rest on this exact text. */
export function canonicalJson(value: unknown): string {
  return canonicalText(value) ?? "undefined";
}

function canonicalText(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null)
    return typeof value === "bigint" ? String(value) : JSON.stringify(value);
  if ("toJSON" in value && typeof value.toJSON === "function") return canonicalText(value.toJSON());
  const text = constants.get(value) ?? (Array.isArray(value) ? listText(value) : recordText(value));
  if (constants.has(value)) constants.set(value, text);
  return text;
}

function listText(list: unknown[]): string {
  return `[${Array.from(list, (item) => canonicalText(item) ?? "null").join(",")}]`;
}

function recordText(record: object): string {
  // Going through an object puts the keys that are whole numbers first, in numeric order.
  const sorted = Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
  const members = Object.entries(sorted).flatMap(([key, item]) => {
    const text = canonicalText(item);
    return text === undefined ? [] : `${JSON.stringify(key)}:${text}`;
  });
  return `{${members.join(",")}}`;
}

export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || canonicalJson(a) === canonicalJson(b);
}

/** `undefined` when the text is not JSON. Integers beyond 2^53 become bigints, so write the value with `jsonText`. */
export function parseJson(text: string): unknown {
  // Most text that is not JSON shows it at once, and an exception is slow.
  if (!/^\s*(?:[-\d"{[]|true|false|null)/.test(text)) return undefined;
  try {
    return withExactIntegers(JSON.parse(text), text);
  } catch {
    return undefined;
  }
}

/** `JSON.stringify` for a value that may hold bigints. */
export function jsonText(value: unknown, indent?: number, replace?: Replacer): string {
  try {
    if (!("toJSON" in BigInt.prototype)) return JSON.stringify(value, replace, indent);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
  return textWithBigints(value, indent, replace);
}

/** A copy of a JSON value in which `change` has been applied to everything but lists and objects. */
export function mapLeaves<T>(value: T, change: (leaf: unknown, key: string) => unknown, key = ""): T {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change)) as T;
  if (!isRecord(value)) return change(value, key) as T;
  const members = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(members.map(([name, item]) => [name, mapLeaves(item, change, name)])) as T;
}

export function childPointer(pointer: string, key: string | number): string {
  return `${pointer}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function pointerKeys(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function valueAt(root: unknown, pointer: string): unknown {
  return pointerKeys(pointer).reduce(ownValue, root);
}

export interface JsonChange {
  path: string;
  before?: unknown;
  after?: unknown;
}

/** The deepest JSON Pointers at which two values differ. */
export function jsonChanges(before: unknown, after: unknown, path = ""): JsonChange[] {
  if (isSame(before, after)) return [];
  if ((isRecord(before) && isRecord(after)) || (Array.isArray(before) && Array.isArray(after))) {
    const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
    return [...keys].flatMap((key) =>
      jsonChanges(ownValue(before, key), ownValue(after, key), childPointer(path, key)),
    );
  }
  return [{ path, before, after }];
}

/** The inverse of `jsonChanges`; `before` is left as it is. */
export function applyChanges(before: unknown, changes: readonly JsonChange[] = []): unknown {
  return changes.reduce((value, { path, after }) => withValue(value, pointerKeys(path), after), before);
}

function withValue(parent: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const child = withValue(ownValue(parent, key), rest, value);
  if (Array.isArray(parent)) {
    return child === undefined ? parent.slice(0, Number(key)) : parent.toSpliced(Number(key), 1, child);
  }
  const entries = Object.entries({ ...(isRecord(parent) ? parent : {}), [key]: child });
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

export function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => nestsDeeperThan(item, depth - 1));
}

/** Everything in a JSON value but its lists and objects. */
export function leavesOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [value];
}
