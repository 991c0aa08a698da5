import type { Limits } from "../../core/domain/config.ts";
import type { RequestFailure } from "../../core/wire/failure.ts";

/** Leaves a run whose endpoint cannot be reached time to report within 30 s. */
const FIRST_CONTACT_MS = 28_000;
const SHORTEST_STALL_MS = 15_000;
/** After this long with no request, earlier trouble says nothing about the endpoint. */
const FORGETS_AFTER_MS = 10_000;

interface Waiting {
  startedAt: number;
  sent: boolean;
}

/** What an endpoint has done in this run, and how long to wait for it. Times are in milliseconds. */
export class Health {
  /** When the latest request that it answered set out. */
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

  /** It has shown that it is a model's API and is up, if only by a rejection or a rate limit. */
  get hasWorked(): boolean {
    return Number.isFinite(this.answeredStart) || this.#wasRateLimited;
  }

  /** A request begins to wait for its reply, over however many tries. */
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

  /** The share of its allowance that the endpoint has been down for: at 1, the run ends. */
  downShare(now: number, inFlight: Iterable<Waiting> = []): number {
    if (this.#askers === 0) return 0;
    if (this.hasWorked) return (now - (this.#failingSince ?? now)) / (this.#limits.outageSeconds * 1000);
    // A request that reached the endpoint in time may run until it stalls: reasoning models are slow.
    const mayFinish = ({ startedAt, sent }: Waiting) =>
      sent && startedAt < this.#askedSince + this.#firstContactMs;
    return [...inFlight].some(mayFinish) ? 0 : (now - this.#askedSince) / this.#firstContactMs;
  }

  /** The silence that counts as a stall. Unless it is set, it follows the replies so far and doubles with each stall. */
  stallMs(earlierStalls: number): number {
    const { requestSeconds, trialSeconds } = this.#limits;
    if (requestSeconds !== undefined) return requestSeconds * 1000;
    const usual = Math.max(SHORTEST_STALL_MS, 10 * (this.#slowest ?? Number.POSITIVE_INFINITY));
    return Math.min(usual * 2 ** earlierStalls, trialSeconds * 1000);
  }
}
