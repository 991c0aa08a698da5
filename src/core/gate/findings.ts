import type { Estimate, MetricResult, TaskFinding } from "../domain/assessment.ts";
import { counted } from "../domain/text.ts";
import { taskRecheck } from "./copies.ts";
import { estimates } from "./estimates.ts";
import { GAP_PHRASES, gapOf } from "./measurable.ts";
import { pointsPhrase } from "./phrases.ts";
import { compares, type Plan } from "./plan.ts";
import { broke, droppedBroadly, fixed, isCleared, isOpen, regressed, weighBreaks } from "./regression.ts";
import type { GateState, MetricState, Scope, TaskMetricState } from "./state.ts";
import { isLargeMove, netLossRate } from "./task-test.ts";

type Finding = Pick<MetricResult, "finding" | "why">;

/** `unfinished`: the run ended before the gate had all the trials that it asked for. */
export function metricResult(
  { plan }: GateState,
  metricState: MetricState,
  unfinished: boolean,
): MetricResult {
  const { policy, all } = metricState;
  const figures = estimates(plan, all.taskMetrics);
  const judged = compares(plan) && policy.mode !== "off";
  const scope = [all, metricState.unaccepted].find((each) => judged && regressed(metricState, each));
  const finding = (): Finding => {
    if (scope) return { finding: "regressed", why: whyRegressed(metricState, scope) };
    const gap = gapOf(metricState);
    if (gap) return { finding: null, why: GAP_PHRASES[gap] };
    if (figures.tasks === 0 && metricState.rounds > 0)
      return { finding: null, why: "no task was scored on both sides" };
    if (all.improved && all.restsOnCopies)
      return { finding: "unconfirmed", why: `up ${pointsPhrase(all.drop)}, but only in identical trials` };
    if (all.improved) return { finding: "improved" };
    const why = whyUnconfirmed(metricState, figures.pass1, unfinished);
    return why ? { finding: "unconfirmed", why } : { finding: "within-noise" };
  };
  return {
    ...figures,
    rounds: metricState.rounds,
    mode: policy.mode,
    tolerance: policy.tolerance,
    ...(policy.floor !== undefined && { floor: policy.floor }),
    ...(judged ? finding() : { finding: null }),
    byBrokenTasks: !!scope && !droppedBroadly(metricState, scope),
    broke: all.taskMetrics.filter(broke).length,
    fixed: all.taskMetrics.filter(fixed).length,
    ...(judged && metricState.rounds > 0 && figures.tasks > 0 && { p: all.p }),
  };
}

export function brokenPhrase(scope: Scope): string {
  const repaired = scope.taskMetrics.filter(fixed).length;
  const broken = `${counted(scope.taskMetrics.filter(broke).length, "task")} broke`;
  return repaired === 0 ? broken : `${broken} and ${repaired} ${repaired === 1 ? "was" : "were"} fixed`;
}

function whyRegressed(metricState: MetricState, scope: Scope): string {
  if (!droppedBroadly(metricState, scope)) return brokenPhrase(scope);
  const drop = `down ${pointsPhrase(scope.drop)}`;
  return scope.taskMetrics.some(broke) ? `${drop}, ${brokenPhrase(scope)}` : drop;
}

/** Whether follow-up trials that have not run yet could change whether the metric blocks. */
export function isInDoubt(metricState: MetricState): boolean {
  const scope = metricState.unaccepted;
  return (
    !metricState.accepted &&
    (scope.look === "another-round" ||
      scope.taskMetrics.some((taskMetric) => taskMetric.guarded && isOpen(taskMetric, 1)) ||
      (metricState.sequential && weighBreaks(metricState, scope) === "may-be-offset"))
  );
}

function whyUnconfirmed(
  metricState: MetricState,
  { interval }: Estimate,
  unfinished: boolean,
): string | undefined {
  const { all, policy } = metricState;
  const tolerated = `within the ${pointsPhrase(policy.tolerance)} tolerated`;
  if (metricState.rounds === 0) return "the first round did not finish";
  const breaks = weighBreaks(metricState, all);
  if (breaks === "tolerated") return `${brokenPhrase(all)}, ${tolerated}`;
  if (breaks === "offset") return `${brokenPhrase(all)}, offset by the gains`;
  if (breaks === "may-be-offset")
    return `${brokenPhrase(all)}, but unconfirmed gains in other tasks may offset that`;
  if (all.recheck === "cleared") return `down ${pointsPhrase(all.drop)}, but only in identical trials`;
  if (all.look === "met" && all.drop > 0) return `down ${pointsPhrase(all.drop)}, ${tolerated}`;
  const isOwedTrials =
    isInDoubt(metricState) ||
    all.taskMetrics.some((taskMetric) => taskMetric.advisory && isOpen(taskMetric, 1));
  if (unfinished && isOwedTrials) return "its follow-up trials did not run";
  if (!interval || (interval[0] <= 0 && interval[1] >= 0)) return undefined;
  return `${all.drop > 0 ? "down" : "up"} ${pointsPhrase(all.drop)}, not significant in the suite test`;
}

export function taskFindings({ plan, taskStates }: GateState): TaskFinding[] {
  return taskStates.flatMap((taskState) =>
    taskState.taskMetrics.map((taskMetric) => taskFinding(plan, taskMetric)),
  );
}

function taskFinding(plan: Plan, taskMetric: TaskMetricState): TaskFinding {
  const { id, wording, role, removedTool, critical } = taskMetric.taskState.task;
  const { base, head } = taskMetric.tallies;
  const confirmed = isCleared(taskMetric) ? undefined : taskMetric.test.confirmed;
  const finding = confirmed ?? (hasFallen(plan, taskMetric) ? "unconfirmed" : "within-noise");
  const pattern = finding === "within-noise" ? patternOf(plan, taskMetric) : undefined;
  const { metric } = taskMetric.metricState;
  const result: TaskFinding = {
    id,
    wording,
    role,
    ...(removedTool && { removedTool }),
    metric,
    critical,
    finding,
    base: compares(plan) ? base : null,
    head,
  };
  if (pattern) result.pattern = pattern;
  const outcome = taskRecheck(taskMetric);
  const { varied } = taskMetric;
  if (outcome && varied) result.varied = { outcome, base: varied.base, head: varied.head };
  return result;
}

/** Outcomes from other harnesses are not paired, so a plan without follow-ups compares the pass rates instead. */
function hasFallen(plan: Plan, { test, tallies: { base, head }, metricState }: TaskMetricState): boolean {
  const fall = plan.followUps ? netLossRate(test) : base.passed / base.trials - head.passed / head.trials;
  return isLargeMove(metricState.metric, fall);
}

export function patternOf(plan: Plan, { tallies: { base, head } }: TaskMetricState): TaskFinding["pattern"] {
  const sides = compares(plan) ? [base, head] : [head];
  if (sides.every(({ passed, trials }) => trials > 0 && passed === 0)) return "never-passes";
  return sides.some(({ passed, trials }) => passed > 0 && passed < trials) ? "flaky" : undefined;
}
