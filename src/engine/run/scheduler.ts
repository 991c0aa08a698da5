import type { Budget } from "../../core/domain/config.ts";
import { priceOf, restsOnDollars, tokensIn } from "../../core/domain/cost.ts";
import { messageOf, RunStopped } from "../../core/domain/errors.ts";
import type { TrialId, TrialSummary } from "../../core/domain/trial.ts";
import { budgetSpent, type Spent } from "../../core/gate/budget.ts";
import type { Ended } from "../../core/gate/plan.ts";
import type { Progress } from "../session/request.ts";
import type { Session } from "../session/session.ts";
import { cannotEnforce, unreportedUsage } from "./enforce-budget.ts";

class TimeSpent extends RunStopped {}

/** Stops the run, trials under way included, when `budget.minutes` is up. */
export function enforceMinutes(session: Session): void {
  const { minutes } = session.config.budget;
  if (minutes === undefined) return;
  const reason = budgetSpent({ minutes }, { trials: 0, tokens: 0, dollars: 0, minutes }, 0);
  const left = minutes * 60_000 - (performance.now() - session.startedAt);
  const timer = setTimeout(() => session.stop(new TimeSpent(reason)), Math.max(0, left));
  session.defer(() => clearTimeout(timer));
}

export function endedBy(signal: AbortSignal): Ended | undefined {
  if (!signal.aborted) return undefined;
  return { by: signal.reason instanceof TimeSpent ? "budget" : "stop", reason: messageOf(signal.reason) };
}

/** Starts pairs under the concurrency limit and the budget, and reports progress. */
export class Scheduler {
  readonly #session: Session;
  readonly #budget: Budget;
  readonly #spent: Spent = { trials: 0, tokens: 0, dollars: 0, minutes: 0 };
  readonly #pace = { since: performance.now(), done: 0 };
  #outOfBudget: string | undefined;
  #done: number;

  constructor(session: Session, budget: Budget, earlier: readonly TrialSummary[]) {
    this.#session = session;
    this.#budget = budget;
    this.#done = this.#spent.trials = earlier.length;
    for (const trial of earlier) this.#charge(trial);
  }

  get ended(): Ended | undefined {
    return (
      endedBy(this.#session.signal) ??
      (this.#outOfBudget ? { by: "budget", reason: this.#outOfBudget } : undefined)
    );
  }

  async run(
    pairs: TrialId[][],
    phase: Progress["phase"],
    runOne: (id: TrialId) => Promise<TrialSummary>,
  ): Promise<void> {
    const { signal, stop, config } = this.#session;
    const planned = this.#done + pairs.flat().length;
    let running = 0;
    let wake = () => {};
    const untilFree = async (slots: number) => {
      while (config.concurrency - running < slots) await new Promise<void>((resolve) => (wake = resolve));
    };
    const start = async (id: TrialId) => {
      running++;
      try {
        this.#charge(await runOne(id));
        this.#done++;
        this.#pace.done++;
        this.#report(phase, planned);
      } catch (error) {
        stop(error instanceof RunStopped ? error : new RunStopped(`passgate failed: ${messageOf(error)}`));
      } finally {
        running--;
        wake();
      }
    };

    this.#report(phase, planned);
    for (const pair of pairs) {
      await untilFree(Math.min(pair.length, config.concurrency));
      this.#outOfBudget = budgetSpent(this.#budget, this.#spent, pair.length);
      if (this.ended) break;
      this.#spent.trials += pair.length;
      for (const id of shuffled(pair)) {
        await untilFree(1);
        if (!signal.aborted) void start(id);
      }
    }
    await untilFree(config.concurrency);
  }

  #charge({ usage, dollars, overhead, models, requests }: TrialSummary): void {
    this.#spent.tokens += tokensIn(usage) + (overhead?.tokens ?? 0);
    this.#spent.dollars += (dollars ?? 0) + (overhead?.dollars ?? 0);
    const { budget, prices } = this.#session.config;
    const unpriced = dollars === undefined && usage && models.find((model) => !priceOf(prices, model));
    if (unpriced && restsOnDollars(budget))
      this.#session.stop(cannotEnforce(`there is no price for ${unpriced}. Add it under \`prices\`.`));
    const unreported = requests > 0 && unreportedUsage(budget, this.#spent.tokens);
    if (unreported) this.#session.stop(unreported);
  }

  #report(phase: Progress["phase"], planned: number): void {
    const { since, done } = this.#pace;
    const secondsLeft =
      done > 0 ? (((performance.now() - since) / done) * (planned - this.#done)) / 1000 : undefined;
    this.#session.request.onProgress?.({ phase, done: this.#done, planned, secondsLeft });
  }
}

function shuffled<T>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, order: Math.random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ item }) => item);
}
