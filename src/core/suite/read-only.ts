import { looksLikeLookup } from "../domain/lookup.ts";
import { isHandOff, isOutputTool, isPlaceholderTool, isToolSearch, type ToolSpec } from "../domain/tool.ts";

/** The tools for which `readOnly` matters and that do not say it themselves, by what they seem to do. */
export function proposeReadOnly(tools: readonly ToolSpec[]): { reads: string[]; writes: string[] } {
  const open = tools.filter(
    ({ name, readOnly }) =>
      readOnly === undefined && !isOutputTool([], name) && !isToolSearch(name) && !isPlaceholderTool(name),
  );
  const reads = open.filter((tool) => !isHandOff(tool.name) && looksLikeLookup(tool)).map(({ name }) => name);
  const writes = open
    .map(({ name }) => name)
    .filter((name) => !reads.includes(name) && !/^transfer_to_/.test(name));
  return { reads, writes };
}
