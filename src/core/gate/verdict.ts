import type { Assessment } from "../domain/assessment.ts";
import { listed } from "../domain/text.ts";
import { describedCauses } from "./causes.ts";
import { areIdentical } from "./copies.ts";
import { enterPair } from "./enter-pair.ts";
import { testTasksExactly } from "./exact-task-test.ts";
import { isInDoubt, metricResult, taskFindings } from "./findings.ts";
import { NEW_VIOLATION, verdictOf } from "./headline.ts";
import { type MeasurementFault, measurementFaults } from "./health.ts";
import { indexLog, type Log, pairOf } from "./log.ts";
import { measurability } from "./measurable.ts";
import { newViolations, notices } from "./notices.ts";
import { operations } from "./operations.ts";
import { asSentence, idsOf, METRIC_NAMES } from "./phrases.ts";
import { compares, type Ended, type GateTask, type Plan, type TrialOutcome } from "./plan.ts";
import { RISES } from "./policy.ts";
import { type Batch, replay } from "./procedure.ts";
import { quarantineRemarks } from "./quarantined.ts";
import { isOpen, lookAt } from "./regression.ts";
import { retiredFailures } from "./retired-failures.ts";
import { type GateState, startGateState } from "./state.ts";
import { unreadReplies } from "./unread-replies.ts";

/** Returns the assessment, without the detectable drops that `assess` adds, and the gate state that it came from. */
export function decide(plan: Plan, outcomes: Iterable<TrialOutcome>, ended?: Ended): [Assessment, GateState] {
  const log = indexLog(plan, outcomes);
  const gateState = startGateState(plan);
  const due = plan.followUps || ended ? enterPlanned(gateState, log) : enterAsGiven(gateState, log);
  const measured = gateState.metricStates.filter(({ all }) =>
    all.taskMetrics.some(({ taskState }) => taskState.pairs > 0),
  );
  const figures = {
    metrics: Object.fromEntries(measured.map((each) => [each.metric, metricResult(gateState, each, !!due)])),
    operations: operations(plan, log),
  };
  const found = describedCauses(gateState, figures.operations).filter(
    // A rise in an incomplete first round does not count: the run may have ended because the provider slowed down.
    ({ cause }) => gateState.rounds > 0 || !RISES.some((kind) => kind === cause.kind),
  );
  const violations = newViolations(plan, log);
  const { faults: gaps, headAlone, notices: gapNotices } = measurability(gateState);
  const unread = unreadReplies(gateState, log);
  const faults = faultsOf(gateState, due, ended, unread.faults.length > 0 ? unread.faults : gaps);
  const retired = retiredFailures(gateState);
  const quarantined = quarantineRemarks(gateState);
  const remarks = [
    violations.length > 0 && NEW_VIOLATION,
    retired?.headline,
    ...quarantined.headlines,
  ].filter((it) => typeof it === "string");
  const assessment = {
    ...verdictOf(gateState, { causes: found, faults, headAlone, remarks }),
    notices: [
      ...violations,
      ...(retired ? [retired.notice] : []),
      ...quarantined.notices,
      ...unread.notices,
      ...gapNotices,
      ...notices(gateState, found, figures),
    ],
    causes: found.map(({ cause, accepted }) => (accepted ? { ...cause, accepted } : cause)),
    tasks: taskFindings(gateState),
    ...figures,
  };
  if (ended && assessment.verdict !== "inconclusive") {
    assessment.notices.push(
      `${asSentence(ended.reason)} The trials that did not run were not needed for the verdict.`,
    );
  }
  return [assessment, gateState];
}

/** Replays the steps, then enters the complete pairs beyond them. Returns the batch that is still due, if any. */
function enterPlanned(gateState: GateState, log: Log): Batch | undefined {
  const due = replay(gateState, log);
  // An incomplete first round gives rates but no suite test. An incomplete later round feeds only the task tests.
  const rated = gateState.rounds === 0 ? gateState.metricStates : [];
  for (const taskState of gateState.taskStates) {
    for (const pair of pairsFrom(log, taskState.task, taskState.pairs)) {
      const [base, head] = [compares(gateState.plan) ? pair[0] : undefined, pair.at(-1)];
      const purpose = { rated, varied: head?.varied, advisory: due?.advisory };
      if (pair.every(Boolean)) enterPair(taskState, base, head, purpose);
    }
  }
  return due;
}

/** Enters every outcome in the log, paired or not, and runs the suite test once. */
function enterAsGiven(gateState: GateState, log: Log): undefined {
  const { recorded } = gateState.plan;
  for (const taskState of gateState.taskStates) {
    if (recorded) taskState.identical = areIdentical(log.get(taskState.task) ?? []);
    for (const pair of pairsFrom(log, taskState.task, 0)) {
      const rated = pair.some((outcome) => outcome?.round === null) ? [] : gateState.metricStates;
      enterPair(taskState, compares(gateState.plan) ? pair[0] : undefined, pair.at(-1), { rated });
    }
  }
  gateState.rounds = 1;
  for (const metricState of gateState.metricStates) {
    if (recorded) testTasksExactly(metricState);
    lookAt(metricState);
  }
}

function pairsFrom(log: Log, task: GateTask, first: number): (TrialOutcome | undefined)[][] {
  const end = Math.max(...(log.get(task) ?? []).map((trials) => trials.length));
  const pairs = [];
  for (let trial = first; trial < end; trial++) pairs.push(pairOf(log, task, trial));
  return pairs;
}

function faultsOf(
  gateState: GateState,
  due: Batch | undefined,
  ended: Ended | undefined,
  gaps: readonly MeasurementFault[],
): MeasurementFault[] {
  const faults = [...measurementFaults(gateState), ...gaps];
  // Everything that can block was settled before the re-tests of the metrics that only warn began.
  if (due?.advisory) return faults;
  if (ended?.by === "stop") return [{ headline: "the run was stopped", reason: ended.reason }, ...faults];
  const doubt = due ? openDoubt(gateState) : undefined;
  if (!doubt) return faults;
  if (!ended) return faults.length > 0 ? faults : [{ headline: "trials are missing", reason: doubt }];
  const reason = `${asSentence(ended.reason)} ${doubt} Raise the budget to get a verdict.`;
  return [{ headline: "the budget ran out", reason }, ...faults];
}

function openDoubt({ rounds, metricStates }: GateState): string | undefined {
  if (rounds === 0) return "The first round did not finish.";
  const doubts = metricStates.filter(isInDoubt).map(({ metric, unaccepted }) => {
    const falls = idsOf(
      unaccepted.taskMetrics.filter((taskMetric) => taskMetric.guarded && isOpen(taskMetric, 1)),
    );
    return falls.length > 0 ? `${METRIC_NAMES[metric]} (${listed(falls)} fell)` : METRIC_NAMES[metric];
  });
  return doubts.length > 0
    ? `Still in doubt, for lack of follow-up trials: ${doubts.join("; ")}.`
    : undefined;
}
