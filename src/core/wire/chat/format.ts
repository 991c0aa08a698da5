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
import { finishIn, isClean, withFinish } from "../finish-reason.ts";
import type { CallResult, WireFormat } from "../format.ts";
import { fixedRoute, flatToolList, TOOL_FIELDS, type ToolCodec } from "../tool-list.ts";
import { acceptedSchema } from "../tool-schema.ts";
import { assembleChat, chatStream } from "./stream.ts";

const codec: ToolCodec = {
  read: readTool,
  write: ({ name, description, parameters }) => ({
    type: "function",
    function: { name, description, parameters: acceptedSchema(parameters) },
  }),
};

/** OpenAI's Chat Completions, and the servers that imitate it. */
export const chat: WireFormat = {
  api: "chat",
  provider: "openai",
  ...fixedRoute("/chat/completions"),
  ...flatToolList(codec, relaxChoice),
  contentFields: [...TOOL_FIELDS, "model", "messages"],
  partsField: "content",
  pairsBy: "id",
  framing: "server-sent-events",

  request: ({ model, parameters, instructions, items, output }) => ({
    ...parameters,
    model,
    messages: instructions ? [{ role: "system", content: instructions }, ...items] : items,
    ...(output && { response_format: { type: "json_schema", json_schema: { ...output, strict: true } } }),
  }),
  instructionsOf: (request) => systemTextsOf(listOf(request.messages)).join("\n\n"),

  userItem: (content) => ({ role: "user", content }),
  itemsOf: (request) => listOf(request.messages),
  withItems: (request, messages) => ({ ...request, messages }),
  isModelItem: (item) => item.role === "assistant",
  callsIn,
  resultsIn,
  rewriteResults(item, rewrite) {
    const [content] = resultsIn(item).map(rewrite);
    return content === undefined ? item : { ...item, content };
  },
  resultItems: (results) =>
    results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text })),

  readReply,
  scriptedReply({ id, model, text, call }) {
    const made = call && [
      { id, type: "function", function: { name: call.tool, arguments: jsonText(call.args) } },
    ];
    const message = { role: "assistant", content: call ? null : text, tool_calls: made };
    const choices = [{ index: 0, message, finish_reason: call ? "tool_calls" : "stop" }];
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    return { id, object: "chat.completion", created: 1, model, choices, usage };
  },

  withCalls(reply, calls) {
    const [choice = {}, ...others] = listOf(reply.choices);
    const message = fieldsOf(choice.message);
    const kept = listOf(message.tool_calls).flatMap((raw, index) => {
      const call = calls[index];
      if (!call) return [];
      if (raw.custom) return [{ ...raw, id: call.id }];
      const written = { ...fieldsOf(raw.function), arguments: call.arguments };
      return [{ ...raw, id: call.id, type: "function", function: written }];
    });
    return { ...reply, choices: [{ ...choice, message: { ...message, tool_calls: kept } }, ...others] };
  },
  replay(reply) {
    const message: Fields = { ...fieldsOf(listOf(reply.choices)[0]?.message), role: "assistant" };
    if (listOf(message.tool_calls).length > 0) return [message];
    // An empty list of calls is rejected, and so is a message with neither calls nor content.
    return [{ ...without(message, ["tool_calls"]), content: message.content ?? "" }];
  },

  withUsage(request) {
    const options = fieldsOf(request.stream_options);
    if (!request.stream || options.include_usage) return undefined;
    return { ...request, stream_options: { ...options, include_usage: true } };
  },
  assemble: assembleChat,
  streamOf: chatStream,
};

function readTool(tool: Fields): ToolSpec {
  const { name, description, parameters } = fieldsOf(tool.function ?? tool.custom);
  return {
    name: stringOf(name ?? tool.type),
    description: stringOf(description) || undefined,
    parameters: isRecord(parameters) ? parameters : undefined,
  };
}

function resultsIn(item: Fields): CallResult[] {
  return item.role === "tool" ? [{ id: stringOf(item.tool_call_id), text: resultTextOf(item.content) }] : [];
}

function readReply(body: Fields): ModelReply | undefined {
  const [choice] = listOf(body.choices);
  const finish = finishIn(body);
  if (!choice || choice.error || finish.kind === "failed") return undefined;
  if (!isRecord(choice.message) && isClean(finish)) return undefined;
  const message = fieldsOf(choice.message);
  const reply = {
    text: textOf(message.content),
    calls: callsIn(message),
    refusal: stringOf(message.refusal),
    model: stringOf(body.model) || undefined,
    usage: readUsage(fieldsOf(body.usage)),
  };
  return withFinish(reply, finish);
}

function callsIn(message: Fields): ProposedCall[] {
  return listOf(message.tool_calls).map(readCall);
}

function readCall(call: Fields): ProposedCall {
  const { name, arguments: args, input } = fieldsOf(call.function ?? call.custom);
  return {
    id: stringOf(call.id),
    tool: stringOf(name),
    arguments: argumentsText(call.custom ? { input } : args),
  };
}

function readUsage(usage: Fields): Usage | undefined {
  const input = countOf(usage.prompt_tokens);
  const output = countOf(usage.completion_tokens);
  if (input === undefined || output === undefined) return undefined;
  const details = fieldsOf(usage.prompt_tokens_details);
  const cachedInput = countOf(details.cached_tokens);
  const cacheWrite = countOf(details.cache_write_tokens ?? usage.cache_creation_input_tokens) || undefined;
  // Gemini counts its thinking only in the total. A gap of just the cache's size is input, and is not thinking.
  const gap = Math.max(0, (countOf(usage.total_tokens) ?? 0) - input - output);
  const isCache = gap === (cachedInput ?? 0) + (cacheWrite ?? 0);
  const thinking = isCache ? 0 : gap;
  return {
    input: input + gap - thinking,
    output: output + thinking,
    cachedInput,
    cacheWrite,
    reasoning: countOf(fieldsOf(usage.completion_tokens_details).reasoning_tokens) || thinking || undefined,
  };
}

function relaxChoice(choice: Fields, isGone: (tool: string) => boolean): unknown {
  if (!isRecord(choice.allowed_tools)) return isGone(readTool(choice).name) ? "auto" : choice;
  const tools = listOf(choice.allowed_tools.tools).filter((tool) => !isGone(readTool(tool).name));
  return tools.length > 0 ? { ...choice, allowed_tools: { ...choice.allowed_tools, tools } } : "auto";
}
