import { setTimeout as sleep } from "node:timers/promises";
import type { Limits } from "../../core/domain/config.ts";
import { RunStopped, TrialFailed, TrialUnscored } from "../../core/domain/errors.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import type { Failure } from "../../core/wire/failure.ts";
import type { WireFormat } from "../../core/wire/format.ts";
import type { TrialClock } from "../process/clock.ts";
import { type Answer, Attempt, type EventListener, type HttpResponse, type Outcome } from "./attempt.ts";
import { type Endpoint, isHosted, shownUrl } from "./endpoint.ts";
import { Health } from "./health.ts";
import { Pacer } from "./pacer.ts";
import { type HttpRequest, Transport } from "./transport.ts";

export interface UpstreamOptions {
  limits: Limits;
  concurrency: number;
  signal: AbortSignal;
  stop(reason: RunStopped): void;
}

export interface ModelRequest extends HttpRequest {
  format: WireFormat;
  clock: TrialClock;
  /** Ends the request; the clock's signal by default. */
  signal?: AbortSignal;
  /** Sending it twice changes nothing at the provider. */
  repeatable: boolean;
  /** Follows a streamed reply. `restart` comes before each new try, and throws if it is too late for one. */
  stream?: { onEvent: EventListener; restart(detail: string): void };
}

/** The API will not take the request as it stands. */
export class RequestRejected extends TrialFailed {
  readonly response: HttpResponse | undefined;

  constructor(detail: string, response?: HttpResponse) {
    super("harness", "rejected-request", `The model's API rejected a request. ${detail}`);
    this.response = response;
  }
}

const TRIES = 8;
const WATCH_MS = 100;

/** The paced, retrying client of one endpoint. */
export class Upstream {
  readonly transport: Transport;

  readonly #endpoint: Endpoint;
  readonly #options: UpstreamOptions;
  readonly #health: Health;
  readonly #pacer: Pacer;
  /** One timer watches them all, which costs less than a timer and a listener for each. */
  readonly #inFlight = new Map<Attempt, { request: ModelRequest; stalls: number }>();
  readonly #watch = setInterval(() => this.#inspect(), WATCH_MS).unref();
  #asking = 0;
  #turns: Promise<unknown> | undefined;
  #lastAnswered: ModelRequest | undefined;
  #checking: Promise<boolean> | undefined;
  #stopped: RunStopped | undefined;

  constructor(endpoint: Endpoint, options: UpstreamOptions) {
    this.#endpoint = endpoint;
    this.#options = options;
    this.#health = new Health(options.limits);
    this.#pacer = new Pacer(options.concurrency);
    this.transport = new Transport(endpoint.url);
  }

  /** Sends a request until it is answered. Only the try that succeeds counts against the trial's time. */
  async ask(request: ModelRequest): Promise<Answer & { ms: number }> {
    this.#asking++;
    try {
      return await request.clock.paused(() => this.#persist(request));
    } catch (error) {
      this.#throwIfEnded(request);
      throw error;
    } finally {
      if (--this.#asking === 0) this.#health.idle();
    }
  }

  abandonAll(): void {
    for (const attempt of this.#inFlight.keys()) attempt.abandon("the run ended");
  }

  close(): void {
    clearInterval(this.#watch);
    this.#stopped ??= new RunStopped("The run has ended.");
    this.abandonAll();
    this.transport.close();
  }

  async #persist(request: ModelRequest): Promise<Answer & { ms: number }> {
    const { clock } = request;
    this.checkEndpoint();
    await this.transport.ready;
    const count = { failures: 0, tries: 0, stalls: 0 };
    let firstFailedAt: number | undefined;
    let lastFailedAt = 0;
    for (;;) {
      if (this.#turns || this.#pacer.take(performance.now()) > 0) await this.#awaitTurn(request);
      this.#throwIfEnded(request);
      const { outcome, ms, stalled } = await this.#try(request, count.stalls);
      this.#throwIfEnded(request);
      if ("reply" in outcome) {
        clock.charge(ms);
        return { ...outcome, ms };
      }
      const failure = this.#worthRetrying(outcome);
      clock.retries++;
      request.stream?.restart(failure.detail);

      const now = performance.now();
      firstFailedAt ??= now;
      if (stalled) count.stalls++;
      if (failure.kind === "transient") {
        const spent = ++count.tries >= TRIES;
        const inDoubt = spent || this.#health.downShare(now, false) > 0.5;
        if (inDoubt && !(await this.#answersOthers(lastFailedAt)))
          count.tries = Math.min(count.tries, TRIES / 2);
        else if (spent) throw this.#unscored(`failed ${TRIES} times while others succeeded`, failure);
      }
      lastFailedAt = now;
      await this.#backOff(request, failure, count.failures++, firstFailedAt);
    }
  }

  async #try(request: ModelRequest, stalls: number) {
    const attempt = new Attempt(
      this.transport,
      request,
      request.format,
      this.#endpoint.key,
      request.stream?.onEvent,
    );
    const { startedAt } = attempt;
    this.#health.sent(startedAt);
    this.#inFlight.set(attempt, { request, stalls });
    const outcome = await attempt.outcome;
    this.#inFlight.delete(attempt);
    const now = performance.now();
    if (!("failure" in outcome) || outcome.failure.kind === "rejected") {
      this.#health.answered(startedAt, now);
      this.#pacer.succeeded(now);
      if ("reply" in outcome && request.repeatable) this.#lastAnswered = request;
    } else if (!signalOf(request).aborted) {
      this.#health.failed(outcome.failure.detail, now);
      if (outcome.failure.kind === "rate-limit") this.#pacer.refused(startedAt, now);
    }
    return { outcome, ms: now - startedAt, stalled: now - startedAt >= this.#health.stallMs(stalls) };
  }

  /** The failure, if another try may cure it. */
  #worthRetrying(outcome: Exclude<Outcome, Answer>): Failure {
    if ("oversized" in outcome) {
      const mib = LIMITS.modelReplyBytes / 2 ** 20;
      throw new TrialFailed("model", "truncated", `The reply was larger than the limit of ${mib} MiB.`);
    }
    const { failure, response } = outcome;
    const { key, keyEnv } = this.#endpoint;
    if (failure.kind === "rejected") throw new RequestRejected(failure.detail, response);
    if (failure.kind === "key") {
      const cause = key ? `rejected the key in ${keyEnv}` : `needs a key, and ${keyEnv} is empty`;
      throw this.#stop(`${cause}. Set ${keyEnv} to a valid key. It said: ${failure.detail}`);
    }
    if (failure.kind === "quota") {
      throw this.#stop(
        `says that the quota of the key in ${keyEnv} is spent. Add credit or raise the limit, then run again. It said: ${failure.detail}`,
      );
    }
    return failure;
  }

  /**
   * Tells a request that cannot succeed from an outage. With no other traffic to go by, as when every trial under
   * way is stuck on the same task, it repeats the last request that was answered.
   */
  async #answersOthers(since: number): Promise<boolean> {
    if (this.#health.answeredStart > since) return true;
    if (!this.#lastAnswered) return false;
    this.#checking ??= this.#try(
      { ...this.#lastAnswered, stream: undefined, signal: this.#options.signal },
      0,
    )
      .then(({ outcome }) => "reply" in outcome)
      .finally(() => {
        this.#checking = undefined;
      });
    return this.#checking;
  }

  async #backOff(request: ModelRequest, failure: Failure, earlier: number, since: number): Promise<void> {
    const longest = this.#health.hasWorked ? 8000 : 2000;
    const ms = Math.max(
      failure.waitMs ?? 0,
      Math.min(longest, 200 * 2 ** earlier) * (0.5 + Math.random() / 2),
    );
    const { outageSeconds } = this.#options.limits;
    const until = performance.now() + ms;
    for (let now = performance.now(); now < until; now = performance.now()) {
      await sleep(Math.min(until - now, WATCH_MS));
      this.#throwIfEnded(request);
      const held = failure.kind === "rate-limit" || failure.waitMs !== undefined;
      if (held && now - since > outageSeconds * 1000 && this.#health.answeredStart > since) {
        throw this.#unscored(`was held off for ${outageSeconds} s (limits.outageSeconds)`, failure);
      }
    }
  }

  /** Requests take their turns in the order in which they came. */
  #awaitTurn(request: ModelRequest): Promise<unknown> {
    const turn = Promise.resolve(this.#turns).then(async () => {
      while (!signalOf(request).aborted && !this.#stopped) {
        const ms = this.#pacer.take(performance.now());
        if (ms === 0) break;
        await sleep(Math.min(ms, WATCH_MS));
      }
      if (this.#turns === turn) this.#turns = undefined;
    });
    this.#turns = turn;
    return turn;
  }

  #inspect(): void {
    const now = performance.now();
    const { trialSeconds, outageSeconds } = this.#options.limits;
    let streaming = false;
    for (const [attempt, { request, stalls }] of this.#inFlight) {
      const silence = now - (attempt.heardAt ?? attempt.startedAt);
      if (silence >= this.#health.stallMs(stalls))
        attempt.abandon(`no reply for ${Math.round(silence / 1000)} s`);
      else if (attempt.heardAt !== undefined) {
        streaming = true;
        const ms = attempt.heardAt - attempt.startedAt;
        if (request.stream && ms > trialSeconds * 1000) request.clock.charge(ms);
      }
      if (signalOf(request).aborted) attempt.abandon("the trial ended");
    }
    if (this.#asking === 0 || this.#health.downShare(now, streaming) < 1) return;
    const { hasWorked, lastTrouble } = this.#health;
    const last = lastTrouble ? ` Last error: ${lastTrouble}` : "";
    this.#stop(
      hasWorked
        ? `has been down for ${outageSeconds} s. Run again when it is back, or raise limits.outageSeconds.${last}`
        : `never answered. Check its address and that it is up; for a model that needs more than 30 s for its first reply, set limits.requestSeconds.${last}`,
    );
  }

  checkEndpoint(): void {
    if (this.#health.hasWorked) return;
    const { url, key, keyEnv } = this.#endpoint;
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
      throw this.#stop("is no http or https URL. Correct the base URL.");
    }
    if (!key && isHosted(this.#endpoint)) throw this.#stop(`needs a key, and ${keyEnv} is empty. Set it.`);
    if (/[^\x20-\x7e]/.test(key)) {
      throw this.#stop(
        `cannot be sent the key in ${keyEnv}, which holds a line break or another stray character.`,
      );
    }
  }

  #throwIfEnded(request: ModelRequest): void {
    signalOf(request).throwIfAborted();
    this.#options.signal.throwIfAborted();
    if (this.#stopped) throw this.#stopped;
  }

  #unscored(what: string, { detail }: Failure): TrialUnscored {
    return new TrialUnscored(
      "provider",
      `A request to ${shownUrl(this.#endpoint)} ${what}. Last error: ${detail}`,
    );
  }

  #stop(what: string): RunStopped {
    if (!this.#stopped) {
      this.#stopped = new RunStopped(`The model endpoint ${shownUrl(this.#endpoint)} ${what}`);
      this.#options.stop(this.#stopped);
      this.abandonAll();
    }
    return this.#stopped;
  }
}

function signalOf(request: ModelRequest): AbortSignal {
  return request.signal ?? request.clock.signal;
}
