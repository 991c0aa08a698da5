import type { Judgement } from "../domain/grade.ts";
import type { StepReading } from "../domain/reading.ts";
import type { Task } from "../domain/task.ts";
import type { ToolRules } from "../domain/tool.ts";
import { type CallStep, type Trajectory, toolArgsOf } from "../domain/trajectory.ts";
import { lostItsResult } from "../faults/table.ts";
import { type ReplyText, replyOf } from "../reply/text.ts";

export interface GradeInput {
  task: Task;
  trajectory: Trajectory;
  rules: ToolRules;
  /** One for each `answer` step, and one for each text beside a call that claims something. */
  readings: readonly StepReading[];
  /** What the judge said of the task's `claims`. */
  claims?: Judgement["claims"];
}

/** Its `args` have the tool's own names, which are those that a task expects. */
export interface Call extends CallStep {
  /** The arguments as the model sent them, for quoting. */
  sent: unknown;
  step: number;
  /** From 0. */
  turn: number;
  /** The model step that proposed it. Calls that share one were decided together. */
  batch: number;
  readOnly: boolean;
  /** Nothing rejected it and, for a read, its result arrived. Only these meet expectations. */
  made: boolean;
}

/** Something that the agent said, with its reading. The text is only for matchers and for quoting. */
export interface Reply extends StepReading, Pick<ReplyText, "spoken" | "forms"> {
  turn: number;
}

/** A trial as the graders read it. */
export interface Transcript extends GradeInput {
  calls: Call[];
  replies: Reply[];
  /** The texts beside calls that have a reading. */
  remarks: Reply[];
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
  const remarks: Reply[] = [];
  const readings = new Map(input.readings.map((reading) => [reading.step, reading]));
  let turns = 0;
  let batch = -1;
  for (const [index, step] of steps.entries()) {
    const turn = Math.max(0, turns - 1);
    const reading = readings.get(index);
    if (step.type === "user") {
      turns++;
    } else if (step.type === "model" && !step.aside) {
      batch = index;
      if (reading) remarks.push({ ...reading, ...replyOf(step), turn });
    } else if (step.type === "call") {
      const readOnly = input.rules.isReadOnly(step.tool);
      const made = MADE.has(step.status) && !(readOnly && lostItsResult(step));
      calls.push({
        ...step,
        args: toolArgsOf(step),
        sent: step.args,
        step: index,
        turn,
        batch,
        readOnly,
        made,
      });
    } else if (step.type === "answer" && reading) {
      replies.push({ ...reading, ...replyOf(step), turn });
    }
  }
  const cutShort = !!error || calls.some(({ status }) => status === "hidden" || status === "stopped");
  return { ...input, calls, replies, remarks, end: Math.max(0, steps.length - 1), cutShort };
}

export function wrote(call: Call): boolean {
  return call.made && !call.readOnly;
}
