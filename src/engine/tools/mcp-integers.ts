// The MCP SDK parses and writes JSON itself, and would round large integers. Inside it they travel as marked strings.

import { randomUUID } from "node:crypto";
import { exactNumber, mayHoldLargeInteger } from "../../core/domain/integers.ts";
import { mapLeaves } from "../../core/domain/json.ts";

const MARK = `integer-${randomUUID()}:`;
const MARKED = new RegExp(`"${MARK}(-?\\d+)"|${MARK}`, "g");
/** A field of a server-sent event other than its data, a JSON string, or a number. */
const TOKEN = /^(?:id|event|retry)?:.*|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|-?\d[\d.eE+-]*/gm;

export function marked<T>(value: T): T {
  return mapLeaves(value, (leaf) => (typeof leaf === "bigint" ? `${MARK}${leaf}` : leaf));
}

export function unmarked<T>(value: T): T {
  return mapLeaves(value, (leaf) =>
    typeof leaf === "string" && leaf.startsWith(MARK) ? BigInt(leaf.slice(MARK.length)) : leaf,
  );
}

/** What the SDK wrote, as the server is to get it. */
export function unmarkedText(text: string): string {
  return text.replace(MARKED, "$1");
}

/** Marks the large integers in a server's output. It works on whole lines, since no JSON token spans two. */
export class IntegerMarker {
  readonly #decoder = new TextDecoder();
  #pending = "";

  /** The length of the line that has not ended yet. */
  get waiting(): number {
    return this.#pending.length;
  }

  push(chunk: Uint8Array): string {
    const text = this.#decoder.decode(chunk, { stream: true });
    const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    this.#pending += text.slice(0, end);
    const lines = end > 0 ? this.flush() : "";
    this.#pending += text.slice(end);
    return lines;
  }

  flush(): string {
    const text = this.#pending;
    this.#pending = "";
    if (!mayHoldLargeInteger(text)) return text;
    return text.replace(TOKEN, (token) => {
      const number = exactNumber(token);
      return typeof number === "bigint" ? `"${MARK}${number}"` : token;
    });
  }
}
