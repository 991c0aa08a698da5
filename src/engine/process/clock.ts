import { TrialFailed } from "../../core/domain/errors.ts";

/** A trial's time limit. Its signal aborts with `TrialFailed` when time runs out, and with the run. */
export class TrialClock {
  readonly signal: AbortSignal;
  /** Who is blamed if time runs out now. */
  waitingFor: { source: TrialFailed["source"]; what: string } = { source: "harness", what: "the agent" };
  /** The number of model requests that failed at the provider and were sent again. */
  retries = 0;

  readonly #controller = new AbortController();
  readonly #run: AbortSignal;
  readonly #seconds: number;
  readonly #followRun = () => this.#controller.abort(this.#run.reason);
  #used = 0;
  #runningSince: number | undefined;
  #pauses = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(seconds: number, run: AbortSignal) {
    this.#seconds = seconds;
    this.#run = run;
    this.signal = this.#controller.signal;
    if (run.aborted) this.#followRun();
    run.addEventListener("abort", this.#followRun);
    this.#start();
  }

  /** Milliseconds that have counted so far. */
  get elapsed(): number {
    return this.#used + (this.#runningSince === undefined ? 0 : performance.now() - this.#runningSince);
  }

  /** Runs work whose time does not count. Pauses may overlap. */
  async paused<T>(work: () => Promise<T>): Promise<T> {
    if (this.#pauses++ === 0) this.#halt();
    try {
      return await work();
    } finally {
      if (--this.#pauses === 0) this.#start();
    }
  }

  /** Counts time that passed during a pause: the one attempt of a model request that succeeded. */
  charge(ms: number): void {
    this.#halt();
    this.#used += ms;
    if (this.#used >= this.#seconds * 1000) this.#expire("model", "the model");
    if (this.#pauses === 0) this.#start();
  }

  /** Ends the trial's work now; whatever waits on `signal` rejects with the reason. */
  abort(reason: Error): void {
    this.#controller.abort(reason);
  }

  stop(): void {
    this.#pauses++;
    this.#halt();
    this.#run.removeEventListener("abort", this.#followRun);
  }

  #start(): void {
    this.#runningSince = performance.now();
    this.#timer = setTimeout(
      () => this.#expire(this.waitingFor.source, this.waitingFor.what),
      Math.max(0, this.#seconds * 1000 - this.#used),
    );
  }

  #halt(): void {
    this.#used = this.elapsed;
    this.#runningSince = undefined;
    clearTimeout(this.#timer);
  }

  #expire(source: TrialFailed["source"], what: string): void {
    this.abort(
      new TrialFailed(source, "timeout", `The trial ran out of its ${this.#seconds} s waiting for ${what}.`),
    );
  }
}
