/** Each 429 slows the pace by this factor, and each success speeds it up. They balance at one 429 in 15 replies. */
const SLOWER = 0.96;
const FASTER = 1.003;
/** Pacing ends after this long, so that neither chance 429s nor a limit that has since been raised slows the run. */
const PACE_MS = 30_000;
const SLOWEST = 0.5;
/** A rate limit is also assumed when the share of 429s, averaged over about the last 30 replies, exceeds this. */
const TELLING_SHARE = 0.42;
const MEMORY = 30;

/**
 * Spaces out requests to an endpoint once it shows a rate limit. Capping the requests in flight would not be
 * enough: with a fast endpoint, even one at a time can exceed the limit. Times are in milliseconds.
 */
export class Pacer {
  /** This many 429s in a row indicate a rate limit. Scattered ones do not. */
  readonly #telling: number;
  readonly #concurrency: number;
  #refusalsInRow = 0;
  #refusedShare = 0;
  /** When the requests of the last second succeeded. */
  readonly #successes: number[] = [];
  #pace: { perSecond: number; first: number; since: number; slowedAt: number } | undefined;
  #lastStart = 0;

  constructor(concurrency: number) {
    this.#concurrency = concurrency;
    this.#telling = Math.min(6, Math.max(3, concurrency));
  }

  /** Claims the next slot and returns 0, or returns the time until that slot. */
  take(now: number): number {
    if (this.#pace && now - this.#pace.since > PACE_MS) this.#pace = undefined;
    if (!this.#pace) return 0;
    const gap = 1000 / this.#perSecond(now);
    const due = this.#lastStart + gap;
    if (now < due) return due - now;
    // Timers fire late; counting from when the turn was due keeps the rate.
    this.#lastStart = Math.max(due, now - Math.max(gap / 4, 5));
    return 0;
  }

  succeeded(now: number): void {
    this.#refusalsInRow = 0;
    this.#refusedShare -= this.#refusedShare / MEMORY;
    this.#successes.push(now);
    this.#forget(now);
    if (this.#pace) this.#pace.perSecond *= FASTER;
  }

  refused(startedAt: number, now: number): void {
    this.#refusalsInRow++;
    this.#refusedShare += (1 - this.#refusedShare) / MEMORY;
    this.#forget(now);
    if (this.#pace) {
      // A request that started before the last slowdown gives no new information.
      if (startedAt < this.#pace.slowedAt) return;
      const tried = this.#perSecond(now);
      this.#pace.perSecond = Math.max(SLOWEST, tried * SLOWER, Math.min(tried, this.#successes.length));
      this.#pace.slowedAt = now;
      // Slowing down has not helped, so the 429s may be random. If they are not, the limit will be detected again.
      const { perSecond, first } = this.#pace;
      if (perSecond < first * 0.7 && perSecond > this.#concurrency) this.#pace = undefined;
    } else if (this.#refusalsInRow >= this.#telling || this.#refusedShare > TELLING_SHARE) {
      const perSecond = Math.max(this.#successes.length, this.#concurrency);
      this.#pace = { perSecond, first: perSecond, since: now, slowedAt: now };
      this.#lastStart = now;
    }
  }

  /** After two seconds without a 429, the pace doubles with every further second. */
  #perSecond(now: number): number {
    if (!this.#pace) return Number.POSITIVE_INFINITY;
    const lastSuccess = this.#successes.at(-1) ?? 0;
    const calmSeconds = (Math.min(now, lastSuccess) - this.#pace.slowedAt) / 1000;
    return this.#pace.perSecond * 2 ** Math.max(0, calmSeconds - 2);
  }

  #forget(now: number): void {
    while ((this.#successes[0] ?? now) < now - 1000) this.#successes.shift();
  }
}
