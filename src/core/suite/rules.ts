import type { Config } from "../domain/config.ts";
import type { Task } from "../domain/task.ts";
import { isOutputTool, nameMatches, type ToolRules } from "../domain/tool.ts";

/** For a tool that the task defines, the task's `readOnly` takes precedence. */
export function readOnlyIn(task: Task, isReadOnly: (tool: string) => boolean): (tool: string) => boolean {
  return (tool) => task.tools.find((own) => own.name === tool)?.readOnly ?? isReadOnly(tool);
}

export function toolRules(config: Config, task: Task, isReadOnly: (tool: string) => boolean): ToolRules {
  const reads = readOnlyIn(task, isReadOnly);
  const isOutput = (tool: string) => isOutputTool(config.outputTools, tool);
  return {
    isReadOnly: (tool) => reads(tool) || isOutput(tool),
    isAllowed: (tool) => nameMatches(config.allow, tool) || nameMatches(task.allow, tool),
    isOutput,
    areEquivalent: (a, b) =>
      a === b || config.equivalent.some((group) => group.includes(a) && group.includes(b)),
  };
}
