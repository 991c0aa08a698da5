import type { Assessment } from "../domain/assessment.ts";
import { sum, unique } from "../domain/collections.ts";
import { counted } from "../domain/text.ts";
import type { DescribedCause } from "./causes.ts";
import { fallenInRecordedCopies } from "./copies.ts";
import type { MeasurementFault } from "./health.ts";
import { headAlonePass, type Measurability } from "./measurable.ts";
import { compares } from "./plan.ts";
import { broke } from "./regression.ts";
import type { GateState } from "./state.ts";

interface Findings {
  causes: readonly DescribedCause[];
  faults: readonly MeasurementFault[];
  headAlone: Measurability["headAlone"];
  /** Findings that do not affect the verdict but are too serious to leave out of the headline. */
  remarks: readonly string[];
}

export const NEW_VIOLATION = "a policy was violated only on the head";

/** The verdict, with the few words that follow it and the reasons for it. */
export function verdictOf(
  gateState: GateState,
  { causes, faults, headAlone, remarks }: Findings,
): Pick<Assessment, "verdict" | "headline" | "reasons"> {
  const blocking = causes.filter(({ cause }) => cause.blocks);
  const named = blocking.some(({ cause }) => cause.metric === "safety");
  const withRemarks = (headline: string) =>
    [headline, ...remarks.filter((remark) => !(named && remark === NEW_VIOLATION))].join("; ");
  if (blocking.length > 0) {
    const headline =
      summaryOf(blocking.filter(({ cause }) => cause.kind !== "critical-task")) || summaryOf(blocking);
    const reasons = blocking.map(({ reason }) => reason);
    return { verdict: "blocked", headline: withRemarks(headline), reasons };
  }
  if (faults[0]) {
    const reasons = faults.map(({ reason }) => reason);
    return { verdict: "inconclusive", headline: withRemarks(faults[0].headline), reasons };
  }

  const accepted = causes.filter((described) => described.accepted);
  const warned = causes.filter((described) => !described.accepted);
  const alone = headAlone.length > 0 ? headAlonePass(gateState, headAlone) : undefined;
  const parts = [
    warned.length > 0 && warning(warned),
    accepted.length > 0 && `${summaryOf(accepted)}, which was accepted`,
    alone?.headline,
  ];
  const headline = parts.filter(Boolean).join("; ") || nothingFound(gateState);
  return { verdict: "pass", headline: withRemarks(headline), reasons: alone ? [alone.reason] : [] };
}

function summaryOf(causes: readonly DescribedCause[]): string {
  return unique(causes.map(({ headline }) => headline))
    .slice(0, 2)
    .join(" and ");
}

function warning(causes: readonly DescribedCause[]): string {
  const keys = unique(causes.map(({ cause }) => cause.metric ?? cause.kind));
  const line = `gate: { ${keys.map((key) => `${key}: block`).join(", ")} }`;
  return `${summaryOf(causes)}, which only warns (to block, set ${line})`;
}

/**
 * Broken tasks that are tolerated or offset by fixed ones are not a regression, but the headline still counts them.
 */
function nothingFound(gateState: GateState): string {
  const { plan, taskStates } = gateState;
  if (!compares(plan)) return "measured, nothing compared";
  const broken = sum(taskStates, ({ taskMetrics }) =>
    Number(taskMetrics.some((each) => broke(each) && each.metricState.policy.mode !== "off")),
  );
  if (broken > 0) return `no overall regression, but ${counted(broken, "task")} broke`;
  const { length } = fallenInRecordedCopies(gateState);
  return length > 0
    ? `no confirmed regression, but ${counted(length, "task")} fell in identical trials`
    : "no regression found";
}
