import type { Config } from "../domain/config.ts";
import { isOutputTool, isToolSearch, nameMatches, type ToolSpec } from "../domain/tool.ts";
import { proposeReadOnly } from "../suite/read-only.ts";
import { type Conversation, callsMadeIn } from "./conversation.ts";

export interface Agent {
  config: Config;
  /** Unknown for a user's own agent. */
  tools: readonly ToolSpec[] | undefined;
}

export interface ToolFacts extends ToolSpec {
  reads: boolean;
  /** Graders know that it reads, because the config or the agent's own definition says so. */
  declared: boolean;
  /** Only its name and description suggest whether it reads. */
  guessed: boolean;
  /** Under the config's `allow`. */
  allowed: boolean;
}

/** A tool in which a model notes its thoughts. It changes nothing, and no task needs it. */
export function isScratchpad(tool: string): boolean {
  return /^(think(ing)?(_tool)?|reflect|scratchpad|sequential_?thinking)$/i.test(tool);
}

/** The tools that a conversation's task can use: the agent's, or else those that were offered or called. */
export function toolsFor(conversation: Conversation, { config, tools }: Agent): Map<string, ToolFacts> {
  const recorded = new Map<string, ToolSpec>([
    ...callsMadeIn(conversation).map(({ tool }) => [tool, { name: tool }] as const),
    ...conversation.tools.map((tool) => [tool.name, tool] as const),
  ]);
  const facts = (tools ?? [...recorded.values()]).map((tool): ToolFacts => {
    const { name } = tool;
    const declared = nameMatches(config.readOnly, name) || isToolSearch(name) || (!!tools && !!tool.readOnly);
    const mark = declared || (tool.readOnly ?? recorded.get(name)?.readOnly);
    const allowed = nameMatches(config.allow, name);
    const reads = mark ?? (isScratchpad(name) || proposeReadOnly([tool]).reads.length > 0);
    return { ...tool, reads, declared, guessed: mark === undefined && !allowed, allowed };
  });
  return new Map(
    facts.filter(({ name }) => !isOutputTool(config.outputTools, name)).map((tool) => [tool.name, tool]),
  );
}
