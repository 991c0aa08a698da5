import { expectedCalls, probedTools, type Task } from "../domain/task.ts";
import type { ToolSpec } from "../domain/tool.ts";

/** The tools that no task expects, hides or injects a fault into. A change could break them unnoticed. */
export function uncoveredTools(
  tools: readonly ToolSpec[],
  tasks: readonly Task[],
  equivalent: string[][],
): string[] {
  const named = new Set(
    tasks.flatMap((task) => [
      ...[...expectedCalls(task), ...task.faults].map(({ tool }) => tool),
      ...probedTools(task),
    ]),
  );
  const standIns = equivalent.filter((group) => group.some((tool) => named.has(tool))).flat();
  return tools.map(({ name }) => name).filter((name) => !named.has(name) && !standIns.includes(name));
}
