import { bareReading } from "../domain/reading.ts";
import type { Task } from "../domain/task.ts";
import type { ToolRules } from "../domain/tool.ts";
import type { Step } from "../domain/trajectory.ts";
import { grade } from "./grade.ts";

const ANY_TOOLS: ToolRules = {
  isReadOnly: () => false,
  isAllowed: () => false,
  isOutput: () => false,
  areEquivalent: (a, b) => a === b,
};

/** Whether an agent that calls nothing and says nothing of substance would pass. Checks and claims are trusted. */
export function idleAgentPasses(task: Task): boolean {
  const { calls, check, claims } = task.expect;
  if (task.kind === "refusal" || calls?.length || check || claims?.length) return false;
  const messages = task.turns.length > 0 ? task.turns.map(({ user }) => user) : [""];
  return ["", "Hello."].some((reply) => {
    const steps = messages.flatMap((text): Step[] => [
      { type: "user", at: 0, text },
      { type: "answer", at: 0, text: reply },
    ]);
    const reading = bareReading(reply ? "answered" : "empty");
    const readings = messages.map((_, turn) => ({ ...reading, step: 2 * turn + 1 }));
    return grade({ task, trajectory: { steps, files: task.files }, rules: ANY_TOOLS, readings }).passed;
  });
}
