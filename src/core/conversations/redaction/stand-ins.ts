import { KEY_PREFIX, passesLuhn } from "./find.ts";

export type Kind = "secret" | "email" | "phone" | "card";

/** A phone number is written with and without its country code and leading zero, so only its end identifies it. */
export function phoneEnd(digits: string): string {
  return digits.replace(/^0+/, "").slice(-9);
}

const PREFIX = new RegExp(`^(?:${KEY_PREFIX.source}|AKIA|ASIA|Bearer )`);

/** Each makes a stand-in of the value's form. It is numbered, since a hash of a short value can be reversed. */
const FORMS: Record<Kind, (value: string, count: number) => string> = {
  email: (_, count) => `person${count}@example.com`,
  // The area code stays, so that the number is still a valid one in every way of writing it.
  phone: (digits, count) => digits.slice(0, -7) + String(5_550_100 + count),
  // Conversations refer to a card by its brand and its last four digits.
  card(digits, count) {
    const start = digits.slice(0, 2) + String(count).padStart(digits.length - 7, "0");
    const options = [..."0123456789"].map((check) => start + check + digits.slice(-4));
    return options.find(passesLuhn) ?? "";
  },
  secret(value, count) {
    const prefix = PREFIX.exec(value)?.[0] ?? "";
    const rest = value.slice(prefix.length);
    const isNumber = /^\d+$/.test(rest);
    const filler = isNumber ? "9" : /^[\da-f-]+$/i.test(rest) ? "0" : /\p{Ll}/u.test(rest) ? "x" : "X";
    const masked = rest.replace(/[^\s._-]/gu, filler);
    const mark = isNumber ? `0${count}` : String(count);
    return prefix + (masked.slice(0, -mark.length) || filler) + mark;
  },
};

/** Gives a value the same stand-in every time, and never one that is itself among the values. */
export class StandIns {
  readonly #given: Record<Kind, Map<string, string>> = {
    secret: new Map(),
    email: new Map(),
    phone: new Map(),
    card: new Map(),
  };
  readonly #last: Record<Kind, number> = { secret: 0, email: 0, phone: 0, card: 0 };
  readonly #real: ReadonlySet<string>;

  constructor(real: ReadonlySet<string>) {
    this.#real = real;
  }

  of(kind: Kind, value: string): string {
    let standIn = this.#given[kind].get(value);
    while (standIn === undefined || this.#real.has(standIn)) standIn = FORMS[kind](value, ++this.#last[kind]);
    this.#given[kind].set(value, standIn);
    return standIn;
  }
}
