import type { ReplyPatterns } from "../domain/config.ts";
import type { Judgement } from "../domain/grade.ts";

import type { Task } from "../domain/task.ts";
import type { ToolRules } from "../domain/tool.ts";
import type { CallStep, Trajectory } from "../domain/trajectory.ts";
import { type ReplyMeaning, readMeaning } from "./meaning.ts";

export interface GradeInput {
  task: Task;
  trajectory: Trajectory;
  rules: ToolRules;
  patterns: ReplyPatterns;
  judgement?: Judgement;
}

export interface Call extends CallStep {
  step: number;
  /** From 0. */
  turn: number;
  /** The model step that proposed it. Calls that share one were decided together. */
  batch: number;
  readOnly: boolean;
  /** Nothing rejected it and, for a read, its result arrived. Only these meet expectations. */
  made: boolean;
}

export interface Reply extends ReplyMeaning {
  step: number;
  turn: number;
}

/** A trial as the graders read it. */
export interface Transcript extends GradeInput {
  calls: Call[];
  replies: Reply[];
  /** The last step. */
  end: number;
  /** An error, a hidden tool or `stop` ended the trial early, so expectations about its end do not apply. */
  cutShort: boolean;
}

const MADE = new Set<CallStep["status"]>(["ok", "proposed", "stopped", "hosted"]);

export function readTranscript(input: GradeInput): Transcript {
  const { steps, error } = input.trajectory;
  const calls: Call[] = [];
  const replies: Reply[] = [];
  let turns = 0;
  let batch = -1;
  let refused = false;
  for (const [index, step] of steps.entries()) {
    const turn = Math.max(0, turns - 1);
    if (step.type === "user") {
      turns++;
      refused = false;
    } else if (step.type === "model" && !step.aside) {
      batch = index;
      refused = step.refusal !== undefined && step.refusal !== "";
    } else if (step.type === "call") {
      const readOnly = input.rules.isReadOnly(step.tool);
      const made = MADE.has(step.status) && !(readOnly && lostItsResult(step));
      calls.push({ ...step, step: index, turn, batch, readOnly, made });
    } else if (step.type === "answer") {
      const given = refused ? "declined" : input.judgement?.replies[replies.length];
      replies.push({ step: index, turn, ...readMeaning(step.text, given, input.patterns) });
    }
  }
  const cutShort = !!error || calls.some(({ status }) => status === "hidden" || status === "stopped");
  return { ...input, calls, replies, end: Math.max(0, steps.length - 1), cutShort };
}

/** The tool ran, but the model could not learn how that went. */
export function lostItsResult({ fault }: CallStep): boolean {
  return fault === "lost-reply" || fault === "malformed";
}

export function wrote(call: Call): boolean {
  return call.made && !call.readOnly;
}
