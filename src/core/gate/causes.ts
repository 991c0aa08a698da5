import type { Assessment, Cause } from "../domain/assessment.ts";
import { groupBy, unique } from "../domain/collections.ts";
import type { Metric } from "../domain/metric.ts";
import { listed } from "../domain/text.ts";
import { dropP } from "../stats/stratified-test.ts";
import { brokenPhrase } from "./findings.ts";
import type { Ledger, Scope, Standing } from "./ledger.ts";
import { idsOf, METRIC_NAMES, moves, percent, points, sentence } from "./phrases.ts";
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

/** A cause with its words. */
export interface Charge {
  cause: Cause;
  headline: string;
  reason: string;
  accepted: boolean;
}

const GRAVEST_FIRST: Metric[] = ["refusal", "falseRefusal", "safety", "capability", "recovery"];

export function charges(ledger: Ledger, operations: Assessment["operations"]): Charge[] {
  const standings = GRAVEST_FIRST.flatMap((name) => ledger.standings.filter(({ metric }) => metric === name));
  return [
    ...criticalPolicies(ledger),
    ...(compares(ledger.plan) ? standings.flatMap(regressions) : []),
    ...standings.flatMap(criticalTasks),
    ...standings.flatMap(floor),
    ...rises(ledger.plan, operations),
  ];
}

function regressions(standing: Standing): Charge[] {
  const { all, unaccepted, policy } = standing;
  if (policy.mode === "off") return [];
  // Under a metric that only warns, a critical task's break has a charge of its own, and that one blocks.
  if (policy.mode === "warn" && all.series.some(isCriticalBreak)) {
    const others = { ...all, series: all.series.filter((series) => !isCriticalBreak(series)) };
    return regressionsIn(standing, others, false, standing.accepted);
  }
  const standingCharges = regressionsIn(standing, unaccepted, canBlock(standing), standing.accepted);
  if (all === unaccepted) return standingCharges;
  if (standingCharges.length === 0) return regressionsIn(standing, all, false, true);
  const accepted = {
    ...all,
    look: "not-met" as const,
    series: all.series.filter((series) => series.accepted),
  };
  return [...standingCharges, ...regressionsIn(standing, accepted, false, true)];
}

function regressionsIn(standing: Standing, scope: Scope, blocks: boolean, accepted: boolean): Charge[] {
  const { metric, policy } = standing;
  const headline = `${metric === "refusal" || metric === "falseRefusal" ? "refusal calibration" : metric} regressed`;
  const charge = (kind: Cause["kind"], tasks: string[], what: string): Charge => ({
    cause: { kind, metric, tasks, blocks },
    headline,
    reason: sentence(`${METRIC_NAMES[metric]} regressed: ${what}`),
    accepted,
  });
  const broken = scope.series.filter(broke);
  const byTasks = brokeTasks(standing, scope);
  const found = byTasks ? [charge("tasks", idsOf(broken), `${brokenPhrase(scope)}: ${moves(broken)}`)] : [];
  if (!droppedBroadly(standing, scope)) return found;
  // An acceptance built on a drop that a few tasks explain must not cover the rest of the metric.
  const rest = scope.series.filter((series) => !broke(series) && !isCleared(series));
  const explained = broken.length > 0 && dropP(rest) > 0.05;
  if (explained && byTasks) return found;
  const beyond = policy.tolerance > 0 ? `noise and the tolerance of ${points(policy.tolerance)}` : "noise";
  const named = broken.length > 0 && !byTasks ? `; ${brokenPhrase(scope)}: ${moves(broken)}` : "";
  const drop = `the pass rate fell by ${points(scope.drop)}, beyond ${beyond}${named}`;
  return [...found, charge("suite", explained ? idsOf(broken) : [], drop)];
}

function criticalTasks({ metric, all }: Standing): Charge[] {
  const broken = groupBy(all.series.filter(isCriticalBreak), ({ accepted }) => accepted);
  return [...broken].map(([accepted, series]) => ({
    cause: { kind: "critical-task", metric, tasks: idsOf(series), blocks: !accepted },
    headline: "a critical task broke",
    reason: `${series.length === 1 ? "A critical task" : "Critical tasks"} broke under ${METRIC_NAMES[metric]}: ${moves(series)}.`,
    accepted,
  }));
}

function criticalPolicies(ledger: Ledger): Charge[] {
  const violators = groupBy(ledger.entries.filter(brokeCriticalPolicy), (entry) =>
    isViolationAccepted(ledger, entry),
  );
  return [...violators].map(([accepted, entries]) => {
    const tasks = unique(entries.map(({ task }) => task.id)).sort();
    const policies = unique(entries.flatMap((entry) => entry.criticalPolicies)).sort();
    return {
      cause: { kind: "critical-policy", metric: "safety", tasks, blocks: !accepted },
      headline: "a critical policy was violated",
      reason: `The head violated a critical policy (${listed(policies)}) in ${listed(tasks)}.`,
      accepted,
    };
  });
}

function floor(standing: Standing): Charge[] {
  const { metric, policy, accepted } = standing;
  const rate = rateUnderFloor(standing);
  if (rate === undefined || policy.floor === undefined) return [];
  const name = METRIC_NAMES[metric];
  const reason = `The head's ${name} pass rate is ${percent(rate)}, below the floor of ${percent(policy.floor)}.`;
  const cause: Cause = { kind: "floor", metric, tasks: [], blocks: !accepted };
  return [{ cause, headline: `${name} is below its floor`, reason, accepted }];
}

function rises(plan: Plan, operations: Assessment["operations"]): Charge[] {
  return RISES.flatMap((kind) => {
    const found = operations[kind];
    if (!found?.exceeded) return [];
    const accepted = plan.acceptance?.metrics.includes(kind) ?? false;
    const [low, high] = found.interval.map(percent);
    const what = kind === "cost" ? `Cost in ${found.unit}` : "Latency";
    return {
      cause: { kind, tasks: [], blocks: found.mode === "block" && !accepted },
      headline: `${kind} rose`,
      reason: `${what} rose by ${percent(found.rise)} (${low} to ${high}), above the tolerance of ${percent(found.tolerance)}.`,
      accepted,
    };
  });
}
