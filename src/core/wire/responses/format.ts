import type { ModelReply, ProposedCall } from "../../domain/exchange.ts";
import { isRecord, jsonText } from "../../domain/json.ts";
import type { ToolSpec } from "../../domain/tool.ts";
import type { Usage } from "../../domain/trajectory.ts";
import { argumentsText } from "../calls.ts";
import {
  countOf,
  type Fields,
  fieldsOf,
  listOf,
  resultTextOf,
  stringOf,
  systemTextsOf,
  textOf,
  without,
} from "../fields.ts";
import { finishIn, withFinish } from "../finish-reason.ts";
import type { CallResult, WireFormat } from "../format.ts";
import { fixedRoute, membersOf, TOOL_FIELDS, type ToolCodec } from "../tool-list.ts";
import { acceptedSchema } from "../tool-schema.ts";
import { responsesTools } from "./inline-tools.ts";
import { assembleResponses, isCallItem, responsesStream } from "./stream.ts";

const codec: ToolCodec = {
  read: readTool,
  write: ({ name, description, parameters }) => ({
    type: "function",
    name,
    description,
    parameters: acceptedSchema(parameters),
    strict: false,
  }),
};

/** OpenAI's Responses. */
export const responses: WireFormat = {
  api: "responses",
  provider: "openai",
  ...fixedRoute("/responses"),
  ...responsesTools(codec, relaxChoice),
  contentFields: [...TOOL_FIELDS, "model", "input", "instructions", "previous_response_id", "conversation"],
  partsField: "content",
  pairsBy: "id",
  framing: "server-sent-events",

  request: ({ model, parameters, instructions, items, output }) => ({
    store: false,
    ...parameters,
    model,
    input: items,
    ...(instructions && { instructions }),
    ...(output && {
      text: { ...fieldsOf(parameters?.text), format: { type: "json_schema", ...output, strict: true } },
    }),
  }),
  instructionsOf: (request) =>
    [stringOf(request.instructions), ...systemTextsOf(listOf(request.input))].filter(Boolean).join("\n\n"),

  userItem: (content) => ({ role: "user", content }),
  itemsOf: ({ input }) => (typeof input === "string" ? [{ role: "user", content: input }] : listOf(input)),
  withItems: (request, input) => ({ ...request, input }),
  isModelItem: (item) =>
    item.role === "assistant" ||
    item.type === "reasoning" ||
    item.type === "item_reference" ||
    (isSearchOutput(item) && item.execution === "server") ||
    isCallItem(item),
  callsIn: (item) => (isCallItem(item) ? [readCall(item, new Set())] : []),
  resultsIn,
  rewriteResults(item, rewrite) {
    const [output] = resultsIn(item).map(rewrite);
    return output === undefined || isSearchOutput(item) ? item : { ...item, output };
  },
  resultItems: (results) =>
    results.map(({ id, text }) => ({ type: "function_call_output", call_id: id, output: text })),
  storedSequel(request, reply) {
    if (request.conversation) return request;
    const stored = request.previous_response_id && request.store !== false;
    return stored ? { ...request, previous_response_id: reply.id } : undefined;
  },

  readReply,
  scriptedReply({ id, model, text, call }) {
    const item = call
      ? { type: "function_call", call_id: id, name: call.tool, arguments: jsonText(call.args) }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text, annotations: [] }] };
    const output = [{ id: `item_${id}`, status: "completed", ...item }];
    return { id, object: "response", created_at: 1, model, status: "completed", output };
  },

  withCalls(reply, calls) {
    let next = 0;
    const output = listOf(reply.output).flatMap((item) => {
      if (!isCallItem(item)) return [item];
      const call = calls[next++];
      if (!call) return [];
      return [
        item.type === "function_call" ? { ...item, call_id: call.id, arguments: call.arguments } : item,
      ];
    });
    return { ...reply, output };
  },
  replay: (reply) => listOf(reply.output).map((item) => without(item, ["created_by"])),

  assemble: assembleResponses,
  streamOf: responsesStream,
};

/** A built-in tool has no name, so it goes by its type, less the version: `web_search`. */
function readTool({ type, name, server_label, description, parameters }: Fields): ToolSpec {
  return {
    name: stringOf(name ?? server_label) || stringOf(type).replace(/(_use)?_preview.*|_\d{4}_\d\d_\d\d$/, ""),
    description: stringOf(description) || undefined,
    parameters: isRecord(parameters) ? parameters : undefined,
  };
}

const isSearchOutput = (item: Fields) => item.type === "tool_search_output";

function resultsIn(item: Fields): CallResult[] {
  if (isSearchOutput(item) && item.call_id) {
    const found = membersOf(item.tools).map((tool) => readTool(tool).name);
    return [{ id: stringOf(item.call_id), text: JSON.stringify(found) }];
  }
  if (!stringOf(item.type).endsWith("_call_output")) return [];
  return [{ id: stringOf(item.call_id), text: resultTextOf(item.output) }];
}

function readReply(body: Fields): ModelReply | undefined {
  const finish = finishIn(body);
  if (!Array.isArray(body.output) || body.error || finish.kind === "failed") return undefined;
  const output = listOf(body.output);
  const messages = output.filter((item) => item.type === "message");
  // Commentary tells of the work in progress, so it is the reply's text only where there is no answer.
  const answers = messages.filter((message) => message.phase !== "commentary");
  const text = (answers.length > 0 ? answers : messages)
    .map((message) => textOf(message.content))
    .join("\n\n");
  const refusal = messages
    .flatMap((message) => listOf(message.content))
    .map((part) => stringOf(part.refusal))
    .join("");
  const answered = new Set(output.flatMap(resultsIn).map((result) => result.id));
  const calls = output.filter(isCallItem).map((item) => readCall(item, answered));
  const usage = readUsage(fieldsOf(body.usage));
  return withFinish({ text, calls, refusal, model: stringOf(body.model) || undefined, usage }, finish);
}

function readCall(item: Fields, answered: Set<string>): ProposedCall {
  const id = stringOf(item.call_id ?? item.id);
  const tool = stringOf(item.name) || stringOf(item.type).replace(/_call$/, "");
  if (item.type === "function_call") return { id, tool, arguments: argumentsText(item.arguments) };
  const { input, queries, code } = item;
  const args = item.arguments ?? item.action ?? item.operation ?? { input, queries, code };
  return {
    id,
    tool,
    arguments: argumentsText(args),
    hosted: !item.call_id || item.execution === "server" || answered.has(id),
  };
}

function readUsage(usage: Fields): Usage | undefined {
  const input = countOf(usage.input_tokens);
  const output = countOf(usage.output_tokens);
  if (input === undefined || output === undefined) return undefined;
  return {
    input,
    output,
    cachedInput: countOf(fieldsOf(usage.input_tokens_details).cached_tokens),
    cacheWrite: countOf(fieldsOf(usage.input_tokens_details).cache_write_tokens) || undefined,
    reasoning: countOf(fieldsOf(usage.output_tokens_details).reasoning_tokens),
  };
}

function relaxChoice(choice: Fields, isGone: (tool: string) => boolean): unknown {
  if (choice.type !== "allowed_tools") return isGone(readTool(choice).name) ? "auto" : choice;
  const tools = listOf(choice.tools).filter((tool) => !isGone(readTool(tool).name));
  return tools.length > 0 ? { ...choice, tools } : "auto";
}
