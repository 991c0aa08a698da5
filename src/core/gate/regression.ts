import { sum } from "../domain/collections.ts";
import { gates } from "../domain/task.ts";
import { mean, passK } from "../stats/rates.ts";
import { dropP, riseP } from "../stats/stratified-test.ts";
import { differsByCopies, taskRecheck } from "./copies.ts";
import type { Entry, Ledger, Scope, Series, Standing } from "./ledger.ts";
import { excludeUnmeasuredTasks } from "./measurable.ts";
import { exceeds, sequentialLook, singleLook } from "./suite-test.ts";
import { fallOf, isLargeMove, isSevere, MOST_PAIRS } from "./task-test.ts";

/** Runs a metric's suite test after a round that all of its tasks have had. */
export function lookAt(standing: Standing): void {
  if (++standing.rounds === 1) excludeUnmeasuredTasks(standing);
  lookAtScope(standing, standing.all);
  if (standing.unaccepted !== standing.all) lookAtScope(standing, standing.unaccepted);
}

function lookAtScope({ sequential, advisory, rounds, share, policy }: Standing, scope: Scope): void {
  const tested = scope.series.filter(isTested);
  scope.drop = dropFrom(tested, tested.length);
  const lookOf = (p: number) => (sequential ? sequentialLook(p, rounds, share) : singleLook(p, share));
  if (!sequential || scope.look !== "met") {
    scope.p = dropP(tested);
    scope.look = lookOf(scope.p);
    scope.improved = scope.p > 0.5 && riseP(tested) <= share;
  }

  const independent =
    scope.look === "met" || scope.improved ? tested.filter((it) => !differsByCopies(it)) : tested;
  const holdsWithout = () =>
    scope.improved
      ? riseP(independent) <= share
      : lookOf(dropP(independent)) === "met" &&
        exceeds(dropFrom(independent, tested.length), policy.tolerance);
  scope.restsOnCopies = independent.length < tested.length && !holdsWithout();
  const isDrop = scope.look === "met" && exceeds(scope.drop, policy.tolerance);
  scope.recheck = scope.restsOnCopies && isDrop && (sequential || advisory) ? "unfinished" : undefined;
}

function isTested({ base, head, untested }: Series): boolean {
  return base.trials > 0 && head.trials > 0 && !untested;
}

/** The part of the drop in pass^1, over so many tasks, that comes from these. */
function dropFrom(series: readonly Series[], tasks: number): number {
  return tasks === 0 ? 0 : sum(series, ({ base, head }) => passK(base, 1) - passK(head, 1)) / tasks;
}

export const isCleared = (series: Series): boolean => taskRecheck(series) === "cleared";
export const broke = (series: Series): boolean => series.test.confirmed === "broke" && !isCleared(series);
export const fixed = (series: Series): boolean => series.test.confirmed === "fixed" && !isCleared(series);

/** A metric that only warns gets no second round, so in its first few pairs any fall of a task is worth a re-test. */
const FEW_PAIRS = 6;

/** It has moved far, down (1) or up (−1), and more pairs could still confirm that. */
export function isOpen({ guarded, advisory, test, entry, standing }: Series, direction: 1 | -1): boolean {
  if (!(guarded || advisory) || test.confirmed || entry.plainPairs >= MOST_PAIRS) return false;
  const move = direction * fallOf(test);
  return isLargeMove(standing.metric, move) || (advisory && move > 0 && entry.plainPairs < FEW_PAIRS);
}

export function droppedBroadly({ policy }: Standing, scope: Scope): boolean {
  return scope.look === "met" && exceeds(scope.drop, policy.tolerance) && scope.recheck !== "cleared";
}

/** What a metric's broken tasks come to; `undefined` when there is none. */
export function weighBreaks(
  { policy, sequential }: Standing,
  scope: Scope,
): "severe" | "net" | "tolerated" | "offset" | "may-be-offset" | undefined {
  const broken = scope.series.filter(broke);
  if (broken.length === 0) return undefined;
  if (policy.breaks === "any" && broken.some(({ test }) => isSevere(test))) return "severe";
  const retested = scope.series.filter((series) => sequential || series.advisory);
  const unchecked = retested.filter((series) => fixed(series) && taskRecheck(series) === "unfinished").length;
  const excess = broken.length - (scope.series.filter(fixed).length - unchecked);
  if (excess <= 0 || (scope.improved && !scope.restsOnCopies)) return "offset";
  if (policy.tolerance > 0) {
    const tested = scope.series.filter(isTested);
    const uncleared = tested.filter((series) => !isCleared(series));
    if (!exceeds(dropFrom(uncleared, tested.length), policy.tolerance)) return "tolerated";
  }
  const rising = unchecked + retested.filter((series) => isOpen(series, -1)).length;
  return excess > rising ? "net" : "may-be-offset";
}

export function brokeTasks(standing: Standing, scope: Scope): boolean {
  const breaks = weighBreaks(standing, scope);
  return breaks === "severe" || breaks === "net";
}

export function regressed(standing: Standing, scope: Scope): boolean {
  return droppedBroadly(standing, scope) || brokeTasks(standing, scope);
}

export function canBlock({ policy, accepted }: Standing): boolean {
  return policy.mode === "block" && !accepted;
}

/** The head's pass^1, where it is under the metric's floor. */
export function rateUnderFloor({ policy, rounds, all }: Standing): number | undefined {
  if (policy.floor === undefined || policy.mode === "off" || rounds === 0) return undefined;
  const scored = all.series.filter(({ head }) => head.trials > 0);
  const rate = mean(scored, ({ head }) => passK(head, 1));
  return rate !== null && exceeds(policy.floor, rate) ? rate : undefined;
}

export function isCriticalBreak(series: Series): boolean {
  return series.entry.task.critical && series.guarded && broke(series);
}

export function brokeCriticalPolicy({ task, criticalPolicies }: Entry): boolean {
  return criticalPolicies.length > 0 && gates(task);
}

export function isViolationAccepted({ plan: { acceptance } }: Ledger, { task }: Entry): boolean {
  return !!acceptance && (acceptance.metrics.includes("safety") || acceptance.tasks.includes(task.id));
}

/** The outcomes so far block, whatever further re-tests show. */
export function isBlocked(ledger: Ledger): boolean {
  return (
    ledger.standings.some(
      (standing) =>
        (canBlock(standing) && regressed(standing, standing.unaccepted)) ||
        (!standing.accepted && rateUnderFloor(standing) !== undefined) ||
        standing.all.series.some((series) => isCriticalBreak(series) && !series.accepted),
    ) || ledger.entries.some((entry) => brokeCriticalPolicy(entry) && !isViolationAccepted(ledger, entry))
  );
}
