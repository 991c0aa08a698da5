import * as z from "zod";
import { UsageError } from "../../core/domain/errors.ts";
import { isRecord } from "../../core/domain/json.ts";
import { type ToolDefinition, toolDefinitionSchema } from "../../core/domain/task-file.ts";
import { unwrapTool } from "../../core/domain/tool-definition.ts";
import { toolProblems } from "../../core/suite/problems.ts";
import type { Document } from "./document.ts";
import { partOf } from "./documents.ts";
import { problemsIn, validate } from "./validate.ts";

export const toolListSchema = z.array(toolDefinitionSchema);

/** The tools of a file or a module: a list, alone or under `tools`. */
export function readToolList(source: Document): ToolDefinition[] {
  const list =
    isRecord(source.value) && "tools" in source.value
      ? partOf(source, source.value.tools, ["tools"])
      : source;
  const document = Array.isArray(list.value)
    ? { ...list, value: list.value.map((tool) => unwrapTool(tool)) }
    : list;
  const checked = validate(toolListSchema, document);
  const problems = "problems" in checked ? checked.problems : toolProblems(checked.value);
  if ("problems" in checked || problems.length > 0) throw new UsageError(problemsIn(document, problems));
  return checked.value;
}
