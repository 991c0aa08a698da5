// Turns what promptfoo and Inspect recorded into passgate's own trials, which the reports know how to show.
import type { Part } from "../../core/conversations/conversation.ts";
import { unique } from "../../core/domain/collections.ts";
import { cutAt, LIMITS } from "../../core/domain/limits.ts";
import { excerpt } from "../../core/domain/text.ts";
import { callsOf, type Step } from "../../core/domain/trajectory.ts";
import type { Trial } from "../../core/domain/trial.ts";
import { contrast } from "../../core/flaws/contrast.ts";
import type { TrialOutcome } from "../../core/gate/plan.ts";
import { NO_CALLS } from "../../core/grade/tally.ts";
import { hashOf } from "../config/folder.ts";
import type { FileOutcome, Recording } from "./outcome.ts";

const EXCERPT_CHARACTERS = 300;
const REASON_CHARACTERS = 2000;

/** A hash of the model's words and calls, without the calls' ids. Absent where the file has no output. */
export function digestOf({ output }: Recording): string | undefined {
  const own = output.flatMap((part): unknown[] => {
    if (part.type === "call") return [[part.call.tool, part.call.args]];
    return part.type === "reply" || part.type === "refusal" ? [part.text] : [];
  });
  return own.length > 0 ? hashOf(own) : undefined;
}

/** The system prompt, if every trial that has messages was given the same one. */
export function instructionsOf(outcomes: readonly FileOutcome[]): string | undefined {
  const texts = outcomes.flatMap(({ recording }) =>
    recording?.input.length
      ? recording.input.flatMap((part) => (part.type === "instructions" ? part.text : [])).join("\n\n")
      : [],
  );
  return (unique(texts).length === 1 && texts[0]) || undefined;
}

export function trialOf(outcome: TrialOutcome, recording: Recording): Trial {
  const { input, output, cached, ms, usage } = recording;
  const steps = stepsOf([...input, ...output]);
  const made = stepsOf(output);
  const answer = made.findLast((step) => step.type === "answer")?.text ?? "";
  const why = excerpt(recording.why, REASON_CHARACTERS);
  const mismatch = contrast(excerpt(recording.expected, REASON_CHARACTERS), why);
  return {
    version: 1,
    ...outcome,
    reply: answer.trim() ? "answered" : null,
    failure:
      outcome.passed === false
        ? { level: "task", source: "model", category: "failed-check", detail: why, mismatch }
        : null,
    unscored:
      outcome.passed === null
        ? { source: "provider", detail: cached ? "The reply came from a cache." : why }
        : undefined,
    secondary: [],
    violations: [],
    severe: outcome.severe ?? false,
    wordingOnly: false,
    declined: false,
    calls: { ...NO_CALLS, made: callsOf(made).length },
    ms,
    requests: 0,
    retries: 0,
    usage,
    models: [],
    called: unique(callsOf(made).map(({ tool }) => tool)),
    excerpt: excerpt(answer, EXCERPT_CHARACTERS),
    steps,
    readings: [],
  };
}

/** The files do not say when each message came, so every step is at 0. */
function stepsOf(parts: readonly Part[]): Step[] {
  const steps: Step[] = [];
  const cut = (text = "") => cutAt(text, LIMITS.stepTextCharacters);
  for (const [index, part] of parts.entries()) {
    if (part.type === "user") steps.push({ type: "user", at: 0, text: cut(part.text) });
    else if (part.type === "attachment") steps.push({ type: "user", at: 0, text: "[an attached file]" });
    else if (part.type === "call") {
      const { id = "", tool, args } = part.call;
      steps.push({ type: "call", at: 0, id, tool, args, status: "proposed" });
    } else if (part.type === "result") {
      const { id = "", result, error } = part.result;
      const call = callsOf(steps).find((it) => it.status === "proposed" && (!id || !it.id || it.id === id));
      if (call) Object.assign(call, { status: error ? "error" : "ok", result: cut(result) });
    } else if (part.type !== "instructions") {
      const text = cut(part.text);
      const isRemark = parts[index + 1]?.type === "call";
      steps.push(isRemark ? { type: "model", at: 0, ms: 0, text } : { type: "answer", at: 0, text });
    }
  }
  return steps;
}
