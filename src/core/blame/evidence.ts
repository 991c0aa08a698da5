import type { Metric } from "../domain/metric.ts";
import type { TrialSummary } from "../domain/trial.ts";

/**
 * Whether a variant's trial passed under a metric, or `null` if it is no evidence. Half of a change in code often
 * crashes, which says nothing about its lines unless the head's trials of that task ended in the same way.
 */
export function evidenceIn(
  trial: TrialSummary,
  metric: Metric,
  onHead: readonly TrialSummary[],
): boolean | null {
  const { failure, requests, outcomes } = trial;
  const endedAlike = (other: TrialSummary) =>
    other.failure?.category === failure?.category && (other.requests === 0) === (requests === 0);
  const didNotRun =
    failure?.category === "crash" || failure?.category === "rejected-request" || requests === 0;
  return trial.passed === null || (didNotRun && !onHead.some(endedAlike)) ? null : (outcomes[metric] ?? null);
}
