import type { Limits } from "../../core/domain/config.ts";
import type { RequestFailure } from "../../core/wire/failure.ts";

/** Short enough that a run whose endpoint is unreachable can still report within 30 s. */
const FIRST_CONTACT_MS = 28_000;
const SHORTEST_STALL_MS = 15_000;
/** After this long without a request, earlier failures are forgotten. */
const FORGETS_AFTER_MS = 10_000;

interface Waiting {
  startedAt: number;
  sent: boolean;
}

/** What an endpoint has done in this run, and how long to wait for it. Times are in milliseconds. */
export class Health {
  /** The start time of the latest request that the endpoint answered. */
  answeredStart = Number.NEGATIVE_INFINITY;
  lastTrouble: string | undefined;

  readonly #limits: Limits;
  readonly #firstContactMs: number;
  #askers = 0;
  #idleSince = Number.NEGATIVE_INFINITY;
  #askedSince = 0;
  #failingSince: number | undefined;
  #slowest: number | undefined;
  #wasRateLimited = false;

  constructor(limits: Limits, firstContactMs = FIRST_CONTACT_MS) {
    this.#limits = limits;
    this.#firstContactMs = firstContactMs;
  }

  /** Whether the endpoint has shown that it is a working model API, even if only by a rejection or a rate limit. */
  get hasWorked(): boolean {
    return Number.isFinite(this.answeredStart) || this.#wasRateLimited;
  }

  /** Called when a request starts waiting for its reply, once for all its attempts. */
  asking(now: number): void {
    if (this.#askers++ > 0 || now - this.#idleSince < FORGETS_AFTER_MS) return;
    this.#askedSince = now;
    this.#failingSince = undefined;
  }

  doneAsking(now: number): void {
    if (--this.#askers === 0) this.#idleSince = now;
  }

  answered(startedAt: number, now: number): void {
    this.#slowest = Math.max(this.#slowest ?? 0, now - startedAt);
    this.rejected(startedAt);
  }

  /** A rejection is an answer too, but says nothing of how long the model takes. */
  rejected(startedAt: number): void {
    this.answeredStart = Math.max(this.answeredStart, startedAt);
    this.#failingSince = undefined;
  }

  failed({ kind, detail }: RequestFailure, now: number): void {
    this.lastTrouble = detail;
    this.#failingSince ??= now;
    this.#wasRateLimited ||= kind === "rate-limit";
  }

  /** How long the endpoint has been down, as a fraction of the time allowed. At 1, the run ends. */
  downShare(now: number, inFlight: Iterable<Waiting> = []): number {
    if (this.#askers === 0) return 0;
    if (this.hasWorked) return (now - (this.#failingSince ?? now)) / (this.#limits.outageSeconds * 1000);
    // A request that reached the endpoint in time may run until it stalls: reasoning models are slow.
    const mayFinish = ({ startedAt, sent }: Waiting) =>
      sent && startedAt < this.#askedSince + this.#firstContactMs;
    return [...inFlight].some(mayFinish) ? 0 : (now - this.#askedSince) / this.#firstContactMs;
  }

  /**
   * How long a silence counts as a stall. Unless `requestSeconds` sets it, it scales with the slowest reply
   * so far and doubles with each stall.
   */
  stallMs(earlierStalls: number): number {
    const { requestSeconds, trialSeconds } = this.#limits;
    if (requestSeconds !== undefined) return requestSeconds * 1000;
    const usual = Math.max(SHORTEST_STALL_MS, 10 * (this.#slowest ?? Number.POSITIVE_INFINITY));
    return Math.min(usual * 2 ** earlierStalls, trialSeconds * 1000);
  }
}
