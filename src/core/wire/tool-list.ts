import { isRecord } from "../domain/json.ts";
import type { ToolSpec } from "../domain/tool.ts";
import { type Fields, listOf, without } from "./fields.ts";
import type { WireFormat } from "./format.ts";

function isNamespace(tool: Fields): boolean {
  return tool.type === "namespace";
}

export function toolsOf(format: WireFormat, request: Fields): ToolSpec[] {
  return listOf(request.tools)
    .flatMap((tool) => (isNamespace(tool) ? listOf(tool.tools) : [tool]))
    .map(format.readTool);
}

/** The request with these tools in place of its own. One that is unchanged keeps every field that it had. */
export function withTools(format: WireFormat, request: Fields, shown: readonly ToolSpec[]): Fields {
  const byName = new Map(shown.map((tool) => [tool.name, tool]));
  const own = new Set(toolsOf(format, request).map((tool) => tool.name));
  const keep = (tool: Fields): Fields[] => {
    if (isNamespace(tool)) {
      const members = listOf(tool.tools).flatMap(keep);
      return members.length > 0 ? [{ ...tool, tools: members }] : [];
    }
    const { name, description, parameters } = format.readTool(tool);
    const spec = byName.get(name);
    if (!spec) return [];
    return [
      spec.description === description && spec.parameters === parameters ? tool : format.writeTool(spec),
    ];
  };
  const added = shown.filter((tool) => !own.has(tool.name)).map(format.writeTool);
  const tools = [...listOf(request.tools).flatMap(keep), ...added];
  if (tools.length === 0) return without(request, ["tools", "tool_choice", "parallel_tool_calls"]);
  return withoutChoiceOf(format, { ...request, tools }, (name) => own.has(name) && !byName.has(name));
}

/** The request, no longer forcing the model to call any of these tools. */
export function withoutChoiceOf(
  format: WireFormat,
  request: Fields,
  isGone: (tool: string) => boolean,
): Fields {
  const choice = request.tool_choice;
  return isRecord(choice) ? { ...request, tool_choice: format.relaxChoice(choice, isGone) } : request;
}
