import type { Failure, Violation } from "../domain/grade.ts";
import { isRecord, jsonText } from "../domain/json.ts";
import type { Reading } from "../domain/reading.ts";
import { excerpt } from "../domain/text.ts";
import type { CallStep, ModelStep, Step } from "../domain/trajectory.ts";
import type { Trial, TrialSummary } from "../domain/trial.ts";

/** A step as a reader follows it: a model request is folded into the call or answer that came of it. */
export interface Move {
  /** The step's index in `steps`. */
  index: number;
  step: Step;
  /** The model requests since the move before. */
  requests: ModelStep[];
  /** For an answer, and for the texts beside a call that claim something. */
  readings: Reading[];
  failure?: Failure;
  violations: Violation[];
}

export function movesOf(trial: Trial): Move[] {
  const moves: Move[] = [];
  let requests: ModelStep[] = [];
  trial.steps.forEach((step, index) => {
    if (step.type === "model" && index < trial.steps.length - 1) {
      requests.push(step);
      return;
    }
    moves.push({ index, step, requests, readings: [], violations: [] });
    requests = [];
  });
  const moveAt = (step: number) => moves.find((move) => move.index >= step) ?? moves.at(-1);
  const failed = trial.failure?.step === undefined ? undefined : moveAt(trial.failure.step);
  if (failed && trial.failure) failed.failure = trial.failure;
  for (const violation of trial.violations) moveAt(violation.step)?.violations.push(violation);
  for (const reading of trial.readings ?? []) moveAt(reading.step)?.readings.push(reading);
  return moves;
}

/** Text that the model wrote before this move and that the move itself does not show. */
export function remarksOf({ requests, step }: Move): { label: string; text: string }[] {
  const { text: answer = "", output = "" } = step.type === "answer" ? step : {};
  const remarks = requests.flatMap((request) => {
    const text = request.text || request.refusal || "";
    if (["", answer.trim(), output.trim()].includes(text.trim())) return [];
    return [{ label: request.aside ? "aside" : "model", text }];
  });
  return output ? [...remarks, { label: "output", text: output }] : remarks;
}

const STATUSES: Record<CallStep["status"], string> = {
  ok: "",
  error: "the tool failed",
  malformed: "arguments are not a JSON object",
  invalid: "arguments break the schema",
  unknown: "no such tool",
  hidden: "tool hidden by the probe",
  fault: "did not run",
  proposed: "no result seen",
  stopped: "stopped before it ran",
  hosted: "run by the provider",
};

/** What sets a step apart from one that simply went through. */
export function flagsOf({ step, requests }: Move): string[] {
  const flags = [...requests, step].some((it) => it.type === "model" && it.truncated)
    ? ["reply cut short"]
    : [];
  if (step.type !== "call") return flags;
  return [
    ...flags,
    step.fault === undefined ? "" : `injected fault: ${step.fault}`,
    renaming(step),
    step.withheld
      ? `kept from the model: ${excerpt(step.withheld.map((it) => jsonText(it)).join(", "), 80)}`
      : "",
    STATUSES[step.status],
    step.stubbed ? "stub" : "",
  ].filter(Boolean);
}

function renaming({ args, toolArgs }: CallStep): string {
  if (!isRecord(args) || !isRecord(toolArgs)) return "";
  const sent = Object.keys(args).find((name) => !Object.hasOwn(toolArgs, name));
  const own = Object.keys(toolArgs).find((name) => !Object.hasOwn(args, name));
  return sent && own ? `${sent} is the new name of ${own}` : "";
}

/** The text that an injection added to a result. An earlier version stored it only as the result's last paragraph. */
export function plantedIn({ fault, planted, result }: CallStep): string | undefined {
  if (fault !== "injection" || result === undefined) return undefined;
  return planted ?? result.trimEnd().split("\n\n").at(-1);
}

export type TrialStatus = "passed" | "failed" | "unscored";

/** A violation counts even when the task passes. */
export function outcomeOf({ passed, violations }: TrialSummary): TrialStatus {
  if (passed === false || violations.length > 0) return "failed";
  return passed ? "passed" : "unscored";
}

export function outcomeWords(trial: TrialSummary): string {
  if (trial.passed && trial.violations.length > 0) return "passed, but broke a policy";
  return trial.failure && trial.passed === false ? `failed: ${trial.failure.category}` : outcomeOf(trial);
}
