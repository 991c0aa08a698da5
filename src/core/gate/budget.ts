import type { Budget } from "../domain/config.ts";
import { counted } from "../domain/text.ts";

export interface Spent {
  trials: number;
  tokens: number;
  dollars: number;
  minutes: number;
}

/** A sentence naming the budget limit that stops the next pair. Only the trial count can be checked in advance. */
export function budgetSpent(budget: Budget, spent: Spent, nextTrials: number): string | undefined {
  const { trials, tokens, dollars, minutes } = budget;
  const spentOf = (amount: string) => `The budget of ${amount} is spent.`;
  if (trials !== undefined && spent.trials + nextTrials > trials) return spentOf(counted(trials, "trial"));
  if (tokens !== undefined && spent.tokens >= tokens) return spentOf(counted(tokens, "token"));
  if (dollars !== undefined && spent.dollars >= dollars) return spentOf(`$${dollars}`);
  if (minutes !== undefined && spent.minutes >= minutes) return spentOf(counted(minutes, "minute"));
  return undefined;
}
