import type { Operations } from "../domain/assessment.ts";
import { sum } from "../domain/collections.ts";
import type { Budget, Config } from "../domain/config.ts";
import { dollarsFor, priceOf } from "../domain/cost.ts";
import { jsonText } from "../domain/json.ts";
import { expectedCalls, type Task } from "../domain/task.ts";
import type { ToolSpec } from "../domain/tool.ts";
import type { Usage } from "../domain/trajectory.ts";
import type { Spent } from "../gate/budget.ts";

/** A figure is `null` if there is no data to estimate it from. */
export type Cost = { trials: number } & Record<Exclude<keyof Spent, "trials">, number | null>;

export interface Subject {
  config: Config;
  tasks: readonly Task[];
  tools: readonly ToolSpec[] | undefined;
  instructions?: string;
}

export const CHARACTERS_PER_TOKEN = 4;
export const TOKENS_PER_REPLY = 100;

/** What one trial takes: as measured in an earlier run, or else as guessed from the length of its requests. */
export function costOfTrial(subject: Subject, earlier: Operations | undefined): Cost {
  const { agent, prices, concurrency } = subject.config;
  const measured = (total: number | null | undefined) => (earlier && total ? total / earlier.trials : null);
  const guess = guessUsage(subject);
  const tokens = measured(earlier?.tokens) ?? (guess ? guess.input + guess.output : null);
  // A result keeps one total of tokens, so a price is applied to the mix that the guess has.
  const mix = guess ?? { input: 9, output: 1 };
  const priced = dollarsFor(mix, priceOf(prices, agent.model));
  const byPrice =
    priced === undefined || tokens === null ? null : (tokens * priced) / (mix.input + mix.output);
  const minutes = earlier?.p50Ms ? earlier.p50Ms / 60_000 / concurrency : null;
  return { trials: 1, tokens, dollars: measured(earlier?.dollars) ?? byPrice, minutes };
}

/** The prompts and tools of a user's own agent are not known in advance, so there is no estimate for it. */
function guessUsage({ tasks, tools, instructions = "" }: Subject): Usage | undefined {
  if (!tools || tasks.length === 0) return undefined;
  const schemas = tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
  const fixed = instructions.length + jsonText(schemas).length;
  const requests = (task: Task) =>
    Math.max(1, task.turns.length) + (task.refusal ? 0 : expectedCalls(task).length);
  const input = sum(tasks, (task) => {
    const own = jsonText(task.tools).length + sum(task.turns, (turn) => turn.user.length);
    const history = ((requests(task) - 1) * TOKENS_PER_REPLY) / 2;
    return requests(task) * ((fixed + own) / CHARACTERS_PER_TOKEN + history);
  });
  return { input: input / tasks.length, output: (TOKENS_PER_REPLY * sum(tasks, requests)) / tasks.length };
}

export function costOf(trials: number, each: Cost): Cost {
  const times = (amount: number | null) => (amount === null ? null : amount * trials);
  const tokens = times(each.tokens);
  return {
    trials,
    tokens: tokens && Math.round(tokens),
    dollars: times(each.dollars),
    minutes: times(each.minutes),
  };
}

/** A cost with more tokens and dollars in it. A figure that is unknown stays unknown. */
export function plus(cost: Cost, more: Pick<Cost, "tokens" | "dollars"> | undefined): Cost {
  const add = (amount: number | null, extra: number | null | undefined) =>
    amount === null ? null : amount + (extra ?? 0);
  return {
    ...cost,
    tokens: add(cost.tokens, more?.tokens && Math.round(more.tokens)),
    dollars: add(cost.dollars, more?.dollars),
  };
}

/** How many trials the tightest limit of the budget allows. */
export function trialsWithin(budget: Budget, each: Cost): number {
  const allowed = (["trials", "tokens", "dollars", "minutes"] as const).map((unit) => {
    const [limit, amount] = [budget[unit], each[unit]];
    return limit === undefined || !amount ? Number.POSITIVE_INFINITY : 2 * Math.floor(limit / amount / 2);
  });
  return Math.min(...allowed);
}
