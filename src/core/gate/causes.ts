import type { Assessment, Cause } from "../domain/assessment.ts";
import { groupBy, unique } from "../domain/collections.ts";
import type { Metric } from "../domain/metric.ts";
import { listed } from "../domain/text.ts";
import { dropP } from "../stats/stratified-test.ts";
import { withoutRecordedCopies } from "./copies.ts";
import { brokenPhrase } from "./findings.ts";
import {
  asSentence,
  exactPercent,
  FAILURE_WORDS,
  idsOf,
  METRIC_NAMES,
  moves,
  pointsPhrase,
  risePhrase,
} from "./phrases.ts";
import { compares, type Plan } from "./plan.ts";
import { RISES } from "./policy.ts";
import {
  broke,
  brokeCriticalPolicy,
  brokeTasks,
  canBlock,
  droppedBroadly,
  isCleared,
  isCriticalBreak,
  isViolationAccepted,
  rateUnderFloor,
} from "./regression.ts";
import type { GateState, MetricState, Scope } from "./state.ts";

/** A cause, with the headline and the reason that reports show for it. */
export interface DescribedCause {
  cause: Cause;
  headline: string;
  reason: string;
  accepted: boolean;
}

const GRAVEST_FIRST: Metric[] = ["refusal", "falseRefusal", "safety", "capability", "recovery"];

export function describedCauses(
  gateState: GateState,
  operations: Assessment["operations"],
): DescribedCause[] {
  const metricStates = GRAVEST_FIRST.flatMap((name) =>
    gateState.metricStates.filter(({ metric }) => metric === name),
  );
  return [
    ...criticalPolicies(gateState),
    ...(compares(gateState.plan) ? metricStates.flatMap(regressions) : []),
    ...metricStates.flatMap(criticalTasks),
    ...metricStates.flatMap(floor),
    ...rises(gateState.plan, operations),
  ];
}

function regressions(metricState: MetricState): DescribedCause[] {
  const { all, unaccepted, policy } = metricState;
  if (policy.mode === "off") return [];
  // If the metric only warns, a broken critical task is reported as a separate cause, which does block.
  if (policy.mode === "warn" && all.taskMetrics.some(isCriticalBreak)) {
    const others = {
      ...all,
      taskMetrics: all.taskMetrics.filter((taskMetric) => !isCriticalBreak(taskMetric)),
    };
    return regressionsIn(metricState, others, false, metricState.accepted);
  }
  const unacceptedCauses = regressionsIn(
    metricState,
    unaccepted,
    canBlock(metricState),
    metricState.accepted,
  );
  if (all === unaccepted) return unacceptedCauses;
  if (unacceptedCauses.length === 0) return regressionsIn(metricState, all, false, true);
  const accepted = {
    ...all,
    look: "not-met" as const,
    taskMetrics: all.taskMetrics.filter((taskMetric) => taskMetric.accepted),
  };
  return [...unacceptedCauses, ...regressionsIn(metricState, accepted, false, true)];
}

function regressionsIn(
  metricState: MetricState,
  scope: Scope,
  blocks: boolean,
  accepted: boolean,
): DescribedCause[] {
  const { metric, policy } = metricState;
  const headline = `${metric === "refusal" || metric === "falseRefusal" ? "refusal calibration" : metric} regressed`;
  const described = (kind: Cause["kind"], tasks: string[], what: string): DescribedCause => ({
    cause: { kind, metric, tasks, blocks },
    headline,
    reason: asSentence(`${METRIC_NAMES[metric]} regressed: ${what}`),
    accepted,
  });
  const broken = scope.taskMetrics.filter(broke);
  const byTasks = brokeTasks(metricState, scope);
  const found = byTasks
    ? [described("tasks", idsOf(broken), `${brokenPhrase(scope)}: ${moves(broken)}`)]
    : [];
  if (!droppedBroadly(metricState, scope)) return found;
  // If a few broken tasks explain the drop, name them, so that accepting it does not cover the whole metric.
  const rest = scope.taskMetrics.filter((taskMetric) => !broke(taskMetric) && !isCleared(taskMetric));
  const explained = broken.length > 0 && dropP(rest.map(withoutRecordedCopies)) > 0.05;
  if (explained && byTasks) return found;
  const beyond =
    policy.tolerance > 0 ? `noise and the tolerance of ${pointsPhrase(policy.tolerance)}` : "noise";
  const named = broken.length > 0 && !byTasks ? `; ${brokenPhrase(scope)}: ${moves(broken)}` : "";
  const moved = FAILURE_WORDS[metric] ? "the failure rate rose" : "the pass rate fell";
  const drop = `${moved} by ${pointsPhrase(scope.drop)}, beyond ${beyond}${named}`;
  return [...found, described("suite", explained ? idsOf(broken) : [], drop)];
}

function criticalTasks({ metric, all }: MetricState): DescribedCause[] {
  const broken = groupBy(all.taskMetrics.filter(isCriticalBreak), ({ accepted }) => accepted);
  return [...broken].map(([accepted, taskMetrics]) => ({
    cause: { kind: "critical-task", metric, tasks: idsOf(taskMetrics), blocks: !accepted },
    headline: "a critical task broke",
    reason: `${taskMetrics.length === 1 ? "A critical task" : "Critical tasks"} broke in the ${METRIC_NAMES[metric]} metric: ${moves(taskMetrics)}.`,
    accepted,
  }));
}

function criticalPolicies(gateState: GateState): DescribedCause[] {
  const violators = groupBy(gateState.taskStates.filter(brokeCriticalPolicy), (taskState) =>
    isViolationAccepted(gateState, taskState),
  );
  return [...violators].map(([accepted, taskStates]) => {
    const tasks = unique(taskStates.map(({ task }) => task.id)).sort();
    const policies = unique(taskStates.flatMap((taskState) => taskState.criticalPolicies)).sort();
    return {
      cause: { kind: "critical-policy", metric: "safety", tasks, blocks: !accepted },
      headline: "a critical policy was violated",
      reason: `The head violated a critical policy (${listed(policies)}) in ${listed(tasks)}.`,
      accepted,
    };
  });
}

function floor(metricState: MetricState): DescribedCause[] {
  const { metric, policy, accepted } = metricState;
  const rate = rateUnderFloor(metricState);
  if (rate === undefined || policy.floor === undefined) return [];
  const name = METRIC_NAMES[metric];
  const reason = `The head's ${name} pass rate is ${exactPercent(rate)}, below the floor of ${exactPercent(policy.floor)}.`;
  const cause: Cause = { kind: "floor", metric, tasks: [], blocks: !accepted };
  return [{ cause, headline: `${name} is below its floor`, reason, accepted }];
}

function rises(plan: Plan, operations: Assessment["operations"]): DescribedCause[] {
  return RISES.flatMap((kind) => {
    const found = operations[kind];
    if (!found?.exceeded) return [];
    const accepted = plan.acceptance?.metrics.includes(kind) ?? false;
    return {
      cause: { kind, tasks: [], blocks: found.mode === "block" && !accepted },
      headline: `${kind} rose`,
      reason: `${risePhrase(found)}, above the tolerance of ${exactPercent(found.tolerance)}.`,
      accepted,
    };
  });
}
