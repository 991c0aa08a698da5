import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { jsonText } from "../../../core/domain/json.ts";
import type { Fields } from "../../../core/wire/fields.ts";
import type { EventKind, StreamEvent, WireFormat } from "../../../core/wire/format.ts";
import { type HttpResponse, withoutKey } from "../../model/attempt.ts";
import type { Framing } from "../../model/framing.ts";
import { endToEnd } from "../../model/transport.ts";
import { TrialInterrupted } from "./interrupted.ts";

/** An error of the gateway's own, in a shape that the clients of every API read and do not retry. */
export function refuse(response: ServerResponse, status: number, message: string): void {
  if (response.writableEnded) return;
  if (response.headersSent) return void response.destroy();
  const error = { type: "invalid_request_error", code: status, message: `passgate: ${message}` };
  response.writeHead(status, { "content-type": "application/json", "x-should-retry": "false" });
  response.end(JSON.stringify({ type: "error", error, message: error.message }));
}

/**
 * Carries one reply to the agent. A stream's text goes through as it comes. Its calls wait for the end of the
 * reply, since some clients run a tool the moment that its arguments are complete.
 */
export class Relay {
  /** While this is true, nothing is forwarded until the reply is complete. */
  holding = false;
  /** The gateway asked for the usage, and the agent may not expect it. */
  dropsUsage = false;

  readonly #response: ServerResponse;
  readonly #key: string;
  readonly #framing: Framing;
  #waiting: StreamEvent[] = [];
  #blocked = false;

  constructor(response: ServerResponse, key: string, framing: Framing) {
    this.#framing = framing;
    this.#response = response;
    this.#key = key;
  }

  /** Whether the agent has received part of the reply, after which no other reply can replace it. */
  get begun(): boolean {
    return this.#response.headersSent;
  }

  readonly onEvent = (event: StreamEvent, kind: EventKind, headers: IncomingHttpHeaders): void => {
    if (kind === "usage" && this.dropsUsage) return;
    this.#waiting.push(event);
    this.#blocked ||= kind === "call" || kind === "end";
    if (this.holding || this.#blocked || this.#response.writableEnded) return;
    if (!this.begun && kind !== "text") return;
    if (!this.begun) this.#response.writeHead(200, endToEnd(headers));
    this.#response.write(this.#takeWaiting());
  };

  /** The provider failed, and is about to be asked again. */
  restart(detail: string): void {
    if (this.begun) throw new TrialInterrupted(detail);
    this.forget();
  }

  /** Discards the buffered events before another reply starts. */
  forget(): void {
    this.#waiting = [];
    this.#blocked = false;
  }

  /** Ends with the provider's response as it came. */
  pass({ status, headers, text, streamed }: HttpResponse): void {
    if (!this.begun) this.#response.writeHead(status, endToEnd(headers));
    this.#response.end(streamed ? this.#takeWaiting() : withoutKey(text, this.#key));
  }

  /** Ends with another reply in place of the provider's. */
  replace(original: HttpResponse, format: WireFormat, reply: Fields, request: Fields): void {
    if (original.streamed) this.#waiting = format.streamOf(reply, request);
    this.pass({ ...original, text: jsonText(reply) });
  }

  #takeWaiting(): Buffer {
    const events = this.#waiting
      .splice(0)
      .map(({ event, data }) => ({ event, data: withoutKey(data, this.#key) }));
    return Buffer.concat(events.map(this.#framing.write));
  }
}
