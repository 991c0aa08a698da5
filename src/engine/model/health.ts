import type { Limits } from "../../core/domain/config.ts";

/** Leaves a run whose endpoint never works time to report within 30 s. */
const FIRST_REPLY_MS = 28_000;
const SHORTEST_STALL_MS = 15_000;
/** After this long with no request, earlier trouble says nothing about the endpoint. */
const FORGETS_AFTER_MS = 10_000;

interface Waiting {
  startedAt: number;
  heardAt?: number | undefined;
}

/** What an endpoint has done in this run, and how long to wait for it. Times are in milliseconds. */
export class Health {
  /** When the latest request that it answered set out. */
  answeredStart = Number.NEGATIVE_INFINITY;
  lastTrouble: string | undefined;

  readonly #limits: Limits;
  #askers = 0;
  #idleSince = Number.NEGATIVE_INFINITY;
  #askedSince = 0;
  #failingSince: number | undefined;
  #slowest = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get hasWorked(): boolean {
    return Number.isFinite(this.answeredStart);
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
    this.answeredStart = Math.max(this.answeredStart, startedAt);
    this.#slowest = Math.max(this.#slowest, now - startedAt);
    this.#failingSince = undefined;
  }

  failed(detail: string, now: number): void {
    this.lastTrouble = detail;
    this.#failingSince ??= now;
  }

  /** The share of its allowance that the endpoint has been down for: at 1, the run ends. */
  downShare(now: number, inFlight: Iterable<Waiting> = []): number {
    if (this.#askers === 0) return 0;
    if (this.hasWorked) return (now - (this.#failingSince ?? now)) / (this.#limits.outageSeconds * 1000);
    // A first reply that set out in time may finish if it is streaming in, or the user has allowed it longer.
    const isPatient = (this.#limits.requestSeconds ?? 0) * 1000 > FIRST_REPLY_MS;
    const mayFinish = ({ startedAt, heardAt }: Waiting) =>
      startedAt < this.#askedSince + FIRST_REPLY_MS &&
      (isPatient || (heardAt !== undefined && now - heardAt < SHORTEST_STALL_MS));
    return [...inFlight].some(mayFinish) ? 0 : (now - this.#askedSince) / FIRST_REPLY_MS;
  }

  /** The silence that counts as a stall. Unless it is set, it follows the replies so far and doubles with each stall. */
  stallMs(earlierStalls: number): number {
    const { requestSeconds, trialSeconds } = this.#limits;
    if (requestSeconds !== undefined) return requestSeconds * 1000;
    const usual = this.hasWorked ? Math.max(SHORTEST_STALL_MS, 10 * this.#slowest) : Number.POSITIVE_INFINITY;
    return Math.min(usual * 2 ** earlierStalls, trialSeconds * 1000);
  }
}
