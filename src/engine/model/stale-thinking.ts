import { type Fields, listOf } from "../../core/wire/fields.ts";
import type { WireFormat } from "../../core/wire/format.ts";
import { RequestRejected } from "./errors.ts";

/**
 * Claude binds each thinking block to the instructions, the tools and the messages before it, which stubs and faults can
 * change. Blocks are dropped only once the API has rejected them, since models that do not bind them need them back.
 */
export class StaleThinking {
  /** These stay out of all later requests, because newer thinking is bound to a conversation without them. */
  readonly #dropped = new Set<unknown>();

  /** Sends the request, and sends it again without its thinking if that is rejected. */
  async ask<T>(format: WireFormat, request: Fields, send: (request: Fields) => Promise<T>): Promise<T> {
    try {
      return await send(this.#withoutDropped(format, request));
    } catch (error) {
      if (!(error instanceof RequestRejected && error.needs === "no-stale-thinking")) throw error;
      const known = this.#dropped.size;
      for (const part of format.itemsOf(request).flatMap((item) => listOf(item[format.partsField]))) {
        const signature = format.thinkingSignature?.(part);
        if (signature) this.#dropped.add(signature);
      }
      if (this.#dropped.size === known) throw error;
      return send(this.#withoutDropped(format, request));
    }
  }

  #withoutDropped(format: WireFormat, request: Fields): Fields {
    if (this.#dropped.size === 0) return request;
    const items = format.itemsOf(request).flatMap((item) => {
      const parts = listOf(item[format.partsField]);
      const kept = parts.filter((part) => !this.#dropped.has(format.thinkingSignature?.(part)));
      if (kept.length === parts.length) return [item];
      return kept.length > 0 ? [{ ...item, [format.partsField]: kept }] : [];
    });
    return format.withItems(request, items);
  }
}
