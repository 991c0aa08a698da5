// At temperature 0, or behind a cache, a task's trials are copies of one trial, and any edit of the prompt flips a
// few tasks in every trial. The task test and the suite test would both treat those copies as independent evidence.
// So a finding that depends on copies is re-tested on fresh pairs, each with a different meaningless variation.
import type { Recheck } from "../domain/assessment.ts";
import { groupBy, sum } from "../domain/collections.ts";
import type { Metric } from "../domain/metric.ts";
import { mean, passK } from "../stats/rates.ts";
import { type Counts, dropP, type Stratum } from "../stats/stratified-test.ts";
import type { Score } from "./plan.ts";
import type { DistinctPair, GateState, MetricState, Scope, TaskMetricState, VariedPairs } from "./state.ts";
import { exceeds, sequentialLook } from "./suite-test.ts";
import { isLargeMove, MOST_PAIRS, netLossRate } from "./task-test.ts";

/** Real endpoints are not quite deterministic, so a few pairs may differ. */
export const SHARE_OF_COPIES = 0.75;

/** The varied pairs that a task gets before it can be cleared. */
export const FEWEST_VARIED_PAIRS = 8;

/** Whether the difference between the sides comes from pairs that repeat each other. */
export function differsByCopies({
  taskState,
  metricState: { metric },
  base,
  head,
}: TaskMetricState): boolean {
  if (taskState.identical !== undefined)
    return taskState.identical && base.passed * head.trials !== head.passed * base.trials;
  if (!taskState.distinctPairs) return false;
  const pairs = [...taskState.distinctPairs.values()];
  // An agent's servers may each send their own request, as with a start-up time in it. Each then has its own copies.
  const byRequest = ({ base, head }: DistinctPair) =>
    `${head.paraphrase} ${base.firstRequest} ${head.firstRequest}`;
  const byParaphrase = ({ head }: DistinctPair) => `${head.paraphrase}`;
  return [byParaphrase, byRequest].some((inputOf) =>
    repeatsItself([...groupBy(pairs, inputOf).values()], metric),
  );
}

/** Whether each side's scored trials all have the same output. A single trial on each side repeats nothing. */
export function areIdentical(sides: readonly (readonly (Score | undefined)[])[]): boolean {
  const digests = sides.map((trials) =>
    trials.flatMap((trial) => (trial && trial.passed !== null ? [trial.digest] : [])),
  );
  return (
    digests.some(({ length }) => length > 1) &&
    digests.every((side) => side.every((digest) => digest !== undefined && digest === side[0]))
  );
}

export function fallenInRecordedCopies({ metricStates }: GateState): TaskMetricState[] {
  return metricStates
    .flatMap(({ all }) => all.taskMetrics)
    .filter(
      ({ taskState, base, head }) =>
        taskState.identical && base.passed * head.trials > head.passed * base.trials,
    );
}

/** A task's counts for the suite test. Recorded copies cannot be re-tested, and are worth one trial on each side. */
export function withoutRecordedCopies(taskMetric: TaskMetricState): Stratum {
  const { taskState, base, head } = taskMetric;
  if (!taskState.identical) return taskMetric;
  const single = (counts: Counts) => ({ passed: Math.round(passK(counts, 1)), trials: 1 });
  return { base: single(base), head: single(head) };
}

/** Each group holds pairs that were given the same input. */
function repeatsItself(groups: readonly DistinctPair[][], metric: Metric): boolean {
  const outputOf = ({ base, head }: DistinctPair) =>
    `${base.digest} ${base.passed} ${head.digest} ${head.passed}`;
  const countOf = (pairs: readonly DistinctPair[]) => sum(pairs, ({ count }) => count);
  const commonest = groups.map((group) =>
    [...groupBy(group, outputOf).values()].reduce((best, alike) =>
      countOf(alike) > countOf(best) ? alike : best,
    ),
  );
  // The first pair of each group cannot be a copy.
  const copies = sum(commonest, countOf) - groups.length;
  const possible = sum(groups, countOf) - groups.length;
  const differs = ({ base, head }: DistinctPair) => base.outcomes[metric] !== head.outcomes[metric];
  return (
    copies >= SHARE_OF_COPIES * possible &&
    commonest.some((alike) => countOf(alike) > 1 && alike.some(differs))
  );
}

/** The result of re-testing a broken or fixed task with varied pairs; `undefined` if it did not depend on copies. */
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
    // Tasks whose varied pairs are unusable add no evidence here, so the drop is not cleared if it depends on them.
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
