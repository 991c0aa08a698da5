import type { ClientRequest, IncomingHttpHeaders, IncomingMessage } from "node:http";
import { messageOf } from "../../core/domain/errors.ts";
import type { ModelReply } from "../../core/domain/exchange.ts";
import { isRecord, jsonText, parseJson } from "../../core/domain/json.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import { failureOf, type RequestFailure } from "../../core/wire/failure.ts";
import { type Fields, fieldsOf } from "../../core/wire/fields.ts";
import type { EventKind, StreamEvent, WireFormat } from "../../core/wire/format.ts";
import { isPlaceholder, REDACTED } from "../process/secrets.ts";
import { type Framing, serverSentEvents } from "./framing.ts";
import { decoded, type HttpRequest, type Transport } from "./transport.ts";

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  /** For a stream, this is the body assembled from its events. */
  text: string;
  streamed: boolean;
}

export interface Answer {
  response: HttpResponse;
  body: Fields;
  reply: ModelReply;
}

export type AttemptResult =
  Answer | { failure: RequestFailure; response?: HttpResponse } | { oversized: true };

export type EventListener = (event: StreamEvent, kind: EventKind, headers: IncomingHttpHeaders) => void;

/** A stream repeats its envelope with every few characters of the reply. */
const STREAM_BYTES = 8 * LIMITS.modelReplyBytes;

/** One attempt at a model request. The `outcome` promise never rejects. */
export class RequestAttempt {
  readonly startedAt = performance.now();
  /** When the last event of a stream came. Padding and pings do not count: some servers send them while they stall. */
  heardAt: number | undefined;
  /** A connection was made, and the request has gone out on it. */
  sent = false;
  readonly outcome: Promise<AttemptResult>;

  readonly #format: WireFormat;
  readonly #framing: Framing;
  readonly #body: HttpRequest["body"];
  readonly #key: string;
  readonly #onEvent: EventListener | undefined;
  #request: ClientRequest | undefined;
  #finish!: (outcome: AttemptResult) => void;

  constructor(
    transport: Transport,
    request: HttpRequest & { framing?: Framing },
    format: WireFormat,
    key: string,
    onEvent?: EventListener,
  ) {
    this.#format = format;
    this.#framing = request.framing ?? serverSentEvents;
    this.#body = request.body;
    this.#key = key;
    this.#onEvent = onEvent;
    this.outcome = new Promise((resolve) => {
      this.#finish = resolve;
    });
    this.#request = transport
      .open(request)
      .on("error", (error) => this.abandon(networkTrouble(error)))
      .on("finish", () => {
        this.sent = true;
      })
      .on("response", (response) => this.#read(response));
  }

  abandon(detail: string): void {
    this.#finish({ failure: { kind: "transient", detail } });
    this.#request?.destroy();
  }

  #read(message: IncomingMessage): void {
    const { statusCode: status = 0, headers } = message;
    const streamed = status < 300 && (headers["content-type"] ?? "").includes(this.#framing.contentType);
    const reader = streamed ? this.#streamReader(headers) : textReader();
    let size = 0;
    const end = (trouble: string | undefined) => {
      // The connection may already serve another request.
      this.#request = undefined;
      const text = reader.text();
      if (text !== undefined && (streamed || !trouble))
        this.#finish(this.#judge({ status, headers, text, streamed }));
      else this.abandon(trouble ?? "the stream was cut short");
    };
    decoded(message)
      .on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > (streamed ? STREAM_BYTES : LIMITS.modelReplyBytes)) {
          this.#finish({ oversized: true });
          return void this.#request?.destroy();
        }
        try {
          reader.feed(chunk);
        } catch (error) {
          this.abandon(`the stream was damaged (${messageOf(error)})`);
        }
      })
      .on("error", () => end("the reply was cut short"))
      .on("end", () => end(undefined));
  }

  #streamReader(headers: IncomingHttpHeaders): Reader {
    const assembly = this.#format.assemble();
    const onEvent = (event: StreamEvent) => {
      if (event.event !== "ping" && event.event !== "keepalive") this.heardAt = performance.now();
      const kind = assembly.add(event);
      this.#onEvent?.(event, kind, headers);
    };
    const { feed, end } = this.#framing.reader(onEvent);
    return {
      feed,
      text() {
        end();
        const body = assembly.body();
        return body && jsonText(body);
      },
    };
  }

  #judge(response: HttpResponse): AttemptResult {
    const body = response.status < 300 ? parseJson(response.text) : undefined;
    const reply = isRecord(body) ? this.#format.readReply(body) : undefined;
    if (isRecord(body) && reply) return { response, body, reply };
    const text = withoutKey(response.text, this.#key);
    const failure = failureOf(response.status, text, {
      waitMs: waitAskedIn(response.headers),
      earlierCalls: () =>
        this.#format.itemsOf(fieldsOf(parseJson(this.#body.toString()))).flatMap(this.#format.callsIn),
    });
    return { failure, response: { ...response, text } };
  }
}

interface Reader {
  feed(chunk: Buffer): void;
  text(): string | undefined;
}

function textReader(): Reader {
  const chunks: Buffer[] = [];
  return { feed: (chunk) => void chunks.push(chunk), text: () => Buffer.concat(chunks).toString() };
}

/** Redacts the key, which errors may quote. A very short key is a placeholder and is left alone. */
export function withoutKey(text: string, key: string): string {
  return isPlaceholder(key) ? text : text.replaceAll(key, REDACTED);
}

function networkTrouble(error: NodeJS.ErrnoException): string {
  return messageOf(error) || error.code || "the connection failed";
}

export function waitAskedIn(headers: IncomingHttpHeaders): number | undefined {
  const seconds = headers["retry-after"] ?? "";
  const readings = [
    Number.parseFloat(String(headers["retry-after-ms"])),
    /^[\d.]+$/.test(seconds) ? Number(seconds) * 1000 : Date.parse(seconds) - Date.now(),
  ];
  return readings.find((ms) => ms >= 0);
}
