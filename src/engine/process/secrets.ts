import * as z from "zod";
import { isRecord, jsonText } from "../../core/domain/json.ts";
import { resultSchema } from "../../core/domain/result.ts";
import { trialSchema } from "../../core/domain/trial.ts";
import { CATEGORIES } from "../../core/flaws/flaw.ts";
import type { Environment } from "./children.ts";
import { credentialsIn } from "./credentials.ts";
import { endOfForm, formsOf, LEAD } from "./secret-forms.ts";

export const REDACTED = "[redacted]";

/**
 * Shorter values, and the words below, are placeholders for a key that a server does not need. Redacting them
 * would damage ordinary text.
 */
const LONG_ENOUGH = /^.{8}|^(?=.*\d)(?=.*\D).{6}/s;
const PLACEHOLDER = /^(anything|something|whatever|placeholder|required|\[?redacted\]?)$/i;

export function isPlaceholder(key: string): boolean {
  return !LONG_ENOUGH.test(key) || PLACEHOLDER.test(key);
}

let formatWords: string | undefined;

/** Whether the stored formats use this text in a key or a fixed value, such as `capability` or `false-success`. */
function isFormatWord(text: string): boolean {
  if (!/^[a-z-]+$/i.test(text)) return false;
  formatWords ??= JSON.stringify([CATEGORIES, z.toJSONSchema(resultSchema), z.toJSONSchema(trialSchema)]);
  return formatWords.includes(text);
}

function firstTwoOf(text: string, start: number): number {
  return ((text.charCodeAt(start) & 0xff) << 8) | (text.charCodeAt(start + 1) & 0xff);
}

/** The values that must not reach a log, a comment, a stored file, the judge or the simulated user. */
export class Secrets {
  readonly #values = new Set<string>();
  /** Hooks may add a secret for every trial, so forms are indexed by their start instead of joined into one pattern. */
  readonly #formsByLead = new Map<string, { form: string; secret: string }[]>();
  /** Rules out most positions in a text without making a string for each. */
  readonly #firstTwo = new Uint8Array(2 ** 16);
  readonly #names = new Set<string>();
  #nameLines = "";

  add(value: string | undefined): void {
    const secret = value?.trim() ?? "";
    if (isPlaceholder(secret) || this.#values.has(secret)) return;
    this.#values.add(secret);
    for (const form of formsOf(secret)) {
      const forms = this.#formsByLead.get(form.slice(0, LEAD)) ?? [];
      forms.push({ form, secret });
      this.#firstTwo[firstTwoOf(form, 0)] = 1;
      this.#formsByLead.set(form.slice(0, LEAD), forms);
    }
  }

  addCredentialsIn(env: Environment): void {
    for (const credential of credentialsIn(env)) this.add(credential);
  }

  /** Results identify tasks, tools and commits by these names, so a value that is part of one is not kept secret. */
  keepNames(names: Iterable<string | null | undefined>): void {
    for (const name of names) {
      if (!name || this.#names.has(name)) continue;
      this.#names.add(name);
      this.#nameLines += `${name}\n`;
    }
  }

  /** `mark` returns the replacement text for each secret that is found. */
  redact(text: string, mark: (found: string) => string = () => REDACTED): string {
    let [redacted, done] = ["", 0];
    for (const { start, end } of this.#spansIn(text)) {
      redacted += text.slice(done, start) + mark(text.slice(start, end));
      done = end;
    }
    return redacted + text.slice(done);
  }

  /** A JSON value with every string redacted, keys too. Parts that hold no secret are shared with the original. */
  redactAll<T>(value: T): T {
    return this.#values.size > 0 ? (this.#redacted(value) as T) : value;
  }

  /** In order. Secrets that overlap make one span. */
  #spansIn(text: string): { start: number; end: number }[] {
    const spans: { start: number; end: number }[] = [];
    for (let start = 0; start + LEAD <= text.length; start++) {
      if (!this.#firstTwo[firstTwoOf(text, start)]) continue;
      const forms = this.#formsByLead.get(text.slice(start, start + LEAD));
      if (!forms) continue;
      for (const { form, secret } of forms) {
        const end = endOfForm(form, text, start);
        if (end === undefined || this.#nameLines.includes(secret) || isFormatWord(secret)) continue;
        const last = spans.at(-1);
        if (last && start < last.end) last.end = Math.max(last.end, end);
        else spans.push({ start, end });
      }
    }
    return spans;
  }

  #redacted(value: unknown): unknown {
    if (!this.#holdsSecret(value)) return value;
    if (typeof value === "string") return this.redact(value);
    if (Array.isArray(value)) return value.map((item) => this.#redacted(item));
    return Object.fromEntries(
      Object.entries(value as object).map(([key, item]) => [this.redact(key), this.#redacted(item)]),
    );
  }

  #holdsSecret(value: unknown): boolean {
    if (typeof value === "string") return this.#spansIn(value).length > 0;
    if (Array.isArray(value)) return value.some((item) => this.#holdsSecret(item));
    if (!isRecord(value)) return false;
    for (const key in value) if (this.#holdsSecret(key) || this.#holdsSecret(value[key])) return true;
    return false;
  }
}

/** Whether a secret was taken out of this JSON value. */
export function wasRedacted(value: unknown): boolean {
  return jsonText(value)?.includes(REDACTED) ?? false;
}
