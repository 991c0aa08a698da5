// What is left of a change's gains and losses once its harmful lines are undone.
import type { MetricResult } from "../domain/assessment.ts";
import type { AfterFix } from "../domain/blame.ts";
import { METRICS } from "../domain/metric.ts";
import type { Result } from "../domain/result.ts";
import type { Plan, TrialOutcome } from "../gate/plan.ts";
import { decide } from "../gate/verdict.ts";

/** The share of a gain or a loss that counts as all of it, since one round is not more precise. */
const NEARLY_ALL = 0.75;
/** A loss this large is reported even where one round of a small suite cannot confirm it. */
const LARGE_LOSS = 0.3;

/** Compares one round of the fixed head with the base's first round. */
export function afterFix(
  plan: Plan,
  result: Result,
  run: readonly TrialOutcome[],
  fixed: readonly TrialOutcome[],
): AfterFix[] {
  const base = run.filter(({ side, round }) => side === "base" && round === 1);
  const asHead = fixed.map((trial) => ({ ...trial, side: "head" }));
  const [{ metrics }] = decide({ ...plan, followUps: false }, [...base, ...asHead]);
  return METRICS.flatMap((metric) => {
    const [before, after] = [result.metrics[metric], metrics[metric]];
    const rate = after?.pass1.head;
    return before && after && typeof rate === "number"
      ? { metric, rate, move: moveOf(before, after, rate) }
      : [];
  });
}

function moveOf({ finding, pass1 }: MetricResult, fixed: MetricResult, rate: number): AfterFix["move"] {
  const left = pass1.delta ? (rate - (pass1.base ?? 0)) / pass1.delta : 0;
  const isWorse = fixed.finding === "regressed";
  if (finding === "regressed") return isWorse || left > 0.5 ? "loss-left" : "loss-repaired";
  const isFarBelowBoth = Math.min(pass1.base ?? 0, pass1.head ?? 0) - rate >= LARGE_LOSS;
  if (isWorse || isFarBelowBoth) return "new-loss";
  if (finding !== "improved") return undefined;
  if (left >= NEARLY_ALL) return "gain-kept";
  return left > 1 - NEARLY_ALL ? "gain-reduced" : "gain-lost";
}
