import { setTimeout as sleep } from "node:timers/promises";
import { RunStopped, TrialFailed, TrialUnscored } from "../../core/domain/errors.ts";
import { jsonText, parseJson } from "../../core/domain/json.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import type { RequestFailure } from "../../core/wire/failure.ts";
import { fieldsOf } from "../../core/wire/fields.ts";
import { minimalRequest } from "../../core/wire/repeating.ts";
import { TrialClock } from "../process/clock.ts";
import type { Answer, HttpResponse } from "./attempt.ts";
import { type Endpoint, endpointProblem, shownUrl } from "./endpoint.ts";
import { BadCall, RequestRejected } from "./errors.ts";
import { type Control, type EarlierTrial, type Origin, Rejections } from "./rejections.ts";
import { type ModelRequest, RequestSender, type SenderOptions, WATCH_MS } from "./sender.ts";
import { asRepeat } from "./transport.ts";

export interface UpstreamOptions extends SenderOptions {
  signal: AbortSignal;
  stop(reason: RunStopped): void;
}

/** A rejection or a bad call, which is not retried as a transient failure would be. */
interface FinalFailure {
  failure: RequestFailure;
  response?: HttpResponse;
}

const TRIES = 8;

/** The client of one endpoint. It decides whether a failure leads to a retry, ends the trial or ends the run. */
export class Upstream {
  readonly sender: RequestSender;
  readonly rejections: Rejections;

  readonly #endpoint: Endpoint;
  readonly #options: UpstreamOptions;
  readonly #problem: string | undefined;
  #lastAnswered: ModelRequest | undefined;
  #checking: Promise<boolean> | undefined;
  #stopped: RunStopped | undefined;

  constructor(endpoint: Endpoint, options: UpstreamOptions, earlier: readonly EarlierTrial[]) {
    this.#endpoint = endpoint;
    this.#options = options;
    this.#problem = endpointProblem(endpoint);
    this.sender = new RequestSender(endpoint, options, () => this.#stopForOutage());
    this.rejections = new Rejections(earlier, () => this.sender.triesEnded());
  }

  /** Stops the run if no request to this endpoint can work. */
  checkEndpoint(): void {
    if (this.#problem) throw this.#stop(this.#problem);
  }

  /** Sends a request until it is answered. Only the successful attempt counts against the trial's time. */
  ask(request: ModelRequest): Promise<Answer & { ms: number }> {
    return request.clock.paused(async () => {
      for (let tries = 1; ; tries++) {
        const result = await this.#send(request);
        if ("reply" in result || result.failure.kind === "bad-call") {
          this.rejections.answered(request, this.#controlFrom(request, request.repeatable));
          if ("reply" in result) return result;
          throw new BadCall(result.failure.detail, result.response);
        }
        const { failure, response } = result;
        const isOwn =
          failure.needs || (await this.isOwnFault(request, failure, this.#controlFrom(request, false)));
        this.#throwIfEnded(request);
        if (isOwn) throw new RequestRejected(failure, response);
        if (tries === TRIES)
          throw this.#unscored(
            "was rejected, and so were requests that the endpoint had answered before",
            failure,
          );
        request.clock.retries++;
        request.stream?.restart(failure.detail);
      }
    });
  }

  /** Whether a rejected request is itself at fault. Stops the run if the endpoint now rejects every request. */
  async isOwnFault(origin: Origin, failure: RequestFailure, minimal?: Control): Promise<boolean> {
    const cause = await this.rejections.causeOf(origin, failure, minimal);
    if (cause !== "endpoint") return cause === "request";
    throw this.#stop(
      `rejects even requests that are known to be valid, so the agent is not the cause. Check the spending limit of the key in ${this.#endpoint.keyEnv} and its access to the model, then run again. It said: ${failure.detail}`,
    );
  }

  /** Stops the run if the failure holds for every request with this key. */
  checkAccount({ kind, detail }: RequestFailure): void {
    const { key, keyEnv } = this.#endpoint;
    if (kind === "key") {
      const cause = key ? `rejected the key in ${keyEnv}` : `needs a key, and ${keyEnv} is empty`;
      throw this.#stop(`${cause}. Set ${keyEnv} to a valid key. It said: ${detail}`);
    }
    if (kind === "quota") {
      throw this.#stop(
        `says that the quota of the key in ${keyEnv} is spent. Add credit or raise the limit, then run again. It said: ${detail}`,
      );
    }
  }

  close(): void {
    this.#stopped ??= new RunStopped("The run has ended.");
    this.sender.close();
  }

  /** The same request or a minimal one like it, sent outside any trial. */
  #controlFrom(request: ModelRequest, proven: boolean): Control {
    const send = async () => {
      const { format } = request;
      const body = proven
        ? request.body
        : jsonText(minimalRequest(format, fieldsOf(parseJson(request.body.toString()))));
      const clock = new TrialClock(this.#options.limits.trialSeconds, this.#options.signal);
      const control = { ...asRepeat(request), body, clock, signal: clock.signal, stream: undefined };
      try {
        const result = await clock.paused(() => this.#send(control));
        return "failure" in result && result.failure.kind === "rejected" ? result.failure : undefined;
      } catch (error) {
        // A reply that is too long or too slow does not count as a rejection.
        if (error instanceof TrialFailed) return undefined;
        throw error;
      } finally {
        clock.stop();
      }
    };
    return { proven, send };
  }

  async #send(request: ModelRequest): Promise<(Answer & { ms: number }) | FinalFailure> {
    this.sender.health.asking(performance.now());
    try {
      return await this.#persist(request);
    } finally {
      this.sender.health.doneAsking(performance.now());
    }
  }

  async #persist(request: ModelRequest): Promise<(Answer & { ms: number }) | FinalFailure> {
    const count = { failures: 0, tries: 0, stalls: 0 };
    let firstFailedAt: number | undefined;
    let lastFailedAt = performance.now();
    for (;;) {
      await this.sender.turnOf(request);
      this.#throwIfEnded(request);
      const { outcome, ms, stalled } = await this.sender.send(request, count.stalls);
      this.#throwIfEnded(request);
      if ("reply" in outcome) {
        if (request.repeatable) this.#lastAnswered = request;
        request.clock.charge(ms);
        return { ...outcome, ms };
      }
      if ("oversized" in outcome) {
        const mib = LIMITS.modelReplyBytes / 2 ** 20;
        throw new TrialFailed("model", "truncated", `The reply was larger than the limit of ${mib} MiB.`);
      }
      const { failure } = outcome;
      if (failure.kind === "rejected" || failure.kind === "bad-call") return outcome;
      this.checkAccount(failure);
      request.clock.retries++;
      request.stream?.restart(failure.detail);

      const now = performance.now();
      firstFailedAt ??= now;
      if (stalled) count.stalls++;
      if (failure.kind === "transient") {
        const spent = ++count.tries >= TRIES;
        const inDoubt = spent || this.sender.health.downShare(now) > 0.5;
        const isOutage = inDoubt && !(await this.#answersOthers(lastFailedAt));
        if (isOutage) count.tries = Math.min(count.tries, TRIES / 2);
        else if (spent) throw this.#unscored(`failed ${TRIES} times while others succeeded`, failure);
      }
      lastFailedAt = now;
      await this.#backOff(request, failure, count.failures++, firstFailedAt);
    }
  }

  /**
   * Distinguishes a request that cannot succeed from an outage. If there is no other traffic to compare with,
   * as when every running trial is stuck on the same task, it repeats the last request that was answered.
   */
  async #answersOthers(since: number): Promise<boolean> {
    if (this.sender.health.answeredStart > since) return true;
    if (!this.#lastAnswered) return false;
    this.#checking ??= this.sender
      .send({ ...this.#lastAnswered, stream: undefined, signal: this.#options.signal })
      .then(({ outcome }) => {
        this.#checking = undefined;
        return "reply" in outcome || ("failure" in outcome && outcome.failure.kind === "bad-call");
      });
    return this.#checking;
  }

  async #backOff(
    request: ModelRequest,
    failure: RequestFailure,
    earlier: number,
    since: number,
  ): Promise<void> {
    const { health } = this.sender;
    const { outageSeconds } = this.#options.limits;
    const own = Math.min(health.hasWorked ? 8000 : 2000, 200 * 2 ** earlier) * (0.5 + Math.random() / 2);
    const until = performance.now() + Math.max(failure.waitMs ?? 0, own);
    const isHeldOff = failure.kind === "rate-limit" || failure.waitMs !== undefined;
    for (let now = performance.now(); now < until; now = performance.now()) {
      await sleep(Math.min(until - now, WATCH_MS));
      this.#throwIfEnded(request);
      if (isHeldOff && now - since > outageSeconds * 1000 && health.answeredStart > since) {
        throw this.#unscored(
          `was delayed by a rate limit or Retry-After for ${outageSeconds} s (limits.outageSeconds)`,
          failure,
        );
      }
    }
  }

  #stopForOutage(): void {
    const { hasWorked, lastTrouble } = this.sender.health;
    const what = hasWorked
      ? `has been down for ${this.#options.limits.outageSeconds} s. Run again when it is back, or raise limits.outageSeconds.`
      : "never answered. Check its address and that it is up. If the model is only slow, raise limits.trialSeconds, and limits.requestSeconds if it is set.";
    this.#stop(lastTrouble ? `${what} Last error: ${lastTrouble}` : what);
  }

  #throwIfEnded({ signal }: ModelRequest): void {
    signal.throwIfAborted();
    this.#options.signal.throwIfAborted();
    if (this.#stopped) throw this.#stopped;
  }

  #unscored(what: string, { detail }: RequestFailure): TrialUnscored {
    return new TrialUnscored(
      "provider",
      `A request to ${shownUrl(this.#endpoint)} ${what}. Last error: ${detail}`,
    );
  }

  #stop(what: string): RunStopped {
    if (!this.#stopped) {
      this.#stopped = new RunStopped(`The model endpoint ${shownUrl(this.#endpoint)} ${what}`);
      this.sender.close();
      this.#options.stop(this.#stopped);
    }
    return this.#stopped;
  }
}
