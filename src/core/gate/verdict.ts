import type { Assessment } from "../domain/assessment.ts";
import { unique } from "../domain/collections.ts";
import { listed } from "../domain/text.ts";
import { type Charge, charges } from "./causes.ts";
import { isInDoubt, metricResult, taskFindings } from "./findings.ts";
import { type MeasurementFault, measurementFaults } from "./health.ts";
import { enterPair, type Ledger, openLedger } from "./ledger.ts";
import { indexLog, type Log, pairOf } from "./log.ts";
import { newViolations, notices } from "./notices.ts";
import { operations } from "./operations.ts";
import { idsOf, METRIC_NAMES, sentence } from "./phrases.ts";
import { compares, type Ended, type GateTask, type Outcome, type Plan } from "./plan.ts";
import { replay } from "./procedure.ts";
import { isOpen, lookAt } from "./regression.ts";

/** The whole assessment but for the drops that the run could have detected, and the ledger behind it. */
export function decide(plan: Plan, outcomes: Iterable<Outcome>, ended?: Ended): [Assessment, Ledger] {
  const log = indexLog(plan, outcomes);
  const ledger = openLedger(plan);
  const unfinished = plan.followUps || ended ? enterPlanned(ledger, log) : enterAsGiven(ledger, log);
  const measured = ledger.standings.filter(({ all }) => all.series.some(({ entry }) => entry.pairs > 0));
  const figures = {
    metrics: Object.fromEntries(
      measured.map((each) => [each.metric, metricResult(ledger, each, unfinished)]),
    ),
    operations: operations(plan, log),
  };
  const found = charges(ledger, figures.operations).filter(
    // A rise over part of a round is no finding: the run may have ended because the provider slowed down.
    ({ cause }) => ledger.rounds > 0 || (cause.kind !== "cost" && cause.kind !== "latency"),
  );
  const violations = newViolations(plan, log);
  const assessment = {
    ...conclude(ledger, found, faultsOf(ledger, unfinished, ended), violations.length > 0),
    notices: [...violations, ...notices(ledger, found, figures)],
    causes: found.map(({ cause }) => cause),
    tasks: taskFindings(ledger),
    ...figures,
  };
  if (ended && assessment.verdict !== "inconclusive") {
    assessment.notices.push(
      `${sentence(ended.reason)} The trials that did not run were not needed for the verdict.`,
    );
  }
  return [assessment, ledger];
}

/** Replays the steps, then enters the complete pairs beyond them. True if trials are still due. */
function enterPlanned(ledger: Ledger, log: Log): boolean {
  const due = replay(ledger, log);
  // Part of a first round gives figures but no suite test; part of a later one serves the task tests alone.
  const rated = ledger.rounds === 0 ? ledger.standings : [];
  for (const entry of ledger.entries) {
    for (const pair of pairsFrom(log, entry.task, entry.pairs)) {
      if (pair.every(Boolean))
        enterPair(entry, compares(ledger.plan) ? pair[0] : undefined, pair.at(-1), rated);
    }
  }
  return due !== undefined;
}

/** One look at whatever there is, in pairs or not. */
function enterAsGiven(ledger: Ledger, log: Log): false {
  for (const entry of ledger.entries) {
    for (const pair of pairsFrom(log, entry.task, 0)) {
      const rated = pair.some((outcome) => outcome?.round === null) ? [] : ledger.standings;
      enterPair(entry, compares(ledger.plan) ? pair[0] : undefined, pair.at(-1), rated);
    }
  }
  ledger.rounds = 1;
  for (const standing of ledger.standings) lookAt(standing);
  return false;
}

function pairsFrom(log: Log, task: GateTask, first: number): (Outcome | undefined)[][] {
  const end = Math.max(...(log.get(task) ?? []).map((trials) => trials.length));
  const pairs = [];
  for (let trial = first; trial < end; trial++) pairs.push(pairOf(log, task, trial));
  return pairs;
}

function faultsOf(ledger: Ledger, unfinished: boolean, ended: Ended | undefined): MeasurementFault[] {
  const faults = measurementFaults(ledger);
  if (ended?.by === "stop") return [{ headline: "the run was stopped", reason: ended.reason }, ...faults];
  const doubt = unfinished ? openDoubt(ledger) : undefined;
  if (!doubt) return faults;
  if (!ended) return faults.length > 0 ? faults : [{ headline: "trials are missing", reason: doubt }];
  const reason = `${sentence(ended.reason)} ${doubt} Raise the budget to settle it.`;
  return [{ headline: "the budget ran out", reason }, ...faults];
}

function openDoubt({ rounds, standings }: Ledger): string | undefined {
  if (rounds === 0) return "The first round did not finish.";
  const doubts = standings.filter(isInDoubt).map(({ metric, unaccepted }) => {
    const falls = idsOf(unaccepted.series.filter((series) => isOpen(series, 1)));
    return falls.length > 0 ? `${METRIC_NAMES[metric]} (${listed(falls)} fell)` : METRIC_NAMES[metric];
  });
  return doubts.length > 0
    ? `Still in doubt, for lack of follow-up trials: ${doubts.join("; ")}.`
    : undefined;
}

function conclude(
  { plan }: Ledger,
  found: readonly Charge[],
  faults: readonly MeasurementFault[],
  newViolation: boolean,
): Pick<Assessment, "verdict" | "headline" | "reasons"> {
  const headlineOf = (some: readonly Charge[]) =>
    unique(some.map(({ headline }) => headline))
      .slice(0, 2)
      .join(" and ");
  const blocking = found.filter(({ cause }) => cause.blocks);
  const named = blocking.some(({ cause }) => cause.metric === "safety");
  const violation = newViolation && !named ? "; a policy was violated only on the head" : "";
  if (blocking.length > 0) {
    const headline =
      headlineOf(blocking.filter(({ cause }) => cause.kind !== "critical-task")) || headlineOf(blocking);
    return {
      verdict: "blocked",
      headline: headline + violation,
      reasons: blocking.map(({ reason }) => reason),
    };
  }
  if (faults[0]) {
    const reasons = faults.map(({ reason }) => reason);
    return { verdict: "inconclusive", headline: faults[0].headline + violation, reasons };
  }
  const accepted = found.filter((charge) => charge.accepted);
  let headline = compares(plan) ? "no regression found" : "measured, nothing compared";
  if (accepted.length > 0) headline = `${headlineOf(accepted)}, which was accepted`;
  else if (found.length > 0) headline = `${headlineOf(found)}, which only warns`;
  return { verdict: "pass", headline: headline + violation, reasons: [] };
}
