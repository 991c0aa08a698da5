import type { Assessment } from "../domain/assessment.ts";
import { sum, unique } from "../domain/collections.ts";
import { counted } from "../domain/text.ts";
import type { Charge } from "./causes.ts";
import type { MeasurementFault } from "./health.ts";
import type { Ledger } from "./ledger.ts";
import { headAlonePass, type Measurability } from "./measurable.ts";
import { compares } from "./plan.ts";
import { broke } from "./regression.ts";

interface Findings {
  charges: readonly Charge[];
  faults: readonly MeasurementFault[];
  headAlone: Measurability["headAlone"];
  /** A policy was violated on the head and never on the base. */
  newViolation: boolean;
}

/** The verdict, with the few words that follow it and the reasons for it. */
export function verdictOf(
  ledger: Ledger,
  { charges, faults, headAlone, newViolation }: Findings,
): Pick<Assessment, "verdict" | "headline" | "reasons"> {
  const blocking = charges.filter(({ cause }) => cause.blocks);
  const named = blocking.some(({ cause }) => cause.metric === "safety");
  const violation = newViolation && !named ? "; a policy was violated only on the head" : "";
  if (blocking.length > 0) {
    const headline =
      summaryOf(blocking.filter(({ cause }) => cause.kind !== "critical-task")) || summaryOf(blocking);
    const reasons = blocking.map(({ reason }) => reason);
    return { verdict: "blocked", headline: headline + violation, reasons };
  }
  if (faults[0]) {
    const reasons = faults.map(({ reason }) => reason);
    return { verdict: "inconclusive", headline: faults[0].headline + violation, reasons };
  }

  const accepted = charges.filter((charge) => charge.accepted);
  const warned = charges.filter((charge) => !charge.accepted);
  const alone = headAlone.length > 0 ? headAlonePass(ledger, headAlone) : undefined;
  const parts = [
    warned.length > 0 && warning(warned),
    accepted.length > 0 && `${summaryOf(accepted)}, which was accepted`,
    alone?.headline,
  ];
  const headline = parts.filter(Boolean).join("; ") || nothingFound(ledger);
  return { verdict: "pass", headline: headline + violation, reasons: alone ? [alone.reason] : [] };
}

function summaryOf(charges: readonly Charge[]): string {
  return unique(charges.map(({ headline }) => headline))
    .slice(0, 2)
    .join(" and ");
}

function warning(charges: readonly Charge[]): string {
  const keys = unique(charges.map(({ cause }) => cause.metric ?? cause.kind));
  const line = `gate: { ${keys.map((key) => `${key}: block`).join(", ")} }`;
  return `${summaryOf(charges)}, which only warns (to block, set ${line})`;
}

/** Broken tasks that are tolerated, or offset by fixed ones, are no regression of the metric, and are still told. */
function nothingFound({ plan, entries }: Ledger): string {
  if (!compares(plan)) return "measured, nothing compared";
  const broken = sum(entries, ({ series }) =>
    Number(series.some((each) => broke(each) && each.standing.policy.mode !== "off")),
  );
  return broken === 0 ? "no regression found" : `no overall regression, but ${counted(broken, "task")} broke`;
}
