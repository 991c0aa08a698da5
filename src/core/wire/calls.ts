import type { ProposedCall } from "../domain/exchange.ts";
import { isRecord, jsonText, parseJson } from "../domain/json.ts";
import { excerpt } from "../domain/text.ts";
import { withoutReasoning } from "../reply/text.ts";
import type { WireFormat } from "./format.ts";

/** Arguments as JSON text, whether they came as text, as an object or not at all. */
export function argumentsText(value: unknown): string {
  if (typeof value !== "string") return jsonText(value ?? {});
  return ["", "null"].includes(value.trim()) ? "{}" : value;
}

/** Servers that parse the conversation's earlier calls reject a request that holds a broken one. */
export function replayable(call: ProposedCall): ProposedCall {
  return isRecord(parseJson(call.arguments)) ? call : { ...call, arguments: "{}" };
}

/** Keeps the id unless it is empty or taken. New ones are nine letters and digits, as Mistral demands. */
function claimId(id: string, taken: Set<string>): string {
  let free = id;
  for (let n = taken.size; !free.trim() || taken.has(free); n++)
    free = `call${n.toString(36).padStart(5, "0")}`;
  taken.add(free);
  return free;
}

/** The calls with ids that tie their results to them, where the API needs such ids. */
export function withOwnIds(
  { pairsBy }: WireFormat,
  calls: ProposedCall[],
  taken: Set<string>,
): ProposedCall[] {
  return pairsBy === "id" ? calls.map((call) => ({ ...call, id: claimId(call.id, taken) })) : calls;
}

/** How the chat templates of open models write a call, which the server should have parsed. */
const CALL_MARKUP = new RegExp(
  [
    /<\/?(?:\w+:)?(?:tool_calls?|tool_use|function_calls?|toolcall)>/,
    /<function=[\w.-]+|<(?:invoke|function) name=|<start_function_call>/,
    /<[|｜](?:python_tag|tool[_▁]call)|\[TOOL_(?:CALLS|REQUEST)\]/,
    /\bto=functions\.\w|```tool_(?:code|call)/,
    /^[ \t[]{0,8}\{\s*(?:"type":\s*"function",\s*)?"name":\s*"[\w.-]+",\s*"(?:arguments|parameters)":/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "im",
);
const INLINE_CODE = /(?<!`)`[^`\n]{1,40}`(?!`)/g;

/** For a reply without a call: describes the evidence, if any, that the model tried to make one. */
export function brokenCallIn(text: string, announcedBy?: string): string | undefined {
  if (announcedBy) return `The reply ended with "${announcedBy}" but held no call.`;
  const prose = withoutReasoning(text).replace(INLINE_CODE, "");
  const found = CALL_MARKUP.exec(prose);
  if (!found) return undefined;
  return `The reply holds call markup in its text in place of a call: ${excerpt(prose.slice(found.index), 200)}`;
}
