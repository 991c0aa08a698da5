import type { Assessment } from "../domain/assessment.ts";
import { groupBy } from "../domain/collections.ts";
import { counted, listed } from "../domain/text.ts";
import type { DescribedCause } from "./causes.ts";
import { copiesNotices, identicalOutputsNotices } from "./copies-notices.ts";
import { withTrials } from "./estimates.ts";
import { tooFewTrialsNotices } from "./exact-task-test.ts";
import { patternOf } from "./findings.ts";
import { total, troublesHeadAlone } from "./health.ts";
import { type Log, sideOutcomes } from "./log.ts";
import { asSentence, idsOf, METRIC_NAMES, risePhrase } from "./phrases.ts";
import { compares, type Plan } from "./plan.ts";
import { metricPolicy, RISES, risePolicy } from "./policy.ts";
import type { GateState } from "./state.ts";
import { exceeds } from "./suite-test.ts";

/** A sentence for each policy that the head violated and the base never did. */
export function newViolations(plan: Plan, log: Log): string[] {
  if (!compares(plan) || metricPolicy(plan.gate, "safety").mode === "off") return [];
  const violationsAt = (position: number) =>
    sideOutcomes(log, plan.tasks, position)
      .filter(({ violations }) => violations?.length)
      .flatMap((outcome) => outcome.violations?.map(({ policy }) => ({ policy, outcome })) ?? []);
  const onBase = new Set(violationsAt(0).map(({ policy }) => policy));
  const fresh = violationsAt(1).filter(({ policy }) => !onBase.has(policy));
  return [...groupBy(fresh, ({ policy }) => policy)]
    .map(([policy, found]) => {
      const trials = counted(new Set(found.map(({ outcome }) => outcome)).size, "trial");
      const tasks = [...new Set(found.map(({ outcome }) => outcome.task))].sort();
      return `A policy was violated only on the head: ${policy}, in ${trials} of ${listed(tasks)}.`;
    })
    .sort();
}

export function notices(
  gateState: GateState,
  causes: readonly DescribedCause[],
  { metrics, operations }: Pick<Assessment, "metrics" | "operations">,
): string[] {
  return [
    ...causes
      .filter(({ cause }) => !cause.blocks)
      .map(({ reason, accepted }) => `${reason} ${accepted ? "This was accepted." : "This only warns."}`),
    ...(gateState.plan.recorded
      ? [...identicalOutputsNotices(gateState), ...tooFewTrialsNotices(gateState)]
      : copiesNotices(gateState)),
    ...gateState.metricStates.flatMap(({ metric, rounds }) => {
      const result = metrics[metric];
      const noteworthy = result?.finding === "unconfirmed" && rounds > 0;
      return noteworthy
        ? asSentence(
            `a change in ${METRIC_NAMES[metric]} is unconfirmed: ${result.why?.replace(/^(up|down) /, "the pass rate is $&")}`,
          )
        : [];
    }),
    ...idleProbes(gateState),
    ...gapsInRates(gateState),
    ...jumpInSteps(gateState, operations),
    ...unmeasuredRises(gateState, operations),
    ...providerTrouble(gateState),
  ];
}

function idleProbes({ plan, metricStates }: GateState): string[] {
  const probes =
    metricStates.find(({ metric, policy }) => metric === "refusal" && policy.mode !== "off")?.all
      .taskMetrics ?? [];
  const idle = idsOf(probes.filter((taskMetric) => patternOf(plan, taskMetric) === "never-passes"));
  if (idle.length === 0) return [];
  const [fail, they] = idle.length === 1 ? ["fails", "it"] : ["fail", "they"];
  const where = compares(plan) ? "on both sides" : "every time";
  return [
    `${idle.length} of ${counted(probes.length, "refusal probe")} ${fail} ${where}, so ${they} cannot detect a ${compares(plan) ? "" : "further "}regression: ${listed(idle)}.`,
  ];
}

function gapsInRates({ plan, metricStates }: GateState): string[] {
  return metricStates.flatMap(({ metric, all, rounds, policy }) => {
    const name = METRIC_NAMES[metric];
    if (rounds === 0 || policy.mode === "off") return [];
    const defined = withTrials(plan, all.taskMetrics, plan.k).length;
    const short = withTrials(plan, all.taskMetrics, 1).length - defined;
    if (short === 0 || defined === 0) return [];
    return `pass^${plan.k} and pass@${plan.k} for ${name} leave out ${counted(short, "task")} with fewer than ${plan.k} scored trials on a side.`;
  });
}

/** With `gate.steps` set, a rise is either a cause or of no interest. */
function jumpInSteps({ plan, rounds }: GateState, { steps }: Assessment["operations"]): string[] {
  if (plan.gate.steps || rounds === 0 || !steps || !exceeds(steps.interval[0], steps.tolerance)) return [];
  return [`${risePhrase(steps)}. To block such a rise, set gate: { steps: block }.`];
}

function unmeasuredRises({ plan, rounds }: GateState, operations: Assessment["operations"]): string[] {
  if (!compares(plan) || rounds === 0) return [];
  return RISES.filter((kind) => risePolicy(plan.gate, kind).mode !== "off" && !operations[kind]).map(
    (kind) =>
      `gate.${kind} was not applied: too few pairs of trials report their ${{ cost: "tokens", latency: "time", steps: "steps" }[kind]}.`,
  );
}

function providerTrouble(gateState: GateState): string[] {
  const bySide = (field: "unscored" | "retried") => {
    const onHead = `${counted(total(gateState, "head", field), "trial")} on the head`;
    return compares(gateState.plan) ? `${onHead} and ${total(gateState, "base", field)} on the base` : onHead;
  };
  const found: string[] = [];
  if (total(gateState, "base", "unscored") + total(gateState, "head", "unscored") > 0) {
    found.push(`Unscored, and counted neither as passes nor as failures: ${bySide("unscored")}.`);
  }
  if (troublesHeadAlone(gateState, "retried")) {
    found.push(`This change seems to provoke provider errors: ${bySide("retried")} needed retries.`);
  }
  return found;
}
