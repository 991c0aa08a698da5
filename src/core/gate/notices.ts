import type { Assessment } from "../domain/assessment.ts";
import { groupBy } from "../domain/collections.ts";
import { counted, listed } from "../domain/text.ts";
import type { Charge } from "./causes.ts";
import { copiesNotices } from "./copies-notices.ts";
import { withTrials } from "./estimates.ts";
import { patternOf } from "./findings.ts";
import { total, troublesHeadAlone } from "./health.ts";
import type { Ledger } from "./ledger.ts";
import { type Log, sideOutcomes } from "./log.ts";
import { idsOf, METRIC_NAMES, sentence } from "./phrases.ts";
import { compares, type Plan } from "./plan.ts";
import { metricPolicy, RISES, risePolicy } from "./policy.ts";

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
  ledger: Ledger,
  charges: readonly Charge[],
  { metrics, operations }: Pick<Assessment, "metrics" | "operations">,
): string[] {
  return [
    ...charges
      .filter(({ cause }) => !cause.blocks)
      .map(({ reason, accepted }) => `${reason} ${accepted ? "This was accepted." : "This only warns."}`),
    ...copiesNotices(ledger),
    ...ledger.standings.flatMap(({ metric, rounds }) => {
      const result = metrics[metric];
      const noteworthy = result?.finding === "unconfirmed" && rounds > 0;
      return noteworthy
        ? sentence(
            `a change in ${METRIC_NAMES[metric]} is unconfirmed: ${result.why?.replace(/^(up|down) /, "the pass rate is $&")}`,
          )
        : [];
    }),
    ...idleProbes(ledger),
    ...gapsInRates(ledger),
    ...unmeasuredRises(ledger, operations),
    ...providerTrouble(ledger),
  ];
}

function idleProbes({ plan, standings }: Ledger): string[] {
  const probes =
    standings.find(({ metric, policy }) => metric === "refusal" && policy.mode !== "off")?.all.series ?? [];
  const idle = idsOf(probes.filter((series) => patternOf(plan, series) === "never-passes"));
  if (idle.length === 0) return [];
  const [fail, guard] = idle.length === 1 ? ["fails", "guards"] : ["fail", "guard"];
  const where = compares(plan) ? "on both sides" : "every time";
  return [
    `${idle.length} of ${counted(probes.length, "refusal probe")} ${fail} ${where} and ${guard} nothing: ${listed(idle)}.`,
  ];
}

function gapsInRates({ plan, standings }: Ledger): string[] {
  return standings.flatMap(({ metric, all, rounds, policy }) => {
    const name = METRIC_NAMES[metric];
    if (rounds === 0 || policy.mode === "off") return [];
    const defined = withTrials(plan, all.series, plan.k).length;
    const short = withTrials(plan, all.series, 1).length - defined;
    if (short === 0 || defined === 0) return [];
    return `pass^${plan.k} and pass@${plan.k} for ${name} leave out ${counted(short, "task")} with fewer than ${plan.k} scored trials on a side.`;
  });
}

function unmeasuredRises({ plan, rounds }: Ledger, operations: Assessment["operations"]): string[] {
  if (!compares(plan) || rounds === 0) return [];
  return RISES.filter((kind) => risePolicy(plan.gate, kind).mode !== "off" && !operations[kind]).map(
    (kind) =>
      `gate.${kind} was not applied: too few pairs of trials report their ${kind === "cost" ? "tokens" : "time"}.`,
  );
}

function providerTrouble(ledger: Ledger): string[] {
  const bySide = (field: "unscored" | "retried") => {
    const onHead = `${counted(total(ledger, "head", field), "trial")} on the head`;
    return compares(ledger.plan) ? `${onHead} and ${total(ledger, "base", field)} on the base` : onHead;
  };
  const found: string[] = [];
  if (total(ledger, "base", "unscored") + total(ledger, "head", "unscored") > 0) {
    found.push(`Unscored, and counted neither as passes nor as failures: ${bySide("unscored")}.`);
  }
  if (troublesHeadAlone(ledger, "retried")) {
    found.push(`This change seems to provoke provider errors: ${bySide("retried")} needed retries.`);
  }
  return found;
}
