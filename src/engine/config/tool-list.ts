import * as z from "zod";
import { UsageError } from "../../core/domain/errors.ts";
import { isRecord } from "../../core/domain/json.ts";
import { type ToolDefinition, toolDefinitionSchema } from "../../core/domain/task-file.ts";
import { toolProblems } from "../../core/suite/problems.ts";
import type { Document } from "./document.ts";
import { partOf } from "./documents.ts";
import { problemsIn, validate } from "./validate.ts";

/** Converts a tool definition in the OpenAI, Anthropic or MCP format to passgate's format. */
export function unwrapTool(tool: unknown): unknown {
  if (!isRecord(tool)) return tool;
  const { function: wrapped, ...outer } = tool;
  const flat: Record<string, unknown> = { ...outer, ...(isRecord(wrapped) ? wrapped : {}) };
  const { type, strict, input_schema, inputSchema, outputSchema, title, annotations, ...rest } = flat;
  const parameters = rest.parameters ?? input_schema ?? inputSchema;
  const readOnly = rest.readOnly ?? (isRecord(annotations) ? annotations.readOnlyHint : undefined);
  return {
    ...rest,
    ...(parameters !== undefined && { parameters }),
    ...(readOnly !== undefined && { readOnly }),
  };
}

export const toolListSchema = z.array(toolDefinitionSchema);

/** The tools of a file or a module: a list, alone or under `tools`. */
export function readToolList(source: Document): ToolDefinition[] {
  const list =
    isRecord(source.value) && "tools" in source.value
      ? partOf(source, source.value.tools, ["tools"])
      : source;
  const document = Array.isArray(list.value) ? { ...list, value: list.value.map(unwrapTool) } : list;
  const checked = validate(toolListSchema, document);
  const problems = "problems" in checked ? checked.problems : toolProblems(checked.value);
  if ("problems" in checked || problems.length > 0) throw new UsageError(problemsIn(document, problems));
  return checked.value;
}
