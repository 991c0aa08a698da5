import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { Limits } from "../../core/domain/config.ts";
import type { WireFormat } from "../../core/wire/format.ts";
import type { TrialClock } from "../process/clock.ts";
import { type AttemptResult, type EventListener, RequestAttempt } from "./attempt.ts";
import type { Endpoint } from "./endpoint.ts";
import type { Framing } from "./framing.ts";
import { Health } from "./health.ts";
import { Pacer } from "./pacer.ts";
import type { Origin } from "./rejections.ts";
import { type Diversion, type HttpRequest, Transport } from "./transport.ts";

export interface ModelRequest extends HttpRequest, Origin {
  format: WireFormat;
  /** Server-sent events by default. */
  framing?: Framing;
  clock: TrialClock;
  /** Ends the request. */
  signal: AbortSignal;
  /** Sending it twice changes nothing at the provider. */
  repeatable: boolean;
  /** Receives a streamed reply. `restart` is called before each retry, and throws if it is too late to retry. */
  stream?: { onEvent: EventListener; restart(detail: string): void };
}

export interface SenderOptions {
  limits: Limits;
  concurrency: number;
  /** How long an endpoint that has never worked may refuse connections or fail. */
  firstContactMs?: number;
  standIn?: Diversion;
}

interface Flight {
  request: ModelRequest;
  earlierStalls: number;
  stalled: boolean;
}

/** How soon a stall, an outage or the end of a trial is noticed. */
export const WATCH_MS = 100;

/**
 * Sends single attempts to one endpoint at the allowed pace, aborts those that stall, and tracks the
 * endpoint's health.
 */
export class RequestSender {
  readonly transport: Transport;
  readonly health: Health;

  readonly #key: string;
  readonly #limits: Limits;
  readonly #pacer: Pacer;
  readonly #onDown: () => void;
  /** One timer watches them all, which costs less than a timer and a listener for each. */
  readonly #inFlight = new Map<RequestAttempt, Flight>();
  readonly #watch = setInterval(() => this.#inspect(), WATCH_MS).unref();
  #turns: Promise<unknown> | undefined;
  #closed = false;

  constructor(
    endpoint: Endpoint,
    { limits, concurrency, firstContactMs, standIn }: SenderOptions,
    onDown: () => void,
  ) {
    this.transport = new Transport(endpoint, standIn);
    this.health = new Health(limits, firstContactMs);
    this.#key = endpoint.key;
    this.#limits = limits;
    this.#pacer = new Pacer(concurrency);
    this.#onDown = onDown;
  }

  /** Requests take their turns in the order in which they came. */
  turnOf({ signal }: ModelRequest): Promise<unknown> {
    if (!this.#turns && this.#pacer.take(performance.now()) === 0) return this.transport.ready;
    const turn = Promise.resolve(this.#turns).then(async () => {
      while (!signal.aborted && !this.#closed) {
        const ms = this.#pacer.take(performance.now());
        if (ms === 0) break;
        await sleep(Math.min(ms, WATCH_MS));
      }
      if (this.#turns === turn) this.#turns = undefined;
    });
    this.#turns = turn;
    return turn;
  }

  async send(
    request: ModelRequest,
    earlierStalls = 0,
  ): Promise<{ outcome: AttemptResult; ms: number; stalled: boolean }> {
    const attempt = new RequestAttempt(
      this.transport,
      request,
      request.format,
      this.#key,
      request.stream?.onEvent,
    );
    const { startedAt } = attempt;
    const flight = { request, earlierStalls, stalled: false };
    this.#inFlight.set(attempt, flight);
    const outcome = await attempt.outcome;
    this.#inFlight.delete(attempt);
    const now = performance.now();
    const failure = "failure" in outcome ? outcome.failure : undefined;
    if (!failure || failure.kind === "bad-call" || failure.kind === "rejected") {
      if (failure?.kind === "rejected") this.health.rejected(startedAt);
      else this.health.answered(startedAt, now);
      this.#pacer.succeeded(now);
    } else if (!request.signal.aborted) {
      this.health.failed(failure, now);
      if (failure.kind === "rate-limit") this.#pacer.refused(startedAt, now);
    }
    return { outcome, ms: now - startedAt, stalled: flight.stalled };
  }

  /** Resolves once the attempts now in flight have ended and their callers have handled the outcomes. */
  async triesEnded(): Promise<void> {
    await Promise.all([...this.#inFlight.keys()].map((attempt) => attempt.outcome));
    await setImmediate();
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#watch);
    for (const attempt of this.#inFlight.keys()) attempt.abandon("the run ended");
    this.transport.close();
  }

  #inspect(): void {
    const now = performance.now();
    for (const [attempt, flight] of this.#inFlight) {
      const { clock, signal } = flight.request;
      const { startedAt, heardAt = startedAt } = attempt;
      flight.stalled = now - heardAt >= this.health.stallMs(flight.earlierStalls);
      const endless = heardAt - startedAt > this.#limits.trialSeconds * 1000;
      if (endless) clock.charge(heardAt - startedAt);
      if (flight.stalled) attempt.abandon(`no reply for ${Math.round((now - heardAt) / 1000)} s`);
      else if (endless || signal.aborted) attempt.abandon("the trial ended");
    }
    if (this.health.downShare(now, this.#inFlight.keys()) >= 1) this.#onDown();
  }
}
