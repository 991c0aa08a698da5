import { TrialFailed } from "../../core/domain/errors.ts";

export const PORT_TAKEN = /EADDRINUSE|address already in use|only one usage of each socket address/i;

/** A process of a trial ended or hung before it was ready for work. */
export class StartFailed extends TrialFailed {}

export interface Turn {
  /** No other trial's process runs during this turn. */
  alone: boolean;
  end(): void;
}

/**
 * Trials run their processes in parallel until one seems to collide with another, for example over a fixed
 * port or a lock. From then on they run one at a time, across all sides, unless the process also fails when
 * it runs alone.
 */
export class Turns {
  readonly #suspects = new Set<object>();
  readonly #unfinished = new Set<Promise<void>>();
  readonly #pools: { close(): Promise<void> }[] = [];
  readonly #onCollision: () => void;

  constructor(onCollision: () => void) {
    this.#onCollision = onCollision;
  }

  /** Registers a pool, whose idle processes are ended before each trial that runs alone. */
  include(pool: { close(): Promise<void> }): void {
    this.#pools.push(pool);
  }

  suspect(agent: object): void {
    this.#suspects.add(agent);
  }

  /** The agent has run alone. If it worked then, its earlier failure was a collision. */
  settle(agent: object, worked: boolean): void {
    if (!worked) this.#suspects.delete(agent);
    else if (this.#suspects.has(agent)) this.#onCollision();
  }

  /** Needs no signal: when the run stops, every earlier turn ends. */
  async take(): Promise<Turn> {
    const alone = this.#suspects.size > 0;
    const earlier = [...this.#unfinished];
    let end = () => {};
    const ended = new Promise<void>((resolve) => (end = resolve));
    this.#unfinished.add(ended);
    void ended.then(() => this.#unfinished.delete(ended));
    if (alone) {
      await Promise.all(earlier);
      await Promise.allSettled(this.#pools.map((pool) => pool.close()));
    }
    return { alone, end };
  }
}
