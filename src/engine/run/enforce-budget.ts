// A budget in tokens or dollars holds only if use is reported and priced.
import type { Budget, Config } from "../../core/domain/config.ts";
import { priceOf, restsOnDollars } from "../../core/domain/cost.ts";
import { RunStopped, UsageError } from "../../core/domain/errors.ts";

/** `models` are those that will be paid for. */
export function requirePrices({ budget, prices }: Config, models: (string | undefined)[]): void {
  const unpriced = models.find((model) => model && !priceOf(prices, model));
  if (unpriced && restsOnDollars(budget))
    throw new UsageError(`budget.dollars needs a price for ${unpriced}. Add it under \`prices\`.`);
}

export function cannotEnforce(cause: string): RunStopped {
  return new RunStopped(`The budget cannot be enforced: ${cause}`);
}

/** Why the run must stop, if it must, once requests have been answered and have reported this many tokens in all. */
export function unreportedUsage(budget: Budget, tokens: number): RunStopped | undefined {
  const restsOnUsage =
    (budget.tokens ?? budget.dollars) !== undefined && (budget.trials ?? budget.minutes) === undefined;
  if (tokens > 0 || !restsOnUsage) return undefined;
  return cannotEnforce("the endpoint reports no token usage. Use budget.trials or budget.minutes.");
}
