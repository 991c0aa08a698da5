// What a trial says about the draft that it tried.
import { jsonText } from "../domain/json.ts";
import { excerpt, listed } from "../domain/text.ts";
import { callsOf } from "../domain/trajectory.ts";
import type { Trial } from "../domain/trial.ts";
import type { DraftKind } from "./plan.ts";

export interface Outcome {
  /** `unreached`: the run stopped first. */
  verdict: "agreed" | "undecided" | "dropped" | "unreached";
  /** Why it is not agreed. */
  reason?: string;
}

/** What became of one draft, or of the refusal probe that comes with a request and is not counted as one. */
export interface DraftOutcome extends Outcome {
  kind: DraftKind | "refusal";
  /** The task that it is, or that it belongs to. */
  id: string;
}

const MOST_CALLS = 6;

/** A trial in which the provider, the agent's code or a tool failed says nothing about the draft. */
export function outcomeOf(trial: Trial): Outcome {
  const { unscored, error, failure, violations, doubt, anotherWay, passed } = trial;
  const broke = unscored ?? (error?.source !== "model" || error.category === "timeout" ? error : undefined);
  if (broke) return { verdict: "dropped", reason: `It could not be tried. ${broke.detail}` };
  const reason =
    (passed ? doubt?.failure?.detail : (failure?.detail ?? "The trial failed.")) ??
    violations[0]?.detail ??
    (anotherWay && `The agent did the task after all, with ${listed(anotherWay) || "no tool"}.`);
  return reason ? { verdict: "undecided", reason } : { verdict: "agreed" };
}

/** The `description` of a draft that is set apart. */
export function accountOf(trial: Trial, reason: string): string {
  const calls = callsOf(trial.steps).map(({ tool, args }) => `${tool}(${excerpt(jsonText(args), 200)})`);
  return [
    `Disagreement: ${reason}`,
    `The agent called: ${listed(calls, MOST_CALLS) || "nothing"}`,
    ...(trial.excerpt ? [`The agent said: ${trial.excerpt}`] : []),
  ].join("\n");
}
