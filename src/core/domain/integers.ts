// A JavaScript number rounds integers beyond 2^53, such as 64-bit ids. In a JSON value, passgate holds them as bigints.

import { visit } from "jsonc-parser";

export type Numeric = number | bigint;

export function isNumeric(value: unknown): value is Numeric {
  return typeof value === "bigint" || Number.isFinite(value);
}

/** The number that a text spells, as a bigint if it is an integer that a number could round. */
export function exactNumber(text: string): Numeric {
  const number = Number(text);
  const digits = isLarge(number) && /^\s*([-+]?\d+)(\.0*)?\s*$/.exec(text)?.[1];
  return digits ? BigInt(digits) : number;
}

export function isLarge(value: unknown): value is number {
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

/** Like `===`, except that a number such as 1e18 equals the bigint that it stands for. */
export function isSame(a: unknown, b: unknown): boolean {
  if (typeof a === typeof b || !isNumeric(a) || !isNumeric(b)) return a === b;
  return (a <= b && a >= b) || String(a) === String(b);
}

/** 2^53 has 16 digits. Spelt out, the pattern lets the engine skip ahead, which `\d{16}` does not. */
const SIXTEEN_DIGITS = new RegExp("\\d".repeat(16));

/** A quick test, which nearly every JSON text fails. */
export function mayHoldLargeInteger(text: string): boolean {
  return SIXTEEN_DIGITS.test(text) && /(?<![\w."])\d{16}/.test(text);
}

/** Puts back the digits that were lost when `value` was parsed from `text`. It changes `value` in place. */
export function withExactIntegers(value: unknown, text: string): unknown {
  if (!mayHoldLargeInteger(text)) return value;
  const root = { value };
  visit(text, {
    onLiteralValue(literal, offset, length, _line, _column, pathOf) {
      if (!isLarge(literal)) return;
      const path = ["value", ...pathOf()];
      const key = path.pop() ?? "";
      const parent = path.reduce(ownValue, root as unknown);
      // Of two members with one key, only the last is in the value.
      if (Number(ownValue(parent, key)) !== literal) return;
      Reflect.set(parent as object, key, exactNumber(text.slice(offset, offset + length)));
    },
  });
  return root.value;
}

export function ownValue(parent: unknown, key: string | number): unknown {
  return typeof parent === "object" && parent !== null && Object.hasOwn(parent, key)
    ? Reflect.get(parent, key)
    : undefined;
}

export function holdsBigint(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value === "bigint";
  return Object.values(value).some(holdsBigint);
}

export type Replacer = (key: string, value: unknown) => unknown;

/** Writes each bigint as a marked string, and then removes the mark and the quotes. Node 20 has no `JSON.rawJSON`. */
export function textWithBigints(value: unknown, indent?: number, replace?: Replacer): string {
  const write = (mark: string) =>
    JSON.stringify(
      value,
      function (this: Record<string, unknown>, key, item: unknown) {
        // `item` has been through any `toJSON` that users' code gave to bigints.
        if (typeof this[key] === "bigint") return `${mark}${this[key]}`;
        return replace ? replace(key, item) : item;
      },
      indent,
    );
  const unmarked: string | undefined = write("");
  let mark = "bigint:";
  while (unmarked?.includes(mark)) mark += ":".repeat(mark.length);
  return unmarked && write(mark).replace(new RegExp(`"${mark}(-?\\d+)"`, "g"), "$1");
}
