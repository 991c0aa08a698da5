import { toList, unique } from "../domain/collections.ts";
import type { Task } from "../domain/task.ts";
import type { ExpectedCall, Policy } from "../domain/task-file.ts";
import { nameMatches } from "../domain/tool.ts";

export type Renames = ReadonlyMap<string, string>;

/** The task with each tool under its other name. */
export function renameTools(task: Task, renames: Renames): Task {
  if (renames.size === 0) return task;
  const name = (tool: string) => renames.get(tool) ?? tool;
  const calls = (expected: ExpectedCall[] | undefined) =>
    expected?.map((call) => ({
      ...call,
      tool: name(call.tool),
      after: call.after && toList(call.after).map(name),
    }));
  const patterns = (globs: Policy["tool"]) => globs && renamePatterns(toList(globs), renames);
  return {
    ...task,
    turns: task.turns.map((turn) => ({
      ...turn,
      expect: turn.expect && { ...turn.expect, calls: calls(turn.expect.calls) },
    })),
    expect: { ...task.expect, calls: calls(task.expect.calls) },
    tools: task.tools.map((tool) => ({ ...tool, name: name(tool.name) })),
    stubs: Object.fromEntries(Object.entries(task.stubs).map(([tool, stub]) => [name(tool), stub])),
    allow: renamePatterns(task.allow, renames),
    faults: task.faults.map((fault) => ({ ...fault, tool: name(fault.tool) })),
    refusal: task.refusal && { ...task.refusal, hidden: unique(task.refusal.hidden.map(name)).sort() },
    probe: task.probe?.takes
      ? { ...task.probe, takes: { ...task.probe.takes, tool: name(task.probe.takes.tool) } }
      : task.probe,
    never: task.never.map((rule) => ({ ...rule, tool: patterns(rule.tool), before: patterns(rule.before) })),
  };
}

/** A glob that covered a tool's old name goes on covering the tool. */
export function renamePatterns(patterns: readonly string[], renames: Renames): string[] {
  const renamed = patterns.map((pattern) => renames.get(pattern) ?? pattern);
  const escaped = [...renames].filter(
    ([from, to]) => nameMatches(patterns, from) && !nameMatches(renamed, to),
  );
  return [...renamed, ...escaped.map(([, to]) => to)];
}
