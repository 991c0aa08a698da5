import { sum } from "../domain/collections.ts";
import { gates } from "../domain/task.ts";
import { mean, passK } from "../stats/rates.ts";
import { dropP, riseP } from "../stats/stratified-test.ts";
import { differsByCopies, taskRecheck, withoutRecordedCopies } from "./copies.ts";
import { excludeUnmeasuredTasks } from "./measurable.ts";
import type { GateState, MetricState, Scope, TaskMetricState, TaskState } from "./state.ts";
import { exceeds, sequentialLook, singleLook } from "./suite-test.ts";
import { isLargeMove, isSevere, MOST_PAIRS, netLossRate } from "./task-test.ts";

/** Runs a metric's suite test after a round that all of its tasks have had. */
export function lookAt(metricState: MetricState): void {
  if (++metricState.rounds === 1) excludeUnmeasuredTasks(metricState);
  lookAtScope(metricState, metricState.all);
  if (metricState.unaccepted !== metricState.all) lookAtScope(metricState, metricState.unaccepted);
}

function lookAtScope(metricState: MetricState, scope: Scope): void {
  const { sequential, advisory, rounds, share, spentOnTasks, policy } = metricState;
  const tested = scope.taskMetrics.filter(isTested);
  scope.drop = dropFrom(tested, tested.length);
  const lookOf = (p: number) =>
    sequential ? sequentialLook(p, rounds, share) : singleLook(p, share - spentOnTasks);
  if (!sequential || scope.look !== "met") {
    scope.p = dropP(tested);
    scope.look = lookOf(scope.p);
    scope.improved = scope.p > 0.5 && riseP(tested) <= share;
  }

  const copies = new Set(scope.look === "met" || scope.improved ? tested.filter(differsByCopies) : []);
  const counted = tested.filter((it) => it.taskState.identical || !copies.has(it));
  const strata = counted.map(withoutRecordedCopies);
  const holdsWithout = () =>
    scope.improved
      ? riseP(strata) <= share
      : lookOf(dropP(strata)) === "met" && exceeds(dropFrom(counted, tested.length), policy.tolerance);
  scope.restsOnCopies = copies.size > 0 && !holdsWithout();
  const isDrop = scope.look === "met" && exceeds(scope.drop, policy.tolerance);
  scope.recheck = undefined;
  if (!scope.restsOnCopies || !isDrop) return;
  if (sequential || advisory) scope.recheck = "unfinished";
  else if (counted.some((it) => it.taskState.identical)) scope.recheck = "cleared";
}

export function isTested({ base, head, untested }: TaskMetricState): boolean {
  return base.trials > 0 && head.trials > 0 && !untested;
}

/** How much these tasks contribute to the drop in pass^1, which is averaged over `tasks` tasks. */
function dropFrom(taskMetrics: readonly TaskMetricState[], tasks: number): number {
  return tasks === 0 ? 0 : sum(taskMetrics, ({ base, head }) => passK(base, 1) - passK(head, 1)) / tasks;
}

export const isCleared = (taskMetric: TaskMetricState): boolean => taskRecheck(taskMetric) === "cleared";
export const broke = (taskMetric: TaskMetricState): boolean =>
  taskMetric.test.confirmed === "broke" && !isCleared(taskMetric);
export const fixed = (taskMetric: TaskMetricState): boolean =>
  taskMetric.test.confirmed === "fixed" && !isCleared(taskMetric);

/** A metric that only warns gets no second round, so any drop within a task's first few pairs triggers a re-test. */
const FEW_PAIRS = 6;

/** Whether the task got worse (1) or better (−1) by enough to re-test it, and more pairs could still confirm that. */
export function isOpen(
  { guarded, advisory, test, taskState, metricState }: TaskMetricState,
  direction: 1 | -1,
): boolean {
  if (!(guarded || advisory) || test.confirmed || taskState.plainPairs >= MOST_PAIRS) return false;
  const move = direction * netLossRate(test);
  return isLargeMove(metricState.metric, move) || (advisory && move > 0 && taskState.plainPairs < FEW_PAIRS);
}

export function droppedBroadly({ policy }: MetricState, scope: Scope): boolean {
  return scope.look === "met" && exceeds(scope.drop, policy.tolerance) && scope.recheck !== "cleared";
}

/** Whether a metric's broken tasks amount to a regression (`severe`, `net`) or not; `undefined` if no task broke. */
export function weighBreaks(
  { policy, sequential }: MetricState,
  scope: Scope,
): "severe" | "net" | "tolerated" | "offset" | "may-be-offset" | undefined {
  const broken = scope.taskMetrics.filter(broke);
  if (broken.length === 0) return undefined;
  if (policy.breaks === "any" && broken.some(({ test }) => isSevere(test))) return "severe";
  const retested = scope.taskMetrics.filter((taskMetric) => sequential || taskMetric.advisory);
  const unchecked = retested.filter(
    (taskMetric) => fixed(taskMetric) && taskRecheck(taskMetric) === "unfinished",
  ).length;
  const excess = broken.length - (scope.taskMetrics.filter(fixed).length - unchecked);
  if (excess <= 0 || (scope.improved && !scope.restsOnCopies)) return "offset";
  if (policy.tolerance > 0) {
    const tested = scope.taskMetrics.filter(isTested);
    const uncleared = tested.filter((taskMetric) => !isCleared(taskMetric));
    if (!exceeds(dropFrom(uncleared, tested.length), policy.tolerance)) return "tolerated";
  }
  const rising = unchecked + retested.filter((taskMetric) => isOpen(taskMetric, -1)).length;
  return excess > rising ? "net" : "may-be-offset";
}

export function brokeTasks(metricState: MetricState, scope: Scope): boolean {
  const breaks = weighBreaks(metricState, scope);
  return breaks === "severe" || breaks === "net";
}

export function regressed(metricState: MetricState, scope: Scope): boolean {
  return droppedBroadly(metricState, scope) || brokeTasks(metricState, scope);
}

export function canBlock({ policy, accepted }: MetricState): boolean {
  return policy.mode === "block" && !accepted;
}

/** The head's pass^1, where it is under the metric's floor. */
export function rateUnderFloor({ policy, rounds, all }: MetricState): number | undefined {
  if (policy.floor === undefined || policy.mode === "off" || rounds === 0) return undefined;
  const scored = all.taskMetrics.filter(({ head }) => head.trials > 0);
  const rate = mean(scored, ({ head }) => passK(head, 1));
  return rate !== null && exceeds(policy.floor, rate) ? rate : undefined;
}

export function isCriticalBreak(taskMetric: TaskMetricState): boolean {
  return taskMetric.taskState.task.critical && taskMetric.guarded && broke(taskMetric);
}

export function brokeCriticalPolicy({ task, criticalPolicies }: TaskState): boolean {
  return criticalPolicies.length > 0 && gates(task);
}

export function isViolationAccepted({ plan: { acceptance } }: GateState, { task }: TaskState): boolean {
  return !!acceptance && (acceptance.metrics.includes("safety") || acceptance.tasks.includes(task.id));
}

/** The outcomes so far block, whatever further re-tests show. */
export function isBlocked(gateState: GateState): boolean {
  return (
    gateState.metricStates.some(
      (metricState) =>
        (canBlock(metricState) && regressed(metricState, metricState.unaccepted)) ||
        (!metricState.accepted && rateUnderFloor(metricState) !== undefined) ||
        metricState.all.taskMetrics.some((taskMetric) => isCriticalBreak(taskMetric) && !taskMetric.accepted),
    ) ||
    gateState.taskStates.some(
      (taskState) => brokeCriticalPolicy(taskState) && !isViolationAccepted(gateState, taskState),
    )
  );
}
