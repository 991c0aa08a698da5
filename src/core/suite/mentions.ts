import { toList } from "../domain/collections.ts";
import { callsIn, located, type Path } from "../domain/paths.ts";
import type { Policy, Stubs } from "../domain/task-file.ts";
import { probesIn } from "../probes/table.ts";
import type { WrittenTask } from "./written-task.ts";

export interface ToolMention {
  tool: string;
  path: Path;
  /** The task cannot be measured without this tool. A rule or a stub for a missing tool just has no effect. */
  needed: boolean;
}

/** Where a task names a tool that the agent must have. */
export function toolsInTask(task: WrittenTask): ToolMention[] {
  const needed: ToolMention[] = [
    ...[...callsIn(task), ...located(task.faults, ["faults"])].map(([{ tool }, at]) => ({
      tool,
      path: [...at, "tool"],
      needed: true,
    })),
    ...probesIn(task.probes)
      .flatMap(({ kind, written, at }) => kind.toolsIn?.(written, at) ?? [])
      .map(([tool, path]) => ({ tool, path, needed: true })),
  ];
  return [...needed, ...toolsInRules(task)].filter(
    ({ tool }) => !task.tools?.some((own) => own.name === tool),
  );
}

export function toolsInRules({ never, stubs }: { never?: Policy[]; stubs?: Stubs }): ToolMention[] {
  const inPolicies = located(never, ["never"]).flatMap(([rule, at]) =>
    (["tool", "before"] as const).flatMap((key) =>
      toList(rule[key]).map((tool) => ({ tool, path: [...at, key] })),
    ),
  );
  const inStubs = Object.keys(stubs ?? {}).map((tool) => ({ tool, path: ["stubs", tool] }));
  return [...inPolicies, ...inStubs]
    .filter(({ tool }) => !/[*?]/.test(tool))
    .map((it) => ({ ...it, needed: false }));
}
