import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { addAbortSignal, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, TrialUnscored } from "../../../core/domain/errors.ts";
import { failureOf, type RequestFailure } from "../../../core/wire/failure.ts";
import { waitAskedIn, withoutKey } from "../../model/attempt.ts";
import type { Control } from "../../model/rejections.ts";
import { asRepeat, decoded, endToEnd } from "../../model/transport.ts";
import type { Upstream } from "../../model/upstream.ts";
import type { TrialClock } from "../../process/clock.ts";
import type { Routed } from "./gateway.ts";
import { refuse } from "./relay.ts";

const TRIES = 4;
const LONGEST_WAIT_MS = 30_000;
/** Routes without side effects, whose requests are safe to send again. */
const STATELESS = /\/(embeddings|moderations|rerank|count_tokens|input_tokens)\/?$/;

/**
 * A successful response's body is still unread. An error's body has been read in full, and `message` is
 * absent if the connection failed.
 */
type Received =
  | { message: IncomingMessage; failure?: undefined }
  | { message?: IncomingMessage; failure: RequestFailure; body: Buffer };

/**
 * Forwards a request that does not ask a model for a reply, such as one for embeddings. The agent gets the
 * response to the last attempt. Resolves to a description of the failure if the provider was at fault.
 */
export async function passThrough(
  upstream: Upstream,
  request: Routed,
  response: ServerResponse,
  { sender, clock, signal }: { sender: string; clock: TrialClock; signal: AbortSignal },
): Promise<string | undefined> {
  const origin = { sender, target: request.path };
  const isStateless = STATELESS.test(request.path);
  await upstream.sender.transport.ready;
  for (let tries = 1; ; tries++) {
    const got = await send(upstream, request, signal);
    signal.throwIfAborted();
    const { failure } = got;
    if (!failure && isStateless) upstream.rejections.answered(origin, controlFrom(upstream, request));
    // Clients routinely call routes that a compatible server lacks, such as the one for traces.
    const isInDoubt = failure?.kind === "rejected" && (isStateless || !failure.notFound);
    const isProvidersFault = isInDoubt
      ? !(await clock.paused(() => upstream.isOwnFault(origin, failure)))
      : mayPass(got);
    signal.throwIfAborted();
    if (!failure || !isProvidersFault || tries === TRIES) {
      await deliver(got, response, request.endpoint.key);
      return isProvidersFault ? `${request.path}: ${failure?.detail}` : undefined;
    }
    clock.retries++;
    await clock.paused(() => backOff(failure, tries, signal));
  }
}

function controlFrom(upstream: Upstream, request: Routed): Control {
  const sendAgain = async () => {
    for (let tries = 1; ; tries++) {
      const got = await send(upstream, asRepeat(request), AbortSignal.timeout(LONGEST_WAIT_MS));
      if (!got.failure) return void got.message.resume();
      if (!mayPass(got)) return got.failure;
      if (tries === TRIES)
        throw new TrialUnscored("provider", `${request.path} kept failing. ${got.failure.detail}`);
      await backOff(got.failure, tries);
    }
  };
  return { proven: true, send: sendAgain };
}

/** Whether a retry may succeed. Other statuses, such as 409, have their own meaning on some routes. */
function mayPass({ failure, message }: Received): boolean {
  const status = message?.statusCode ?? 502;
  return failure?.kind === "rate-limit" || (status >= 500 && status !== 501);
}

function backOff({ waitMs }: RequestFailure, tries: number, signal?: AbortSignal): Promise<void> {
  return sleep(Math.min(waitMs ?? 100 * 2 ** tries, LONGEST_WAIT_MS), undefined, { signal, ref: false });
}

async function send(upstream: Upstream, request: Routed, signal: AbortSignal): Promise<Received> {
  const outgoing = upstream.sender.transport.open(request).on("error", () => {});
  let message: IncomingMessage;
  let body: Buffer;
  try {
    [message] = await once(outgoing, "response", { signal });
    if ((message.statusCode ?? 502) < 400) return { message };
    body = await buffer(addAbortSignal(signal, decoded(message)));
  } catch (error) {
    outgoing.destroy();
    return { failure: { kind: "transient", detail: messageOf(error) }, body: Buffer.alloc(0) };
  }
  const text = withoutKey(body.toString(), request.endpoint.key);
  const failure = failureOf(message.statusCode ?? 502, text, { waitMs: waitAskedIn(message.headers) });
  // A key may be valid for the model but lack access to this route, so only an exhausted quota stops the run.
  if (failure.kind === "quota") upstream.checkAccount(failure);
  return { message, failure, body };
}

async function deliver(got: Received, to: ServerResponse, key: string): Promise<void> {
  const { message } = got;
  if (!message) return refuse(to, 502, `The provider could not be reached: ${got.failure?.detail}`);
  to.writeHead(message.statusCode ?? 502, endToEnd(message.headers));
  const body = got.failure ? Readable.from([got.body]) : decoded(message);
  // If the upstream body is cut off, the agent's response is cut off too.
  await pipeline(body, (chunks) => withoutKeyIn(chunks, key), to).catch(() => {});
}

/** Redacts the key from a stream. Only a chunk's ending that could be the start of the key is held back. */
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
