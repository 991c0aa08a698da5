import type { Assessment } from "../domain/assessment.ts";
import { sum } from "../domain/collections.ts";
import { counted } from "../domain/text.ts";
import { type Design, detectableDrop, growthToCatch, typicalTrials } from "../forecast/power.ts";
import { withTrials } from "../gate/estimates.ts";
import { METRIC_NAMES, pointsPhrase } from "../gate/phrases.ts";
import type { Ended, Plan, TrialOutcome } from "../gate/plan.ts";
import type { MetricState } from "../gate/state.ts";
import { decide } from "../gate/verdict.ts";
import { likelyRates } from "../stats/rates.ts";

/** A suite is too small where it would miss a drop of this much beyond the tolerance. */
const TOO_COARSE = { block: 0.25, warn: 0.5, off: 1 };

/** The findings and the verdict. `ended` says why the run did not finish, if it did not. */
export function assess(plan: Plan, outcomes: Iterable<TrialOutcome>, ended?: Ended): Assessment {
  const [assessment, gateState] = decide(plan, outcomes, ended);
  const tooSmall: string[] = [];
  for (const metricState of gateState.metricStates) {
    const result = assessment.metrics[metricState.metric];
    if (result?.finding !== "within-noise") continue;
    const design = result.tasks > 0 ? designOf(plan, metricState) : undefined;
    const drop = design ? detectableDrop(design) : null;
    result.detectable = drop === null ? null : Number(drop.toPrecision(3));
    const wanted = TOO_COARSE[result.mode] + result.tolerance;
    if (design && (drop === null || drop > wanted)) tooSmall.push(adviceFor(design, wanted));
  }
  if (tooSmall.length > 0)
    assessment.notices.push(
      `The suite is too small to show a moderate drop spread over its tasks. ${tooSmall.join(" ")}`,
    );
  return assessment;
}

/** The metric is within noise, so both sides' trials are pooled to estimate each task's pass rate. */
function designOf(plan: Plan, metricState: MetricState): Design {
  const { metric, policy, sequential, advisory, all } = metricState;
  const share = metricState.share - metricState.spentOnTasks;
  const tasks = withTrials(plan, all.taskMetrics, 1);
  const pooled = tasks.map(({ base, head }) => ({
    passed: base.passed + head.passed,
    trials: base.trials + head.trials,
  }));
  // The number of pairs that would give the same precision as these trials, even if the sides' counts differ.
  const asPairs = (2 * tasks.length) / sum(tasks, ({ base, head }) => 1 / base.trials + 1 / head.trials);
  const allCopies = tasks.every(({ taskState }) => taskState.identical);
  const trials = sequential ? typicalTrials(plan, tasks) : allCopies ? 1 : Math.round(asPairs);
  return { metric, policy, share, sequential, advisory, trials, rates: likelyRates(pooled) };
}

/** Advice on the smallest addition to the suite that would remove the notice. */
function adviceFor(design: Design, drop: number): string {
  const name = METRIC_NAMES[design.metric];
  const growth = growthToCatch(design, drop);
  if (growth === undefined)
    return `Add ${name} tasks that the agent passes: the existing ones pass too rarely to show a drop.`;
  const more = Math.max(1, Math.ceil(design.rates.length * (growth - 1)));
  return `To catch a drop of ${pointsPhrase(drop)} in ${name}, add about ${counted(more, "task")} to the current ${design.rates.length}.`;
}
