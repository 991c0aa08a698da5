import type { Assessment } from "../domain/assessment.ts";
import { counted } from "../domain/text.ts";
import type { Plan } from "../gate/plan.ts";
import { type Cost, costOf, costOfTrial, plus, type Subject, trialsWithin } from "./cost.ts";
import { type Forecast, forecast, type MetricForecast } from "./forecast.ts";
import { judgeCosts } from "./judge-cost.ts";

/** What `passgate plan` says. */
export interface Outlook {
  version: 1;
  tasks: number;
  trials: number;
  /** The result that gave the rates, as the user named it. */
  earlier: string | null;
  tokensMeasured: boolean;
  /** `budget` is what the budget allows, where that is less than the worst case. */
  cost: Record<keyof Forecast["trials"], Cost> & { budget: Cost | null };
  /** The judge's part of the expected tokens, if no two replies are the same. `null` without a judge. */
  judgeTokens: number | null;
  metrics: MetricForecast[];
  warnings: string[];
}

export function outlookOf(
  plan: Plan,
  subject: Subject & { warnings: readonly string[] },
  found?: { from: string; result: Assessment },
): Outlook {
  const ids = new Set(plan.tasks.map(({ id }) => id));
  const earlier = found?.result.tasks.some(({ id, head }) => ids.has(id) && head?.trials) ? found : undefined;
  const { trials, metrics } = forecast(plan, earlier?.result.tasks);
  const operations = earlier?.result.operations.head ?? undefined;
  const judge = judgeCosts(subject);
  const each = plus(costOfTrial(subject, operations), judge?.trial);
  const costFor = (count: number) => plus(costOf(count, each), judge?.exam);
  const allowed = trialsWithin(plan.budget, each);
  return {
    version: 1,
    tasks: plan.tasks.length,
    trials: plan.trials,
    earlier: earlier?.from ?? null,
    tokensMeasured: !!operations?.tokens,
    cost: {
      firstRound: costFor(trials.firstRound),
      expected: costFor(trials.expected),
      worst: costFor(trials.worst),
      budget: allowed < trials.worst ? costFor(allowed) : null,
    },
    judgeTokens: judge ? Math.round(judge.exam.tokens + trials.expected * judge.trial.tokens) : null,
    metrics,
    warnings: [
      ...(found && !earlier
        ? [`${found.from} measured none of this suite's tasks, so it was not used.`]
        : []),
      ...tightBudget(allowed, trials),
      ...subject.warnings,
    ],
  };
}

function tightBudget(allowed: number, { firstRound, expected, worst }: Forecast["trials"]): string[] {
  const allows = `The budget allows about ${counted(allowed, "trial")}`;
  if (allowed < firstRound)
    return [`${allows}, less than the first round, so every run would be inconclusive.`];
  if (allowed >= Math.min(worst, 2 * expected)) return [];
  return [
    `${allows}. Confirming a regression often takes twice the expected number, so it may end inconclusive.`,
  ];
}
