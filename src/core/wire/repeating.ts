import { type Fields, listOf } from "./fields.ts";
import type { WireFormat } from "./format.ts";

/** These point to what the provider keeps or runs: a conversation would grow, and the rest may be gone by now. */
const STATEFUL_FIELDS = [
  "conversation",
  "previous_response_id",
  "container",
  "mcp_servers",
  "prompt",
  "cachedContent",
];

/** Whether a request can be sent again later, to the same effect and with no hosted tool running twice. */
export function isRepeatable(request: Fields): boolean {
  const runsInAgent = (tool: Fields) =>
    tool.type === "function" ||
    tool.type === "custom" ||
    tool.input_schema ||
    Object.keys(tool).every((key) => /^function_?declarations$/i.test(key));
  return !STATEFUL_FIELDS.some((field) => request[field]) && listOf(request.tools).every(runsInAgent);
}

/** The smallest possible request to the same model: one word, with no tools, history or instructions. */
export function minimalRequest(format: WireFormat, request: Fields): Fields {
  const { stream, max_tokens } = request;
  return format.request({
    model: format.modelOf(request, ""),
    parameters: { stream, max_tokens },
    items: [format.userItem("Hello")],
  });
}
