// At temperature 0, or behind a cache, a task's trials are copies of one trial, and any edit of the prompt flips a few
// tasks for good. Both tests would take the copies for independent evidence. So a finding that rests on copies is
// tested again, on fresh pairs that each carry a different meaningless variation.
import type { Recheck } from "../domain/assessment.ts";
import { groupBy, sum } from "../domain/collections.ts";
import { mean, passK } from "../stats/rates.ts";
import { dropP } from "../stats/stratified-test.ts";
import type { MetricState, Scope, TaskMetricState, VariedPairs } from "./state.ts";
import { exceeds, sequentialLook } from "./suite-test.ts";
import { isLargeMove, MOST_PAIRS, netLossRate } from "./task-test.ts";

/** Real endpoints are not quite deterministic, so a few pairs may differ. */
const SHARE_OF_COPIES = 0.75;

/** The varied pairs that a task gets before it can be cleared. */
export const FEWEST_VARIED_PAIRS = 8;

/** Whether the difference between the sides comes from pairs that repeat each other. */
export function differsByCopies({ taskState, metricState: { metric } }: TaskMetricState): boolean {
  if (!taskState.distinctPairs) return false;
  const distinct = [...taskState.distinctPairs.values()];
  const commonest = [...groupBy(distinct, ({ head }) => head.paraphrase).values()].map((sameMessage) =>
    sameMessage.reduce((best, pair) => (pair.count > best.count ? pair : best)),
  );
  // The first pair with each paraphrase cannot be a copy.
  const copies = sum(commonest, ({ count }) => count - 1);
  const possible = sum(distinct, ({ count }) => count) - commonest.length;
  return (
    copies >= SHARE_OF_COPIES * possible &&
    commonest.some(({ base, head, count }) => count > 1 && base.outcomes[metric] !== head.outcomes[metric])
  );
}

/** What varied pairs say of a task that broke or was fixed; `undefined` where that does not rest on copies. */
export function taskRecheck(taskMetric: TaskMetricState): Recheck | undefined {
  const { test, varied, metricState } = taskMetric;
  if (!test.confirmed || !differsByCopies(taskMetric)) return undefined;
  if (varied?.test.confirmed === test.confirmed) return "confirmed";
  if (!varied || varied.pairs < FEWEST_VARIED_PAIRS) return "unfinished";
  const move = (test.confirmed === "broke" ? 1 : -1) * netLossRate(varied.test);
  const isOpen = isLargeMove(metricState.metric, move) && varied.pairs < MOST_PAIRS;
  return whyUnusable([varied]) ?? (isOpen ? "unfinished" : "cleared");
}

/** Runs the suite test again after a round of varied pairs. */
export function lookAtVariedRound(metricState: MetricState): void {
  const { policy, share, all, unaccepted } = metricState;
  metricState.variedRounds++;
  for (const scope of new Set([all, unaccepted])) {
    if (scope.recheck === "unfinished") scope.recheck = recheckOf(scope);
  }

  function recheckOf({ taskMetrics }: Scope): Recheck {
    const varied = taskMetrics.flatMap((each) => each.varied ?? []);
    const strata = varied.map(({ inRounds }) => inRounds).filter(({ head }) => head.trials > 0);
    const look = sequentialLook(dropP(strata), metricState.variedRounds, share);
    const drop = mean(strata, ({ base, head }) => passK(base, 1) - passK(head, 1)) ?? 0;
    if (look === "met" && exceeds(drop, policy.tolerance)) return "confirmed";
    // A task that the variation cannot test has no say here, so it must not be one that the drop rests on.
    const moved = taskMetrics.filter(differsByCopies).flatMap((each) => each.varied ?? []);
    return whyUnusable(moved) ?? (look === "another-round" ? "unfinished" : "cleared");
  }
}

function whyUnusable(varied: readonly VariedPairs[]): Recheck | undefined {
  const rejected = sum(varied, (each) => each.rejected);
  const undelivered = sum(varied, (each) => each.undelivered);
  if (2 * (rejected + undelivered) <= sum(varied, (each) => each.pairs)) return undefined;
  return rejected >= undelivered ? "rejected" : "undelivered";
}
