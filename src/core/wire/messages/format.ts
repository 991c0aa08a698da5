import type { ModelReply, ProposedCall } from "../../domain/exchange.ts";
import { isRecord, parseJson } from "../../domain/json.ts";
import type { Usage } from "../../domain/trajectory.ts";
import { argumentsText } from "../calls.ts";
import { countOf, type Fields, fieldsOf, listOf, resultTextOf, stringOf, textOf } from "../fields.ts";
import { finishIn, isClean, withFinish } from "../finish-reason.ts";
import type { CallResult, WireFormat } from "../format.ts";
import { fixedRoute, flatToolList, TOOL_FIELDS, type ToolCodec } from "../tool-list.ts";
import { acceptedSchema } from "../tool-schema.ts";
import { withResultsTogether } from "../turns.ts";
import { inlineTools } from "./inline-tools.ts";
import { assembleMessages, isCallBlock, messagesStream } from "./stream.ts";

/** This API needs a cap on output tokens. Every model accepts this one. */
const MAX_TOKENS = 4096;

const codec: ToolCodec = {
  read: ({ name, mcp_server_name, type, description, input_schema }) => ({
    name: stringOf(name ?? mcp_server_name ?? type),
    description: stringOf(description) || undefined,
    parameters: isRecord(input_schema) ? input_schema : undefined,
  }),
  write: ({ name, description, parameters }) => ({
    name,
    description,
    input_schema: acceptedSchema(parameters),
  }),
};

const inline = inlineTools(codec);

/** Anthropic's Messages. */
export const messages: WireFormat = {
  api: "messages",
  provider: "anthropic",
  ...fixedRoute("/messages"),
  // Anthropic's own SDK adds /v1 to its base URL, and others expect the base URL to hold it.
  urlFor: (baseUrl) => `${baseUrl.replace(/\/v1$/, "")}/v1/messages`,
  keyHeaders: (key) => ({ "x-api-key": key, "anthropic-version": "2023-06-01" }),
  ...flatToolList(codec, relaxChoice, inline),
  withoutNames: (request, tools) => inline.keep(request, messages.toolsOf(request), tools),
  contentFields: [...TOOL_FIELDS, "model", "messages", "system", "container"],
  partsField: "content",
  pairsBy: "id",
  framing: "server-sent-events",

  request: ({ model, parameters, instructions, items, output }) => ({
    max_tokens: MAX_TOKENS,
    ...parameters,
    model,
    messages: withLastCached(withResultsTogether(items, messages)),
    ...(instructions && { system: [{ type: "text", text: instructions, ...CACHED }] }),
    ...(output && {
      output_config: {
        ...fieldsOf(parameters?.output_config),
        format: { type: "json_schema", schema: output.schema },
      },
    }),
  }),
  instructionsOf: (request) => textOf(request.system, "\n\n"),

  userItem: (content) => ({ role: "user", content }),
  itemsOf: (request) => listOf(request.messages),
  withItems: (request, items) => ({ ...request, messages: withResultsTogether(items, messages) }),
  isModelItem: (item) => item.role === "assistant",
  callsIn,
  resultsIn,
  rewriteResults(item, rewrite) {
    if (resultsIn(item).length === 0) return item;
    const content = listOf(item.content).map((block) => {
      const text = block.type === "tool_result" ? rewrite(readResult(block)) : undefined;
      return text === undefined ? block : { ...block, content: text };
    });
    return { ...item, content };
  },
  thinkingSignature: ({ type, signature, data }) =>
    stringOf(type).endsWith("thinking") ? (signature ?? data) : undefined,
  resultItems(results) {
    const content = results.map(({ id, text, isError }) => ({
      type: "tool_result",
      tool_use_id: id,
      content: text,
      ...(isError && { is_error: true }),
    }));
    return content.length > 0 ? [{ role: "user", content }] : [];
  },

  readReply,
  scriptedReply: ({ id, model, text, call }) => ({
    id,
    type: "message",
    role: "assistant",
    model,
    content: [call ? { type: "tool_use", id, name: call.tool, input: call.args } : { type: "text", text }],
    stop_reason: call ? "tool_use" : "end_turn",
    usage: { input_tokens: 1, output_tokens: 1 },
  }),

  withCalls(reply, calls) {
    let next = 0;
    const content = listOf(reply.content).flatMap((block) => {
      if (!isCallBlock(block)) return [block];
      const call = calls[next++];
      return call ? [{ ...block, id: call.id, input: fieldsOf(parseJson(call.arguments)) }] : [];
    });
    return { ...reply, content };
  },
  replay: (reply) =>
    listOf(reply.content).length > 0 ? [{ role: "assistant", content: reply.content }] : [],

  assemble: assembleMessages,
  streamOf: messagesStream,
};

function resultsIn(item: Fields): CallResult[] {
  return listOf(item.content)
    .filter((block) => block.type === "tool_result")
    .map(readResult);
}

function readResult(block: Fields): CallResult {
  return {
    id: stringOf(block.tool_use_id),
    text: resultTextOf(block.content),
    isError: block.is_error === true,
  };
}

const CACHED = { cache_control: { type: "ephemeral" } };

/** The next request of the conversation starts with all of this one, and reads it from the cache. */
function withLastCached(items: Fields[]): Fields[] {
  const last = items.at(-1);
  if (!last) return items;
  const blocks =
    typeof last.content === "string" ? [{ type: "text", text: last.content }] : listOf(last.content);
  return items.with(-1, { ...last, content: blocks.with(-1, { ...blocks.at(-1), ...CACHED }) });
}

function readReply(body: Fields): ModelReply | undefined {
  const finish = finishIn(body);
  if (body.error || finish.kind === "failed") return undefined;
  if (!Array.isArray(body.content) && isClean(finish)) return undefined;
  const text = textOf(body.content);
  const reply = {
    text,
    calls: callsIn(body),
    refusal: finish.kind === "filtered" ? text : undefined,
    model: stringOf(body.model) || undefined,
    usage: readUsage(fieldsOf(body.usage)),
  };
  return withFinish(reply, finish);
}

function callsIn(message: Fields): ProposedCall[] {
  return listOf(message.content)
    .filter(isCallBlock)
    .map((block) => ({
      id: stringOf(block.id),
      tool: stringOf(block.name),
      arguments: argumentsText(block.input),
      ...(block.type !== "tool_use" && { hosted: true }),
    }));
}

/** Here `input_tokens` leaves out what was read from the cache or written to it. */
function readUsage(usage: Fields): Usage | undefined {
  const fresh = countOf(usage.input_tokens);
  const output = countOf(usage.output_tokens);
  if (fresh === undefined || output === undefined) return undefined;
  const cachedInput = countOf(usage.cache_read_input_tokens);
  const written = countOf(usage.cache_creation_input_tokens) ?? 0;
  return {
    input: fresh + written + (cachedInput ?? 0),
    output,
    cachedInput,
    cacheWrite: written || undefined,
  };
}

function relaxChoice(choice: Fields, isGone: (tool: string) => boolean): unknown {
  const { name, ...rest } = choice;
  return isGone(stringOf(name)) ? { ...rest, type: "auto" } : choice;
}
