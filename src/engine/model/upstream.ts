import { setTimeout as sleep } from "node:timers/promises";
import type { Limits } from "../../core/domain/config.ts";
import { RunStopped, TrialFailed, TrialUnscored } from "../../core/domain/errors.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import type { Failure } from "../../core/wire/failure.ts";
import type { Answer, HttpResponse, Outcome } from "./attempt.ts";
import { type Endpoint, endpointProblem, shownUrl } from "./endpoint.ts";
import { Line, type ModelRequest, WATCH_MS } from "./line.ts";

export interface UpstreamOptions {
  limits: Limits;
  concurrency: number;
  signal: AbortSignal;
  stop(reason: RunStopped): void;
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

/** The client of one endpoint. It decides whether a failure means another try, the trial's end or the run's. */
export class Upstream {
  readonly line: Line;

  readonly #endpoint: Endpoint;
  readonly #options: UpstreamOptions;
  readonly #problem: string | undefined;
  #lastAnswered: ModelRequest | undefined;
  #checking: Promise<boolean> | undefined;
  #stopped: RunStopped | undefined;

  constructor(endpoint: Endpoint, options: UpstreamOptions) {
    this.#endpoint = endpoint;
    this.#options = options;
    this.#problem = endpointProblem(endpoint);
    this.line = new Line(endpoint, options.limits, options.concurrency, () => this.#stopForOutage());
  }

  /** Stops the run if no request to this endpoint can work. */
  checkEndpoint(): void {
    if (this.#problem) throw this.#stop(this.#problem);
  }

  /** Sends a request until it is answered. Only the try that succeeds counts against the trial's time. */
  async ask(request: ModelRequest): Promise<Answer & { ms: number }> {
    this.line.health.asking(performance.now());
    try {
      return await request.clock.paused(() => this.#persist(request));
    } finally {
      this.line.health.doneAsking(performance.now());
    }
  }

  close(): void {
    this.#stopped ??= new RunStopped("The run has ended.");
    this.line.close();
  }

  async #persist(request: ModelRequest): Promise<Answer & { ms: number }> {
    const count = { failures: 0, tries: 0, stalls: 0 };
    let firstFailedAt: number | undefined;
    let lastFailedAt = performance.now();
    for (;;) {
      await this.line.turnOf(request);
      this.#throwIfEnded(request);
      const { outcome, ms, stalled } = await this.line.send(request, count.stalls);
      this.#throwIfEnded(request);
      if ("reply" in outcome) {
        if (request.repeatable) this.#lastAnswered = request;
        request.clock.charge(ms);
        return { ...outcome, ms };
      }
      const failure = this.#worthRetrying(outcome);
      request.clock.retries++;
      request.stream?.restart(failure.detail);

      const now = performance.now();
      firstFailedAt ??= now;
      if (stalled) count.stalls++;
      if (failure.kind === "transient") {
        const spent = ++count.tries >= TRIES;
        const inDoubt = spent || this.line.health.downShare(now) > 0.5;
        const isOutage = inDoubt && !(await this.#answersOthers(lastFailedAt));
        if (isOutage) count.tries = Math.min(count.tries, TRIES / 2);
        else if (spent) throw this.#unscored(`failed ${TRIES} times while others succeeded`, failure);
      }
      lastFailedAt = now;
      await this.#backOff(request, failure, count.failures++, firstFailedAt);
    }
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
    if (this.line.health.answeredStart > since) return true;
    if (!this.#lastAnswered) return false;
    this.#checking ??= this.line
      .send({ ...this.#lastAnswered, stream: undefined, signal: this.#options.signal })
      .then(({ outcome }) => {
        this.#checking = undefined;
        return "reply" in outcome;
      });
    return this.#checking;
  }

  async #backOff(request: ModelRequest, failure: Failure, earlier: number, since: number): Promise<void> {
    const { health } = this.line;
    const { outageSeconds } = this.#options.limits;
    const own = Math.min(health.hasWorked ? 8000 : 2000, 200 * 2 ** earlier) * (0.5 + Math.random() / 2);
    const until = performance.now() + Math.max(failure.waitMs ?? 0, own);
    const isHeldOff = failure.kind === "rate-limit" || failure.waitMs !== undefined;
    for (let now = performance.now(); now < until; now = performance.now()) {
      await sleep(Math.min(until - now, WATCH_MS));
      this.#throwIfEnded(request);
      if (isHeldOff && now - since > outageSeconds * 1000 && health.answeredStart > since) {
        throw this.#unscored(`was held off for ${outageSeconds} s (limits.outageSeconds)`, failure);
      }
    }
  }

  #stopForOutage(): void {
    const { hasWorked, lastTrouble } = this.line.health;
    const what = hasWorked
      ? `has been down for ${this.#options.limits.outageSeconds} s. Run again when it is back, or raise limits.outageSeconds.`
      : "never answered. Check its address and that it is up; for a model that needs more than 30 s for its first reply, set limits.requestSeconds.";
    this.#stop(lastTrouble ? `${what} Last error: ${lastTrouble}` : what);
  }

  #throwIfEnded({ signal }: ModelRequest): void {
    signal.throwIfAborted();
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
      this.line.close();
      this.#options.stop(this.#stopped);
    }
    return this.#stopped;
  }
}
