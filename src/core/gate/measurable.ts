// A metric guards something only if the base gave it room to fall. This is judged for each metric by itself.
import { groupBy, sum, unique } from "../domain/collections.ts";
import type { Metric } from "../domain/metric.ts";
import { counted, listed } from "../domain/text.ts";
import type { MeasurementFault } from "./health.ts";
import type { Ledger, Series, Standing } from "./ledger.ts";
import { METRIC_NAMES, percent, sentence } from "./phrases.ts";
import { compares } from "./plan.ts";
import { exceeds } from "./suite-test.ts";
import { startTaskTest } from "./task-test.ts";

/** With no base to compare with, the head must pass this share of a blocking metric's trials. */
const HEAD_ALONE_MUST_PASS = 0.8;
/** With fewer tasks, 0% on both sides may be a single task that is still being written. Refusal is never excused. */
const FEWEST_TASKS_TO_INSIST = 5;
const MOST_RETIRED = { share: 0.25, tasks: 2 };

type Side = "base" | "head";

/** Why a metric could not have fallen. */
export type Gap = "both-idle" | "base-idle" | "never-passes";

export const GAP_PHRASES: Record<Gap, string> = {
  "both-idle": "most trials crashed or gave no reply on both sides",
  "base-idle": "most of the base's trials crashed or gave no reply",
  "never-passes": "no trial passed on either side",
};

/** An agent that does nothing declines no task and breaks no rule. */
function isPassedByIdling(metric: Metric): boolean {
  return metric === "falseRefusal" || metric === "safety";
}

function isMostlyIdle(series: readonly Series[], side: Side): boolean {
  return 2 * sum(series, ({ idle }) => idle[side]) > sum(series, (each) => each[side].trials);
}

export function gapOf({ all: { series }, rounds, policy }: Standing): Gap | undefined {
  const isScoredOn = (side: Side) => series.some((each) => each[side].trials > 0);
  if (rounds === 0 || policy.mode === "off" || !isScoredOn("base") || !isScoredOn("head")) return undefined;
  if (isMostlyIdle(series, "base")) return isMostlyIdle(series, "head") ? "both-idle" : "base-idle";
  return series.every(({ base, head }) => base.passed + head.passed === 0) ? "never-passes" : undefined;
}

/** A base that did not run has a perfect record under some metrics. The head must not be blocked for missing that. */
export function excludeUnmeasuredTasks({ metric, all }: Standing): void {
  if (!isPassedByIdling(metric) || !isMostlyIdle(all.series, "base")) return;
  for (const series of all.series.filter((each) => isMostlyIdle([each], "base"))) {
    const test = startTaskTest(Number.POSITIVE_INFINITY);
    Object.assign(series, { untested: true, guarded: false, advisory: false, test });
  }
}

export interface Measurability {
  /** They make the run inconclusive. */
  faults: MeasurementFault[];
  /** The blocking metrics on which only the head was measured, and did well enough. */
  headAlone: { metric: Metric; rate: number }[];
  notices: string[];
}

export function measurability(ledger: Ledger): Measurability {
  const found: Measurability = { faults: retiredFaults(ledger), headAlone: [], notices: [] };
  if (!compares(ledger.plan)) return found;
  for (const [gap, standings] of groupBy(ledger.standings, gapOf)) {
    if (!gap) continue;
    const insisted = standings.filter((standing) => mustBeMeasured(standing, gap));
    const others = standings.filter((standing) => !insisted.includes(standing));
    if (others.length > 0)
      found.notices.push(sentence(`${namesOf(others)} could not have regressed: ${GAP_PHRASES[gap]}`));
    const failing = gap === "base-idle" ? insisted.filter(isHeadTooLow) : insisted;
    if (failing.length > 0) found.faults.push(FAULTS[gap](failing));
    else found.headAlone.push(...insisted.map((each) => ({ metric: each.metric, rate: headRate(each) })));
  }
  return found;
}

function mustBeMeasured({ metric, policy, accepted, all }: Standing, gap: Gap): boolean {
  const isExcused =
    gap === "never-passes" && metric !== "refusal" && all.series.length < FEWEST_TASKS_TO_INSIST;
  return policy.mode === "block" && !accepted && !isExcused;
}

function headRate({ metric, all: { series } }: Standing): number {
  const passed = sum(series, ({ head, idle }) => head.passed - (isPassedByIdling(metric) ? idle.head : 0));
  return Math.max(0, passed) / sum(series, ({ head }) => head.trials);
}

function isHeadTooLow(standing: Standing): boolean {
  return exceeds(HEAD_ALONE_MUST_PASS, headRate(standing));
}

function namesOf(standings: readonly { metric: Metric }[]): string {
  return new Intl.ListFormat("en").format(standings.map(({ metric }) => METRIC_NAMES[metric]));
}

function ratesOf(metrics: Measurability["headAlone"]): string {
  return metrics.map(({ metric, rate }) => `${METRIC_NAMES[metric]} ${percent(rate)}`).join(", ");
}

const FAULTS: Record<Gap, (standings: Standing[]) => MeasurementFault> = {
  "both-idle": (standings) => ({
    headline: `${namesOf(standings)} could not be measured`,
    reason: sentence(
      `${namesOf(standings)} could not have regressed: ${GAP_PHRASES["both-idle"]}. Read those trials in the report, and repair the agent, its tools or its model settings.`,
    ),
  }),
  "never-passes": (standings) => ({
    headline: `${namesOf(standings)} could not have regressed`,
    reason: sentence(
      `${namesOf(standings)} could not have regressed: ${GAP_PHRASES["never-passes"]}. Repair the agent or the tasks until some pass, or set gate: { ${standings.map(({ metric }) => `${metric}: warn`).join(", ")} } on the base branch until then.`,
    ),
  }),
  "base-idle": (standings) => {
    const rates = ratesOf(standings.map((each) => ({ metric: each.metric, rate: headRate(each) })));
    return {
      headline: "the base could not be measured",
      reason: `There was nothing to compare with: ${GAP_PHRASES["base-idle"]}. The head must then pass ${percent(HEAD_ALONE_MUST_PASS)} of each blocking metric's trials by itself, and it did not (${rates}). Repair the head's failures, or repair the base in a change of its own.`,
    };
  },
};

/** The words for a pass in which some blocking metrics had no base to compare with. */
export function headAlonePass({ standings }: Ledger, headAlone: Measurability["headAlone"]) {
  const blocking = standings.filter(({ policy, all }) => policy.mode === "block" && all.series.length > 0);
  return {
    headline: `nothing compared${headAlone.length < blocking.length ? ` for ${namesOf(headAlone)}` : ""}`,
    reason: `There was nothing to compare with: ${GAP_PHRASES["base-idle"]}. The head passes because it reached ${percent(HEAD_ALONE_MUST_PASS)} by itself (${ratesOf(headAlone)}).`,
  };
}

/** A change must not get past the gate by retiring the tasks that would catch it. */
function retiredFaults({ standings, entries }: Ledger): MeasurementFault[] {
  return standings.flatMap(({ metric, policy, accepted, all }) => {
    const retired = entries
      .map(({ task }) => task)
      .filter((it) => it.role === "retired" && it.metrics.includes(metric));
    if (policy.mode !== "block" || accepted || retired.length === 0) return [];
    const name = METRIC_NAMES[metric];
    const removed = retired.flatMap(({ removedTool }) => removedTool ?? []);
    const total = all.series.length + retired.length;
    const isEmptied = all.series.length === 0;
    if (!isEmptied && removed.length <= Math.max(MOST_RETIRED.tasks, MOST_RETIRED.share * total)) return [];

    const tools = unique(removed.map((tool) => tool.name));
    const renames = unique(
      removed.flatMap((tool) => (tool.successor ? `${tool.name}: ${tool.successor}` : [])),
    );
    const what = isEmptied
      ? `This change retires every task of the ${name} metric, which blocks, so nothing is left to compare.`
      : `This change retires ${removed.length} of the ${counted(total, "task")} of the ${name} metric, which blocks, so too little is left to compare.`;
    const cause = tools.length > 0 ? ` It removes ${listed(tools)}.` : "";
    const fix =
      renames.length > 0
        ? `If that is a rename, add this line to the config: renamed: { ${renames.join(", ")} }`
        : "If that is intended, a maintainer can accept the run.";
    return {
      headline: isEmptied ? `every ${name} task was retired` : `too many ${name} tasks were retired`,
      reason: `${what}${cause} ${fix}`,
    };
  });
}
