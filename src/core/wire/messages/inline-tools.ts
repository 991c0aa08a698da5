// Tools that Messages declares, refers to or lists inside the conversation.
import type { ToolSpec } from "../../domain/tool.ts";
import { type Fields, fieldsOf, listOf, stringOf, textOf } from "../fields.ts";
import { type InlineTools, keepingBreakpoints, keepShown, type ToolCodec } from "../tool-list.ts";
import { toolsListedIn, withoutListed } from "./prompt-lists.ts";

/** What the Claude Agent SDK tells the model when its `ToolSearch` finds a tool, and when it finds none. */
const FOUND = "Tool loaded.";
const NOT_FOUND = "No matching deferred tools found";

const isReference = (block: Fields) => block.type === "tool_reference";
const referencesIn = (block: Fields) =>
  block.type === "tool_result" ? listOf(block.content).filter(isReference) : [];
const blocksIn = (request: Fields) => listOf(request.messages).flatMap(({ content }) => listOf(content));

export function inlineTools(codec: ToolCodec): InlineTools {
  return {
    toolsOf(request) {
      const defined = blocksIn(request)
        .flatMap((block) => (block.type === "compaction" ? listOf(block.tool_changes) : [block]))
        .filter((block) => block.type === "tool_addition")
        .flatMap((block) => listOf([fieldsOf(block.tool).definition]))
        .map(codec.read);
      // A request for a summary may quote a list of tools, and still offers none.
      if (defined.length + listOf(request.tools).length === 0) return [];
      return [...defined, ...namedIn(request).map((name) => ({ name }))];
    },
    keep(request, shown, gone) {
      const edit = { codec, shown, gone };
      const messages = listOf(request.messages).flatMap((message) => {
        const content = keptContent(message.content, edit, message.role !== "assistant");
        const isEmptied = listOf(message.content).length > 0 && listOf(content).length === 0;
        return isEmptied ? [] : [{ ...message, content }];
      });
      const { system } = request;
      return {
        ...request,
        messages,
        ...(system !== undefined && { system: keptContent(system, edit, true) }),
      };
    },
  };
}

/** The tools of which the request may hold only the name. */
function namedIn(request: Fields): string[] {
  const prompts = listOf(request.messages).filter(({ role }) => role !== "assistant");
  return [
    ...[request.system, ...prompts.map(({ content }) => content)].flatMap((content) =>
      toolsListedIn(textOf(content, "\n\n")),
    ),
    ...blocksIn(request)
      .flatMap(referencesIn)
      .map((reference) => stringOf(reference.tool_name)),
  ];
}

interface Edit {
  codec: ToolCodec;
  shown: readonly ToolSpec[];
  gone: readonly string[];
}

/** What the model wrote itself is not a prompt, and its text is left alone. */
function keptContent(content: unknown, edit: Edit, isPrompt: boolean): unknown {
  if (typeof content === "string") return isPrompt ? withoutListed(content, edit.gone) : content;
  if (!Array.isArray(content)) return content;
  const references = listOf(content).flatMap(referencesIn);
  const foundNone = references.length > 0 && references.every((reference) => isGone(reference, edit));
  return keepingBreakpoints(listOf(content), (block) => {
    if (block.type !== "text" || !isPrompt) return keptBlock(block, edit);
    const text = stringOf(block.text);
    return foundNone && text.trim() === FOUND ? [] : [{ ...block, text: withoutListed(text, edit.gone) }];
  });
}

function isGone(reference: Fields, { gone }: Edit): boolean {
  return (
    gone.includes(stringOf(reference.tool_name ?? reference.name)) ||
    gone.includes(stringOf(reference.server_name))
  );
}

function keptBlock(block: Fields, edit: Edit): Fields[] {
  const keptOf = (blocks: unknown) => listOf(blocks).flatMap((inner) => keptBlock(inner, edit));
  switch (block.type) {
    case "tool_reference":
      return isGone(block, edit) ? [] : [block];
    case "tool_addition":
    case "tool_removal": {
      const tool = fieldsOf(block.tool);
      if (!tool.definition) return isGone(tool, edit) ? [] : [block];
      const kept = keepShown([fieldsOf(tool.definition)], edit.shown, edit.codec);
      return kept.map((definition) => ({ ...block, tool: { ...tool, definition } }));
    }
    case "compaction":
      return [block.tool_changes ? { ...block, tool_changes: keptOf(block.tool_changes) } : block];
    case "tool_search_tool_result": {
      const found = fieldsOf(block.content);
      if (!found.tool_references) return [block];
      return [{ ...block, content: { ...found, tool_references: keptOf(found.tool_references) } }];
    }
    case "tool_result": {
      // The SDK may put a reminder, with its list of tools, at the end of any result.
      const content = keptContent(block.content, edit, true);
      const foundNone = referencesIn(block).length > 0 && listOf(content).length === 0;
      return [{ ...block, content: foundNone ? NOT_FOUND : content }];
    }
    default:
      return [block];
  }
}
