import { unique } from "../domain/collections.ts";
import { expectedCalls, type Task } from "../domain/task.ts";
import { isSubAgentHandOff, type ToolSpec } from "../domain/tool.ts";
import { fieldsOf } from "../wire/fields.ts";

/** Probes that would take nothing from the agent's tools, and expected calls that could never succeed. */
export function toolWarnings(tasks: readonly Task[], agentTools: readonly ToolSpec[] = []): string[] {
  return tasks.flatMap((task) => {
    const toolNamed = (name: string) => [...task.tools, ...agentTools].find((tool) => tool.name === name);
    const takes = task.probe?.takes;
    const parameters = takes?.sort === "parameter" ? toolNamed(takes.tool)?.parameters : undefined;
    if (takes && parameters && !Object.hasOwn(fieldsOf(parameters.properties), takes.part))
      return `${task.id} takes nothing away, because ${takes.tool} has no parameter ${takes.part}. Name one that it has.`;
    if (!task.unstubbed || task.stop || task.derivedFrom) return [];
    const isAnswered = (name: string) =>
      Object.hasOwn(task.stubs, name) ||
      task.tools.some((tool) => tool.name === name) ||
      isSubAgentHandOff(toolNamed(name) ?? { name });
    return unique(expectedCalls(task).map(({ tool }) => tool))
      .filter((tool) => !isAnswered(tool))
      .map((tool) => `${task.id} expects ${tool}, which fails under \`unstubbed: error\`. Give it a stub.`);
  });
}
