import { isRecord } from "../../core/domain/json.ts";

/** Shorter values are placeholders for keyless servers, and redacting them would damage ordinary text. */
const SHORTEST_SECRET = 8;
const PLACEHOLDER = /^(anything|something|whatever|placeholder|required)$/i;
const MARK = "[redacted]";

/** The values that must not reach a log, a comment or a stored file. */
export class Secrets {
  readonly #values = new Set<string>();
  #pattern: RegExp | undefined;

  add(value: string | undefined): void {
    const secret = value?.trim();
    if (!secret || secret.length < SHORTEST_SECRET || PLACEHOLDER.test(secret) || this.#values.has(secret))
      return;
    const encoded = [
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret),
      Buffer.from(secret).toString("base64"),
    ];
    for (const form of [secret, ...encoded]) this.#values.add(form);
    const longestFirst = [...this.#values].sort((a, b) => b.length - a.length);
    this.#pattern = new RegExp(longestFirst.map((form) => form.replace(/[^\w\s]/g, "\\$&")).join("|"), "g");
  }

  redact(text: string): string {
    return this.#pattern ? text.replace(this.#pattern, MARK) : text;
  }

  /** A copy of a JSON value with every string redacted, keys too. */
  redactAll<T>(value: T): T {
    return this.#pattern ? (this.#copy(value) as T) : value;
  }

  #copy(value: unknown): unknown {
    if (typeof value === "string") return this.redact(value);
    if (Array.isArray(value)) return value.map((item) => this.#copy(item));
    if (!isRecord(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [this.redact(key), this.#copy(item)]),
    );
  }
}
