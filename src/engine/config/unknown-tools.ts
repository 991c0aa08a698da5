import { type Problem, UsageError } from "../../core/domain/errors.ts";
import { listed, nearest } from "../../core/domain/text.ts";
import { type ToolMention, toolsInRules, toolsInTask } from "../../core/suite/mentions.ts";
import type { Document } from "./document.ts";
import type { Project } from "./project.ts";
import { problemsIn } from "./validate.ts";

/**
 * Throws when a task names a tool that no side has. `observed` means that the tools are known only from
 * traffic. A rule or stub may then name a tool that no trial happened to offer.
 */
export function rejectUnknownTools(project: Project, known: readonly string[], observed: boolean): void {
  const { config, written } = project;
  const names = new Set(known);
  const unknownIn = (document: Document, mentions: ToolMention[], prefix: string): Problem[] => {
    const unknown = mentions.filter(({ tool, needed }) => !names.has(tool) && (needed || !observed));
    return problemsIn(
      document,
      unknown.map(({ tool, path }) => ({ path, message: explain(tool) })),
      prefix,
    );
  };
  const explain = (tool: string) => {
    const cause = observed
      ? "no trial on any side offered it to the model"
      : "the agent has no tool with that name";
    if (known.length === 0) return `Unknown tool ${tool}: ${observed ? cause : "the agent has no tools"}.`;
    const renamed = config.renamed[tool];
    const meant = renamed && names.has(renamed) ? renamed : nearest(tool, known);
    return `Unknown tool ${tool}: ${cause}. The nearest is ${meant}; it has ${listed(known, 12)}.`;
  };
  const taskTools = new Set(written.flatMap(({ task }) => task.tools ?? []).map((tool) => tool.name));
  const problems = [
    ...unknownIn(
      project.document,
      toolsInRules(config).filter(({ tool }) => !taskTools.has(tool)),
      "",
    ),
    ...written.flatMap(({ task, document }) => unknownIn(document, toolsInTask(task), `Task ${task.id}: `)),
  ];
  if (problems.length > 0) throw new UsageError(problems);
}
