import { dollarsFor, priceOf, tokensIn, totalCost } from "../../../core/domain/cost.ts";
import { RunStopped } from "../../../core/domain/errors.ts";
import type { Usage } from "../../../core/domain/trajectory.ts";
import type { Trial } from "../../../core/domain/trial.ts";
import { budgetSpent } from "../../../core/gate/budget.ts";
import { requirePrices, unreportedUsage } from "../../run/enforce-budget.ts";
import { enforceMinutes } from "../../run/scheduler.ts";
import type { Session } from "../../session/session.ts";

export class BudgetSpent extends RunStopped {}

/** Holds the writer's questions and the trials together to the config's budget. */
export class Spending {
  readonly spent = { questions: 0, trials: 0, tokens: 0, dollars: 0, minutes: 0 };
  readonly #session: Session;

  /** `models` are those that will be paid for. */
  constructor(session: Session, models: (string | undefined)[]) {
    requirePrices(session.config, models);
    this.#session = session;
    enforceMinutes(session);
  }

  /** Throws unless there is room for one more trial, without which a question would be wasted too. */
  start(what: "questions" | "trials"): void {
    this.#session.signal.throwIfAborted();
    const reason = budgetSpent(this.#session.config.budget, this.spent, 1);
    if (reason) throw new BudgetSpent(reason);
    this.spent[what]++;
  }

  chargeAnswer(model: string, usage: Usage | undefined): void {
    this.#charge(tokensIn(usage), dollarsFor(usage, priceOf(this.#session.config.prices, model)));
  }

  chargeTrial(trial: Trial): void {
    const { tokens, dollars } = totalCost([trial]);
    if (trial.requests > 0) this.#charge(tokens ?? 0, dollars ?? trial.overhead?.dollars);
  }

  #charge(tokens: number, dollars = 0): void {
    this.spent.tokens += tokens;
    this.spent.dollars += dollars;
    const unreported = unreportedUsage(this.#session.config.budget, this.spent.tokens);
    if (unreported) this.#session.stop(unreported);
  }
}
