import { counted, listed } from "../domain/text.ts";
import { renamedLine } from "./phrases.ts";
import type { GateState, TaskState } from "./state.ts";

/**
 * Finds retired tasks that the base passes and that the head fails in both the base's and the head's version. They
 * cannot block, since neither version suits both sides, but they show that something has stopped working.
 */
export function retiredFailures({ taskStates }: GateState): { headline: string; notice: string } | undefined {
  const talliesOf = ({ taskMetrics: [own] }: TaskState) =>
    own?.metricState.policy.mode === "off" ? undefined : own?.tallies;
  const failing = taskStates.filter((taskState) => {
    const head = talliesOf(taskState)?.head;
    return taskState.task.role === "proposed" && head && head.trials > 0 && head.passed === 0;
  });
  const failingIds = new Set(failing.map(({ task }) => task.id));
  const tasks = taskStates
    .filter((taskState) => {
      const { base, head } = talliesOf(taskState) ?? {};
      const { role, id } = taskState.task;
      return (
        role === "retired" && failingIds.has(id) && base && 2 * base.passed > base.trials && !head?.passed
      );
    })
    .map(({ task }) => task);
  if (tasks.length === 0) return undefined;
  const line = renamedLine(tasks.flatMap(({ removedTool }) => removedTool ?? []));
  const fix = line ? ` To keep them in the test, add this line to the config: ${line}` : "";
  return {
    headline: `${counted(tasks.length, "rewritten task")} failed on the head`,
    notice: `The base passes these tasks, and the head fails both the base's and the head's version of them: ${listed(tasks.map(({ id }) => id).sort())}. They are retired because the tools changed, so they do not block.${fix}`,
  };
}
