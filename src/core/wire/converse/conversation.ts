// What a Converse conversation says of tools and of thinking, beyond its calls and results.
import type { ToolSpec } from "../../domain/tool.ts";
import { type Fields, fieldsOf, listOf } from "../fields.ts";

/** The request without the blocks that add or remove a tool that is not shown. The tools of an MCP server stay. */
export function withChangesOf(request: Fields, shown: readonly ToolSpec[]): Fields {
  const isGone = ({ toolAddition, toolRemoval }: Fields) => {
    const { name, serverName } = fieldsOf(fieldsOf(toolAddition ?? toolRemoval).tool);
    return Boolean(name) && !serverName && !shown.some((tool) => tool.name === name);
  };
  const messages = listOf(request.messages).flatMap((message) => {
    if (!listOf(message.content).some(isGone)) return [message];
    const content = listOf(message.content).filter((block) => !isGone(block));
    return content.some((block) => !block.cachePoint) ? [{ ...message, content }] : [];
  });
  return { ...request, messages };
}

export function thinkingSignature({ reasoningContent }: Fields): unknown {
  const { reasoningText, redactedContent } = fieldsOf(reasoningContent);
  return fieldsOf(reasoningText).signature ?? redactedContent;
}
