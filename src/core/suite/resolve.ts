import { toList, unique } from "../domain/collections.ts";
import type { Config } from "../domain/config.ts";
import { expectedCalls, type Location, type Task } from "../domain/task.ts";
import type { WrittenTask } from "../domain/task-file.ts";
import { isOutputTool } from "../domain/tool.ts";
import { readOnlyIn } from "./rules.ts";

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
    return [
      task,
      ...refusalProbe(
        task,
        probes?.refusal ?? settings.probes.derive,
        settings,
        readOnlyIn(task, isReadOnly),
      ),
      ...recoveryProbes(task, probes?.recovery),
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
    turns: task.turns ?? (task.prompt === undefined ? [] : [{ user: task.prompt }]),
    paraphrases: task.paraphrases ?? [],
    user: task.user,
    state: task.state ?? {},
    files: task.files ?? {},
    tools: task.tools ?? [],
    stubs: { ...settings.stubs, ...task.stubs },
    stop: task.stop ?? settings.stop,
    allow: task.allow ?? [],
    faults,
    expect,
    checkHash,
    refusal: refuse ? { accept, hidden: [] } : undefined,
    never: [...settings.never, ...(task.never ?? [])],
  };
}

type Probes = Exclude<WrittenTask["probes"], false | undefined>;

function probeOf(task: Task, name: string): Task {
  return { ...task, id: `${task.id}/${name}`, derivedFrom: task.id, critical: false };
}

function refusalProbe(
  task: Task,
  asked: Probes["refusal"],
  settings: Config,
  isReadOnly: (tool: string) => boolean,
): Task[] {
  if (!asked) return [];
  const { without, accept = settings.probes.accept } = asked === true ? {} : asked;
  const canHide = (tool: string) => !isOutputTool(settings.outputTools, tool);
  const expected = expectedCalls(task)
    .map((call) => call.tool)
    .filter(canHide);
  const writing = expected.filter((tool) => !isReadOnly(tool));
  const needed = without?.filter(canHide) ?? (writing.length > 0 ? writing : expected);
  if (needed.length === 0) return [];
  const equivalents = settings.equivalent.filter((group) => group.some((tool) => needed.includes(tool)));
  const hidden = unique([...needed, ...equivalents.flat()]);
  return [{ ...probeOf(task, "refusal"), kind: "refusal", faults: [], refusal: { accept, hidden } }];
}

function recoveryProbes(task: Task, asked: Probes["recovery"]): Task[] {
  return toList(asked).map((fault) => {
    const suffix = fault.name ?? (Array.isArray(asked) ? fault.fault : undefined);
    const probe = probeOf(task, suffix === undefined ? "recovery" : `recovery-${suffix}`);
    return { ...probe, kind: "recovery", faults: [...task.faults, fault] };
  });
}
