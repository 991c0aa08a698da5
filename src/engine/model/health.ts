import type { Limits } from "../../core/domain/config.ts";

/** Leaves a run whose endpoint never works time to report within 30 s. */
const FIRST_REPLY_MS = 28_000;
const SHORTEST_STALL_MS = 15_000;

/** What an endpoint has done in this run, and how long to wait for it. Times are in milliseconds. */
export class Health {
  /** When the latest request that it answered set out. */
  answeredStart = Number.NEGATIVE_INFINITY;
  lastTrouble: string | undefined;

  readonly #limits: Limits;
  #firstSentAt: number | undefined;
  #failingSince: number | undefined;
  #slowest = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  get hasWorked(): boolean {
    return Number.isFinite(this.answeredStart);
  }

  sent(now: number): void {
    this.#firstSentAt ??= now;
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

  /** Nothing waits for the endpoint any more, so the time until the next request is no outage. */
  idle(): void {
    this.#failingSince = undefined;
    this.#firstSentAt = undefined;
  }

  /** The share of its allowance that the endpoint has been down for: at 1, the run ends. */
  downShare(now: number, streaming: boolean): number {
    if (this.hasWorked) return (now - (this.#failingSince ?? now)) / (this.#limits.outageSeconds * 1000);
    const waited = now - (this.#firstSentAt ?? now);
    if (this.#failingSince !== undefined) return waited / FIRST_REPLY_MS;
    return streaming ? 0 : waited / Math.max(FIRST_REPLY_MS, (this.#limits.requestSeconds ?? 0) * 1000);
  }

  /** The silence that counts as a stall. Unless it is set, it follows the replies so far and doubles with each stall. */
  stallMs(earlierStalls: number): number {
    const { requestSeconds, trialSeconds } = this.#limits;
    if (requestSeconds !== undefined) return requestSeconds * 1000;
    const usual = this.hasWorked ? Math.max(SHORTEST_STALL_MS, 10 * this.#slowest) : Number.POSITIVE_INFINITY;
    return Math.min(usual * 2 ** earlierStalls, trialSeconds * 1000);
  }
}
