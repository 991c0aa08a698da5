import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../../core/domain/errors.ts";
import { waitAskedIn, withoutKey } from "../../model/attempt.ts";
import { decoded, endToEnd } from "../../model/transport.ts";
import type { Upstream } from "../../model/upstream.ts";
import type { TrialClock } from "../../process/clock.ts";
import type { Routed } from "./gateway.ts";
import { refuse } from "./relay.ts";

const TRIES = 4;
const LONGEST_WAIT_MS = 30_000;

/**
 * Passes on a request to a route that asks no model for a reply, such as embeddings. Whatever the last try
 * brings goes to the agent. Resolves to the provider's fault, if it was one.
 */
export async function passThrough(
  upstream: Upstream,
  request: Routed,
  response: ServerResponse,
  { clock, signal }: { clock: TrialClock; signal: AbortSignal },
): Promise<string | undefined> {
  await upstream.line.transport.ready;
  for (let tries = 1; ; tries++) {
    const got = await send(upstream, request, signal);
    signal.throwIfAborted();
    const status = typeof got === "string" ? 502 : (got.statusCode ?? 502);
    const failed = status === 429 || (status >= 500 && status !== 501);
    if (!failed || tries === TRIES) {
      if (typeof got === "string") refuse(response, status, `The provider could not be reached: ${got}`);
      else await carry(got, response, request.endpoint.key);
      return failed ? `${request.path}: ${typeof got === "string" ? got : `HTTP ${status}`}` : undefined;
    }
    const asked = typeof got === "string" ? undefined : waitAskedIn(got.resume().headers);
    clock.retries++;
    await clock.paused(() =>
      sleep(Math.min(asked ?? 100 * 2 ** tries, LONGEST_WAIT_MS), undefined, { signal }),
    );
  }
}

async function send(
  upstream: Upstream,
  request: Routed,
  signal: AbortSignal,
): Promise<IncomingMessage | string> {
  const outgoing = upstream.line.transport.open(request).on("error", () => {});
  try {
    return (await once(outgoing, "response", { signal }))[0];
  } catch (error) {
    outgoing.destroy();
    return messageOf(error);
  }
}

async function carry(from: IncomingMessage, to: ServerResponse, key: string): Promise<void> {
  to.writeHead(from.statusCode ?? 502, endToEnd(from.headers));
  // A body that breaks off reaches the agent as one that broke off.
  await pipeline(decoded(from), (chunks) => withoutKeyIn(chunks, key), to).catch(() => {});
}

/** Holds back only an ending that may be the start of the key. */
export async function* withoutKeyIn(chunks: AsyncIterable<Buffer>, key: string): AsyncIterable<Buffer> {
  let held = "";
  for await (const chunk of chunks) {
    const text = withoutKey(held + chunk.toString("latin1"), key);
    let cut = Math.max(0, text.length - key.length + 1);
    while (cut < text.length && !key.startsWith(text.slice(cut))) cut++;
    held = text.slice(cut);
    yield Buffer.from(text.slice(0, cut), "latin1");
  }
  yield Buffer.from(held, "latin1");
}
