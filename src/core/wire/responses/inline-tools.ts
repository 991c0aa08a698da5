// Tools that Responses declares inside the conversation, and those that it loads through a search.
import { type Fields, listOf } from "../fields.ts";
import type { ToolList } from "../format.ts";
import { flatToolList, type InlineTools, keepShownMembers, membersOf, type ToolCodec } from "../tool-list.ts";

const declaresTools = ({ type }: Fields) => type === "additional_tools" || type === "tool_search_output";

function inlineTools(codec: ToolCodec): InlineTools {
  return {
    toolsOf: ({ input }) =>
      listOf(input)
        .filter(declaresTools)
        .flatMap((item) => membersOf(item.tools).map(codec.read)),
    keep(request, shown) {
      if (!listOf(request.input).some(declaresTools)) return request;
      const input = listOf(request.input).flatMap((item) => {
        if (!declaresTools(item)) return [item];
        const tools = keepShownMembers(item.tools, shown, codec);
        // A search needs its output even when it has found nothing.
        return tools.length > 0 || item.type === "tool_search_output" ? [{ ...item, tools }] : [];
      });
      return { ...request, input };
    },
  };
}

/** The entries of `tools` and of `additional_tools` items. */
function definitionsIn(request: Fields): Fields[] {
  const added = listOf(request.input).filter((item) => item.type === "additional_tools");
  return [request, ...added].flatMap(({ tools }) => membersOf(tools));
}

const defersAny = (request: Fields) => definitionsIn(request).some((tool) => tool.defer_loading);
const isHostedSearch = (tool: Fields) => tool.type === "tool_search" && tool.execution !== "client";

export function responsesTools(codec: ToolCodec, relaxChoice: Parameters<typeof flatToolList>[1]): ToolList {
  const inline = inlineTools(codec);
  const list = flatToolList(codec, relaxChoice, inline);
  return {
    ...list,
    withTools(request, shown) {
      const edited = list.withTools(request, shown);
      // The API rejects a hosted search that has no deferred tool left to find.
      const isIdle = definitionsIn(edited).some(isHostedSearch) && defersAny(request) && !defersAny(edited);
      return isIdle
        ? list.withTools(
            edited,
            shown.filter(({ name }) => name !== "tool_search"),
          )
        : edited;
    },
    storedTools: (request) => ({
      declared: inline.toolsOf(request),
      inherits: Boolean(request.previous_response_id || request.conversation),
    }),
  };
}
