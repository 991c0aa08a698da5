import { mean, passK } from "../stats/rates.ts";
import { dropP, riseP } from "../stats/stratified-test.ts";
import type { Entry, Ledger, Scope, Series, Standing } from "./ledger.ts";
import { gates } from "../domain/task.ts";
import { exceeds, sequentialLook, singleLook } from "./suite-test.ts";
import { fallOf, isLargeMove, isSevere } from "./task-test.ts";

export const MOST_PAIRS = 60;

/** Runs a metric's suite test after a round that all of its tasks have had. */
export function lookAt(standing: Standing): void {
  standing.rounds++;
  lookAtScope(standing, standing.all);
  if (standing.unaccepted !== standing.all) lookAtScope(standing, standing.unaccepted);
}

function lookAtScope({ sequential, rounds, share }: Standing, scope: Scope): void {
  const scored = scope.series.filter(({ base, head }) => base.trials > 0 && head.trials > 0);
  scope.drop = mean(scored, ({ base, head }) => passK(base, 1) - passK(head, 1)) ?? 0;
  if (sequential && scope.look === "met") return;
  scope.p = dropP(scored);
  scope.look = sequential ? sequentialLook(scope.p, rounds, share) : singleLook(scope.p, share);
  scope.improved = scope.p > 0.5 && riseP(scored) <= share;
}

export const broke = ({ test }: Series): boolean => test.confirmed === "broke";
export const fixed = ({ test }: Series): boolean => test.confirmed === "fixed";

/** It has moved far, down (1) or up (−1), and more pairs could still confirm that. */
export function isOpen({ guarded, test, entry, standing }: Series, direction: 1 | -1): boolean {
  return (
    guarded &&
    !test.confirmed &&
    entry.pairs < MOST_PAIRS &&
    isLargeMove(standing.metric, direction * fallOf(test))
  );
}

export function droppedBroadly({ policy }: Standing, scope: Scope): boolean {
  return scope.look === "met" && exceeds(scope.drop, policy.tolerance);
}

/** What a metric's broken tasks come to; `undefined` when there is none. */
export function weighBreaks(
  { policy, sequential }: Standing,
  scope: Scope,
): "severe" | "net" | "tolerated" | "offset" | "may-be-offset" | undefined {
  const broken = scope.series.filter(broke);
  if (broken.length === 0) return undefined;
  if (policy.breaks === "any" && broken.some(({ test }) => isSevere(test))) return "severe";
  const excess = broken.length - scope.series.filter(fixed).length;
  if (excess <= 0 || scope.improved) return "offset";
  if (policy.tolerance > 0 && !exceeds(scope.drop, policy.tolerance))
    return "tolerated";
  const rising = sequential ? scope.series.filter((series) => isOpen(series, -1)).length : 0;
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
