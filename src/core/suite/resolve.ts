import type { Config } from "../domain/config.ts";
import type { Location, Task } from "../domain/task.ts";
import { PROBES } from "../probes/table.ts";
import { readOnlyIn } from "./rules.ts";
import type { WrittenTask } from "./written-task.ts";

export interface LocatedTask {
  /** With the files that it names already read. */
  task: WrittenTask;
  location: Location;
  checkHash?: string;
}

/** The written tasks, each followed by the probes derived from it. */
export function resolveTasks(
  written: readonly LocatedTask[],
  settings: Config,
  isReadOnly: (tool: string) => boolean,
): Task[] {
  return written.flatMap((located) => {
    const task = resolveTask(located, settings);
    const { probes } = located.task;
    if (task.refusal || probes === false) return [task];
    const context = { settings, isReadOnly: readOnlyIn(task, isReadOnly) };
    const written: Record<string, unknown> = probes ?? {};
    return [
      task,
      ...Object.entries(PROBES).flatMap(([key, kind]) => kind.derive(task, written[key], context)),
    ];
  });
}

function resolveTask({ task, location, checkHash }: LocatedTask, settings: Config): Task {
  const { refuse, ...expect } = task.expect ?? {};
  const faults = task.faults ?? [];
  const accept = (typeof refuse === "object" && refuse.accept) || ["declined" as const];
  return {
    id: task.id,
    wording: "base",
    role: "kept",
    kind: refuse ? "refusal" : faults.length > 0 ? "recovery" : "capability",
    location,
    tags: task.tags ?? [],
    critical: task.critical ?? false,
    trials: task.trials,
    quarantine: task.quarantine,
    turns: task.turns ?? (task.prompt === undefined ? [] : [{ user: task.prompt }]),
    paraphrases: task.paraphrases ?? [],
    user: task.user,
    state: task.state ?? {},
    files: task.files ?? {},
    tools: task.tools ?? [],
    stubs: { ...settings.stubs, ...task.stubs },
    unstubbed: task.unstubbed === "error" ? "error" : undefined,
    stop: task.stop ?? settings.stop,
    allow: task.allow ?? [],
    faults,
    expect,
    checkHash,
    refusal: refuse ? { accept, hidden: [] } : undefined,
    never: [...settings.never, ...(task.never ?? [])],
  };
}
