import { METRICS } from "../../core/domain/metric.ts";
import type { Result } from "../../core/domain/result.ts";
import { nearest } from "../../core/domain/text.ts";
import { withAcceptance } from "../accept/acceptance.ts";
import type { Inputs, OutcomeFiles } from "../event/inputs.ts";
import { secrets, warn } from "../log.ts";
import type { Step } from "../step.ts";
import { type ActionOutcome, earlyResult, failedOutcome } from "./outcome.ts";
import { acceptanceForGate, type Check, type Precedent, precedentOf } from "./precedent.ts";
import { runSuite } from "./run-suite.ts";

/** `publishEarly` gets a block whose cause is about to be searched for. */
export async function decide(
  step: Step,
  trigger: Check,
  inputs: Inputs,
  publishEarly: (outcome: ActionOutcome) => Promise<void>,
): Promise<ActionOutcome> {
  // Not awaited here: the comments are read while git works.
  const precedent = precedentOf(step, trigger, inputs);
  const evaluate = async () => {
    if (inputs.outcomes) return analyzeFiles(step, inputs.outcomes, await precedent);
    return trigger.kind === "refused"
      ? refusal(step)
      : runSuite(step, trigger, inputs, precedent, publishEarly);
  };
  const outcome = await evaluate().catch((error) => failedOutcome(step, error));
  if (outcome.result.shard || (step.signal.aborted && !outcome.causes)) return outcome;
  // Someone may have accepted the verdict while its cause was being searched for.
  const { accepted } = await (outcome.causes
    ? precedentOf(step, trigger, { ...inputs, accept: undefined })
    : precedent);
  if (inputs.accept && outcome.kind === "measured") warnOfUnknown(inputs.accept, outcome.result);
  return withAcceptance(outcome, accepted);
}

function warnOfUnknown(accept: NonNullable<Inputs["accept"]>, { tasks }: Result): void {
  const names = accept.tasks.filter((name) => !accept.metrics.includes(name));
  const ids = tasks.map((task) => task.id);
  for (const name of names.filter((item) => ids.length > 0 && !ids.includes(item))) {
    const meant = nearest(name, [...METRICS, ...ids]);
    warn(
      `The input "accept" names "${name}", which is not a task id or a metric.${meant ? ` Did you mean "${meant}"?` : ""}`,
    );
  }
}

async function analyzeFiles(step: Step, files: OutcomeFiles, precedent: Precedent): Promise<ActionOutcome> {
  const { analyze } = await import("../../engine/commands/analyze.ts");
  process.chdir(step.workspace);
  const acceptance = acceptanceForGate(precedent);
  const result = await analyze({ ...files, acceptance, out: step.out, secrets, asInputs: true });
  return { kind: "measured", result };
}

function refusal(step: Step): ActionOutcome {
  const reasons = [
    `A ${step.event.name} run has access to the repository's secrets, so passgate neither fetches nor runs a fork's code in it.`,
    "Run passgate on pull_request instead, or review the change and push it to a branch of this repository.",
  ];
  return {
    kind: "unmeasured",
    result: earlyResult(step, "inconclusive", "a fork's code is not run here", reasons),
  };
}
