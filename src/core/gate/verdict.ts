import type { Assessment } from "../domain/assessment.ts";
import { listed } from "../domain/text.ts";
import { charges } from "./causes.ts";
import { enterPair } from "./enter-pair.ts";
import { isInDoubt, metricResult, taskFindings } from "./findings.ts";
import { verdictOf } from "./headline.ts";
import { type MeasurementFault, measurementFaults } from "./health.ts";
import { type Ledger, openLedger } from "./ledger.ts";
import { indexLog, type Log, pairOf } from "./log.ts";
import { measurability } from "./measurable.ts";
import { newViolations, notices } from "./notices.ts";
import { operations } from "./operations.ts";
import { idsOf, METRIC_NAMES, sentence } from "./phrases.ts";
import { compares, type Ended, type GateTask, type Outcome, type Plan } from "./plan.ts";
import { type Batch, replay } from "./procedure.ts";
import { isOpen, lookAt } from "./regression.ts";

/** The whole assessment but for the drops that the run could have detected, and the ledger behind it. */
export function decide(plan: Plan, outcomes: Iterable<Outcome>, ended?: Ended): [Assessment, Ledger] {
  const log = indexLog(plan, outcomes);
  const ledger = openLedger(plan);
  const due = plan.followUps || ended ? enterPlanned(ledger, log) : enterAsGiven(ledger, log);
  const measured = ledger.standings.filter(({ all }) => all.series.some(({ entry }) => entry.pairs > 0));
  const figures = {
    metrics: Object.fromEntries(measured.map((each) => [each.metric, metricResult(ledger, each, !!due)])),
    operations: operations(plan, log),
  };
  const found = charges(ledger, figures.operations).filter(
    // A rise over part of a round is no finding: the run may have ended because the provider slowed down.
    ({ cause }) => ledger.rounds > 0 || (cause.kind !== "cost" && cause.kind !== "latency"),
  );
  const violations = newViolations(plan, log);
  const { faults: gaps, headAlone, notices: gapNotices } = measurability(ledger);
  const faults = faultsOf(ledger, due, ended, gaps);
  const assessment = {
    ...verdictOf(ledger, { charges: found, faults, headAlone, newViolation: violations.length > 0 }),
    notices: [...violations, ...gapNotices, ...notices(ledger, found, figures)],
    causes: found.map(({ cause, accepted }) => (accepted ? { ...cause, accepted } : cause)),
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

/** Replays the steps, then enters the complete pairs beyond them. Returns the batch that is still due, if any. */
function enterPlanned(ledger: Ledger, log: Log): Batch | undefined {
  const due = replay(ledger, log);
  // Part of a first round gives figures but no suite test; part of a later one serves the task tests alone.
  const rated = ledger.rounds === 0 ? ledger.standings : [];
  for (const entry of ledger.entries) {
    for (const pair of pairsFrom(log, entry.task, entry.pairs)) {
      const [base, head] = [compares(ledger.plan) ? pair[0] : undefined, pair.at(-1)];
      const purpose = { rated, varied: head?.varied, advisory: due?.advisory };
      if (pair.every(Boolean)) enterPair(entry, base, head, purpose);
    }
  }
  return due;
}

/** One look at whatever there is, in pairs or not. */
function enterAsGiven(ledger: Ledger, log: Log): undefined {
  for (const entry of ledger.entries) {
    for (const pair of pairsFrom(log, entry.task, 0)) {
      const rated = pair.some((outcome) => outcome?.round === null) ? [] : ledger.standings;
      enterPair(entry, compares(ledger.plan) ? pair[0] : undefined, pair.at(-1), { rated });
    }
  }
  ledger.rounds = 1;
  for (const standing of ledger.standings) lookAt(standing);
}

function pairsFrom(log: Log, task: GateTask, first: number): (Outcome | undefined)[][] {
  const end = Math.max(...(log.get(task) ?? []).map((trials) => trials.length));
  const pairs = [];
  for (let trial = first; trial < end; trial++) pairs.push(pairOf(log, task, trial));
  return pairs;
}

function faultsOf(
  ledger: Ledger,
  due: Batch | undefined,
  ended: Ended | undefined,
  gaps: readonly MeasurementFault[],
): MeasurementFault[] {
  const faults = [...measurementFaults(ledger), ...gaps];
  // Everything that can block was settled before the re-tests of the metrics that only warn began.
  if (due?.advisory) return faults;
  if (ended?.by === "stop") return [{ headline: "the run was stopped", reason: ended.reason }, ...faults];
  const doubt = due ? openDoubt(ledger) : undefined;
  if (!doubt) return faults;
  if (!ended) return faults.length > 0 ? faults : [{ headline: "trials are missing", reason: doubt }];
  const reason = `${sentence(ended.reason)} ${doubt} Raise the budget to settle it.`;
  return [{ headline: "the budget ran out", reason }, ...faults];
}

function openDoubt({ rounds, standings }: Ledger): string | undefined {
  if (rounds === 0) return "The first round did not finish.";
  const doubts = standings.filter(isInDoubt).map(({ metric, unaccepted }) => {
    const falls = idsOf(unaccepted.series.filter((series) => series.guarded && isOpen(series, 1)));
    return falls.length > 0 ? `${METRIC_NAMES[metric]} (${listed(falls)} fell)` : METRIC_NAMES[metric];
  });
  return doubts.length > 0
    ? `Still in doubt, for lack of follow-up trials: ${doubts.join("; ")}.`
    : undefined;
}
