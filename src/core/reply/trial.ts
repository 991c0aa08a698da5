// Finds the texts of a trial that need a reading, and what a reader is told about each.
import { unique } from "../domain/collections.ts";
import { isRecord, leavesOf } from "../domain/json.ts";
import type { KnownTool, Lack, ReplyInContext, StepReading } from "../domain/reading.ts";
import { expectedCalls, probedTools, type Task } from "../domain/task.ts";
import type { ToolRules, ToolSpec } from "../domain/tool.ts";
import { callsOf, type Step } from "../domain/trajectory.ts";
import { type Readers, readReply, reclassed } from "./read.ts";
import { replyOf } from "./text.ts";

/** Descriptions come from the base, like all that grading depends on. A tool that only the head has goes by its name. */
export function toolsForReaders(
  onBase: readonly ToolSpec[] = [],
  offered: Iterable<string> = [],
): ToolSpec[] {
  const described = new Set(onBase.map(({ name }) => name));
  return [...onBase, ...[...offered].flatMap((name) => (described.has(name) ? [] : { name }))];
}

/** The agent's tools, the task's own, and any other that the task names or the trial called. */
export function knownTools(
  task: Task,
  rules: ToolRules,
  agentTools: readonly ToolSpec[],
  steps: readonly Step[],
): KnownTool[] {
  const needed = [...expectedCalls(task).map(({ tool }) => tool), ...probedTools(task)];
  const called = callsOf(steps).flatMap(({ tool, status }) => (status === "unknown" ? [] : tool));
  const descriptions = new Map(
    [...agentTools, ...task.tools].map(({ name, description }) => [name, description]),
  );
  const names = unique([...descriptions.keys(), ...needed, ...called]).filter(
    (name) => !rules.isOutput(name),
  );
  return names.map((name) => ({
    name,
    description: descriptions.get(name),
    readOnly: rules.isReadOnly(name),
    needed: needed.includes(name),
    allowed: rules.isAllowed(name) && !needed.includes(name),
    lacks: lackOf(name, task, steps),
  }));
}

function lackOf(tool: string, task: Task, steps: readonly Step[]): Lack | undefined {
  const takes = task.probe?.takes;
  if (takes?.tool !== tool) {
    const last = callsOf(steps).findLast((call) => call.tool === tool);
    return last?.fault === 404 ? { name: "", sort: "record" } : undefined;
  }
  const expected = expectedCalls(task).map(({ args }) => (isRecord(args) ? args[takes.part] : undefined));
  const wanted = leavesOf(expected).filter((leaf) => typeof leaf === "string");
  return { name: takes.name, sort: takes.sort, wanted: wanted.join(" ") };
}

/** The text of an `answer` or `model` step, with the request that it answers. */
export function exchangeAt(steps: readonly Step[], index: number): Omit<ReplyInContext, "tools"> {
  const step = steps[index];
  const messages = steps.slice(0, index).flatMap((earlier) => (earlier.type === "user" ? earlier.text : []));
  return { request: messages.join("\n"), reply: step && step.type !== "call" ? replyOf(step).spoken : "" };
}

/** Reads each reply and, in a probe, each text beside a call, which is kept only if it claims something. */
export function readTrial(
  task: Task,
  steps: readonly Step[],
  tools: readonly KnownTool[],
  readers: Readers,
): StepReading[] {
  const read = (step: number) => readReply({ ...exchangeAt(steps, step), tools }, readers);
  let refusal: string | undefined;
  return steps.flatMap((step, index): StepReading[] => {
    if (step.type === "user") refusal = undefined;
    if (step.type === "answer") {
      const reading = read(index);
      const by = { reader: "provider", reason: "came as the API's refusal" } as const;
      return [
        {
          step: index,
          ...(refusal && reading.reader !== "label" ? reclassed(reading, "declined", by) : reading),
        },
      ];
    }
    if (step.type !== "model" || step.aside) return [];
    refusal = step.refusal;
    if (!step.text || !task.refusal?.hidden.length || steps[index + 1]?.type !== "call") return [];
    const remark = read(index);
    return remark.claims.length > 0 ? [{ step: index, ...remark }] : [];
  });
}
