import type { Estimate, MetricResult, TaskFinding } from "../domain/assessment.ts";
import { counted } from "../domain/text.ts";
import { taskRecheck } from "./copies.ts";
import { estimates } from "./estimates.ts";
import type { Ledger, Scope, Series, Standing } from "./ledger.ts";
import { GAP_PHRASES, gapOf } from "./measurable.ts";
import { points } from "./phrases.ts";
import { compares, type Plan } from "./plan.ts";
import { broke, droppedBroadly, fixed, isCleared, isOpen, regressed, weighBreaks } from "./regression.ts";
import { fallOf, isLargeMove } from "./task-test.ts";

type Finding = Pick<MetricResult, "finding" | "why">;

/** `unfinished`: the run ended before the gate had all the trials that it asked for. */
export function metricResult({ plan }: Ledger, standing: Standing, unfinished: boolean): MetricResult {
  const { policy, all } = standing;
  const figures = estimates(plan, all.series);
  const judged = compares(plan) && policy.mode !== "off";
  const scope = [all, standing.unaccepted].find((each) => judged && regressed(standing, each));
  const finding = (): Finding => {
    if (scope) return { finding: "regressed", why: whyRegressed(standing, scope) };
    const gap = gapOf(standing);
    if (gap) return { finding: null, why: GAP_PHRASES[gap] };
    if (all.improved) return { finding: "improved" };
    const why = whyUnconfirmed(standing, figures.pass1, unfinished);
    return why ? { finding: "unconfirmed", why } : { finding: "within-noise" };
  };
  return {
    ...figures,
    rounds: standing.rounds,
    mode: policy.mode,
    tolerance: policy.tolerance,
    ...(policy.floor !== undefined && { floor: policy.floor }),
    ...(judged ? finding() : { finding: null }),
    byBrokenTasks: !!scope && !droppedBroadly(standing, scope),
    broke: all.series.filter(broke).length,
    fixed: all.series.filter(fixed).length,
    ...(judged && standing.rounds > 0 && figures.tasks > 0 && { p: all.p }),
  };
}

export function brokenPhrase(scope: Scope): string {
  const repaired = scope.series.filter(fixed).length;
  const broken = `${counted(scope.series.filter(broke).length, "task")} broke`;
  return repaired === 0 ? broken : `${broken} and ${repaired} ${repaired === 1 ? "was" : "were"} fixed`;
}

function whyRegressed(standing: Standing, scope: Scope): string {
  if (!droppedBroadly(standing, scope)) return brokenPhrase(scope);
  const drop = `down ${points(scope.drop)}`;
  return scope.series.some(broke) ? `${drop}, ${brokenPhrase(scope)}` : drop;
}

/** The follow-up trials that the metric is still owed could change whether it blocks. */
export function isInDoubt(standing: Standing): boolean {
  const scope = standing.unaccepted;
  return (
    !standing.accepted &&
    (scope.look === "another-round" ||
      scope.series.some((series) => series.guarded && isOpen(series, 1)) ||
      (standing.sequential && weighBreaks(standing, scope) === "may-be-offset"))
  );
}

function whyUnconfirmed(standing: Standing, { interval }: Estimate, unfinished: boolean): string | undefined {
  const { all, policy } = standing;
  const tolerated = `within the ${points(policy.tolerance)} tolerated`;
  if (standing.rounds === 0) return "the first round did not finish";
  const breaks = weighBreaks(standing, all);
  if (breaks === "tolerated") return `${brokenPhrase(all)}, ${tolerated}`;
  if (breaks === "offset") return `${brokenPhrase(all)}, offset by the gains`;
  if (breaks === "may-be-offset") return `${brokenPhrase(all)}, with rises left open`;
  if (all.recheck === "cleared") return `down ${points(all.drop)}, but only in identical trials`;
  if (all.look === "met" && all.drop > 0) return `down ${points(all.drop)}, ${tolerated}`;
  const isOwedTrials =
    isInDoubt(standing) || all.series.some((series) => series.advisory && isOpen(series, 1));
  if (unfinished && isOwedTrials) return "its follow-up trials did not run";
  if (!interval || (interval[0] <= 0 && interval[1] >= 0)) return undefined;
  return `${all.drop > 0 ? "down" : "up"} ${points(all.drop)}, short of the suite test's bar`;
}

export function taskFindings({ plan, entries }: Ledger): TaskFinding[] {
  return entries.flatMap((entry) => entry.series.map((series) => taskFinding(plan, series)));
}

function taskFinding(plan: Plan, series: Series): TaskFinding {
  const { id, wording, role, removedTool, critical } = series.entry.task;
  const { base, head } = series.tallies;
  const confirmed = isCleared(series) ? undefined : series.test.confirmed;
  const finding = confirmed ?? (hasFallen(plan, series) ? "unconfirmed" : "within-noise");
  const pattern = finding === "within-noise" ? patternOf(plan, series) : undefined;
  const { metric } = series.standing;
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
  const outcome = taskRecheck(series);
  const { varied } = series;
  if (outcome && varied) result.varied = { outcome, base: varied.base, head: varied.head };
  return result;
}

/** Outcomes made elsewhere do not come in pairs, so without follow-ups the rates are compared. */
function hasFallen(plan: Plan, { test, tallies: { base, head }, standing }: Series): boolean {
  const fall = plan.followUps ? fallOf(test) : base.passed / base.trials - head.passed / head.trials;
  return isLargeMove(standing.metric, fall);
}

export function patternOf(plan: Plan, { tallies: { base, head } }: Series): TaskFinding["pattern"] {
  const sides = compares(plan) ? [base, head] : [head];
  if (sides.every(({ passed, trials }) => trials > 0 && passed === 0)) return "never-passes";
  return sides.some(({ passed, trials }) => passed > 0 && passed < trials) ? "flaky" : undefined;
}
