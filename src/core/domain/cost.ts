import { sum } from "./collections.ts";
import type { Budget, Prices } from "./config.ts";
import { nameMatches } from "./tool.ts";
import type { Usage } from "./trajectory.ts";
import type { TrialSummary } from "./trial.ts";

/** The price of the first of these names that has one. A dated snapshot takes its family's price. */
export function priceOf(prices: Prices, ...models: (string | undefined)[]): Prices[string] | undefined {
  const names = models.flatMap((model) =>
    model ? [model, model.replace(/-(\d{4}-\d\d-\d\d|\d{8})$/, "")] : [],
  );
  const keys = Object.keys(prices);
  const key =
    names.find((name) => keys.includes(name)) ??
    keys.find((glob) => names.some((name) => nameMatches([glob], name)));
  return key === undefined ? undefined : prices[key];
}

/** What Anthropic charges for a write to its shortest-lived cache, as a multiple of plain input. */
const CACHE_WRITE_FACTOR = 1.25;

export function dollarsFor(usage: Usage | undefined, price: Prices[string] | undefined): number | undefined {
  if (!usage || !price) return undefined;
  const cached = usage.cachedInput ?? 0;
  const written = usage.cacheWrite ?? 0;
  const perMillion =
    (usage.input - cached - written) * price.input +
    written * (price.cacheWrite ?? CACHE_WRITE_FACTOR * price.input) +
    cached * (price.cachedInput ?? price.input) +
    usage.output * price.output;
  return perMillion / 1e6;
}

/** `undefined` when no usage is known. */
export function totalUsage(usages: readonly (Usage | undefined)[]): Usage | undefined {
  const total: Usage = { input: 0, output: 0 };
  const known = usages.filter((usage) => usage !== undefined);
  for (const usage of known) {
    for (const key of ["input", "output", "cachedInput", "cacheWrite", "reasoning"] as const) {
      if (usage[key]) total[key] = (total[key] ?? 0) + usage[key];
    }
  }
  return known.length > 0 ? total : undefined;
}

/**
 * Whether dollars are the budget's only limit. If so, a missing price stops the run; otherwise it gives a warning.
 */
export function restsOnDollars({ dollars, trials, tokens, minutes }: Budget): boolean {
  return dollars !== undefined && (trials ?? tokens ?? minutes) === undefined;
}

export function tokensIn(usage: Usage | undefined): number {
  return usage ? usage.input + usage.output : 0;
}

/** What some trials used in all, their judge and simulated users included. `null` where none reported it. */
export function totalCost(trials: readonly Pick<TrialSummary, "usage" | "dollars" | "overhead">[]) {
  const tokens = sum(trials, ({ usage, overhead }) => tokensIn(usage) + (overhead?.tokens ?? 0));
  const dollars = sum(trials, ({ dollars = 0, overhead }) => dollars + (overhead?.dollars ?? 0));
  return {
    trials: trials.length,
    tokens: trials.some(({ usage }) => usage) ? tokens : null,
    dollars: trials.some((trial) => trial.dollars !== undefined) ? dollars : null,
  };
}
