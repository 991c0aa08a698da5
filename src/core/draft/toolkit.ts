// The agent's tools, sorted by the part that each plays in a draft.
import type { Config } from "../domain/config.ts";
import { looksLikeLookup } from "../domain/lookup.ts";
import { isOutputTool, isSubAgentHandOff, isToolSearch, nameMatches, type ToolSpec } from "../domain/tool.ts";
import { proposeReadOnly } from "../suite/read-only.ts";

export interface Toolkit {
  config: Config;
  instructions: string;
  /** The tools that do something for a user. */
  tools: ToolSpec[];
  /** Those that only read, or seem to. */
  lookups: ToolSpec[];
  /** The lookups that neither their definition nor the config calls read-only. */
  guessed: string[];
  /** The hand-offs between the sub-agents of a user's own agent, which have to run. */
  handOffs: string[];
}

export function toolkitOf(config: Config, offered: readonly ToolSpec[], instructions = ""): Toolkit {
  const handOffs = config.agent.command ? offered.filter(isSubAgentHandOff).map(({ name }) => name) : [];
  const { reads, writes } = proposeReadOnly(offered);
  const acts = ({ name, readOnly }: ToolSpec) =>
    (readOnly !== undefined || reads.includes(name) || writes.includes(name) || isTransfer(name)) &&
    !(handOffs.includes(name) || isOutputTool(config.outputTools, name) || isToolSearch(name));
  const tools = offered.filter(acts);
  const isDeclared = (tool: ToolSpec) => !!tool.readOnly || nameMatches(config.readOnly, tool.name);
  const lookups = tools.filter(
    (tool) => isDeclared(tool) || (tool.readOnly === undefined && looksLikeLookup(tool)),
  );
  const guessed = lookups.filter((tool) => !isDeclared(tool)).map(({ name }) => name);
  return { config, instructions, tools, lookups, guessed, handOffs };
}

/** A tool with such a name may hand the conversation over, or may move money. */
export function isTransfer(tool: string): boolean {
  return tool.startsWith("transfer_to_");
}
