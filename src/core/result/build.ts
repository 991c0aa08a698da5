import type { Assessment } from "../domain/assessment.ts";
import type { Result } from "../domain/result.ts";
import type { Task } from "../domain/task.ts";
import type { TrialSummary } from "../domain/trial.ts";
import { withHollowPassesFailed } from "../gate/hollow-passes.ts";
import type { Ended, Plan, TrialOutcome } from "../gate/plan.ts";
import { assess } from "./assess.ts";
import { evidenceFor } from "./evidence.ts";
import { commonestError, judgeRemarks, sidesWithoutRequests } from "./trial-errors.ts";

/** passgate's own trials with their tasks, or another harness's outcomes with the trials that it recorded in full. */
type Measured =
  | { trials: readonly TrialSummary[]; tasks: readonly Task[]; hashOf(task: Task): string }
  | { outcomes: readonly TrialOutcome[]; recorded?: readonly TrialSummary[] };

/** What a result says beside the gate's findings. `notices` go before the gate's own. */
export type Circumstances = Pick<
  Result,
  "command" | "suite" | "base" | "head" | "changes" | "filter" | "notices" | "warnings"
>;

/** Builds the result of every command that has trials: `compare`, `run`, `experiment`, `regrade` and `analyze`. */
export function buildResult(
  plan: Plan,
  measured: Measured,
  circumstances: Circumstances,
  ended?: Ended,
): Result {
  const findings =
    "outcomes" in measured
      ? findingsOfOutcomes(plan, measured, ended)
      : findingsWithEvidence(plan, measured, ended);
  const judge = judgeRemarks("trials" in measured ? measured.trials : []);
  return {
    version: 1,
    ...findings,
    ...circumstances,
    notices: [...circumstances.notices, ...judge.notices, ...findings.notices],
    warnings: [...judge.warnings, ...circumstances.warnings],
    accepted: plan.acceptance,
  };
}

function findingsOfOutcomes(
  plan: Plan,
  { outcomes, recorded = [] }: Extract<Measured, { outcomes: unknown }>,
  ended?: Ended,
) {
  const assessed = assess(plan, outcomes, ended);
  if (recorded.length === 0) return { ...assessed, diagnostics: { base: null, head: null } };
  const bySide = plan.sides.map((side) => recorded.filter((trial) => trial.side === side));
  const assessment = withErrors(assessed, plan, bySide);
  const sides = { base: bySide.at(-2), head: bySide.at(-1) ?? [] };
  return { ...assessment, ...evidenceFor(assessment, { tasks: [], hashOf: () => "" }, sides) };
}

function findingsWithEvidence(plan: Plan, measured: Extract<Measured, { trials: unknown }>, ended?: Ended) {
  const trials = withHollowPassesFailed(measured.trials, plan.sides);
  const bySide = plan.sides.map((side) => trials.filter((trial) => trial.side === side));
  const assessed = withErrors(assess(plan, bySide.flat(), ended), plan, bySide);
  const assessment = neverCalledGateway(assessed, plan, trials) ?? withoutBase(assessed, plan);
  const sides = { base: bySide.at(-2), head: bySide.at(-1) ?? [] };
  return { ...assessment, ...evidenceFor(assessment, measured, sides) };
}

/** Adds the text of each side's most common error, since the gate only counts errors. */
function withErrors(assessment: Assessment, { sides }: Plan, bySide: readonly TrialSummary[][]): Assessment {
  const errors = sides.flatMap((side, index) => commonestError(side, bySide[index] ?? []) ?? []);
  if (assessment.verdict === "inconclusive")
    return { ...assessment, reasons: [...assessment.reasons, ...errors.map(({ sentence }) => sentence)] };
  const frequent = errors.filter(({ share }) => share > 0.1).map(({ sentence }) => sentence);
  return { ...assessment, notices: [...frequent, ...assessment.notices] };
}

/** Replaces the gate's verdict where a user's own agent reached no model that passgate could see. */
function neverCalledGateway(
  assessment: Assessment,
  { sides }: Plan,
  trials: readonly TrialSummary[],
): Assessment | undefined {
  const found = sidesWithoutRequests(sides, trials);
  if (found.length === 0) return undefined;
  const onlyHead = sides.length === 2 && found.every(({ side }) => side === sides[1]);
  return {
    ...assessment,
    verdict: onlyHead ? "blocked" : "inconclusive",
    headline: "the agent never called the gateway",
    reasons: found.map(
      ({ side, detail }) => `The ${side}'s agent never reached a model through the gateway. ${detail}`,
    ),
    causes: onlyHead ? [{ kind: "load", tasks: [], blocks: true }] : [],
  };
}

function withoutBase(assessment: Assessment, { nothingToCompare: why }: Plan): Assessment {
  if (!why) return assessment;
  if (assessment.verdict !== "pass")
    return { ...assessment, notices: [`Nothing compared. ${why}`, ...assessment.notices] };
  return {
    ...assessment,
    headline: "nothing compared",
    reasons: [`${why} The head ran alone.`, ...assessment.reasons],
  };
}
