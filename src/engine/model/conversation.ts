import type { ModelReply } from "../../core/domain/exchange.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { claimId, replayable } from "../../core/wire/calls.ts";
import { type Fields, fieldsOf, listOf, without } from "../../core/wire/fields.ts";
import { FORMATS } from "../../core/wire/formats.ts";
import { ToolNames } from "../../core/wire/tool-names.ts";
import type { TrialClock } from "../process/clock.ts";
import { type Endpoint, isOpenAi } from "./endpoint.ts";
import type { Origin } from "./rejections.ts";
import { askThroughSdk } from "./sdk.ts";
import type { Upstreams } from "./upstreams.ts";

export interface ConversationOptions extends Omit<Origin, "target"> {
  endpoint: Endpoint;
  api: "chat" | "responses";
  model: string;
  parameters?: Fields;
  instructions?: string;
}

/** Asks for a reply that is JSON of this schema. */
interface Output {
  name: string;
  schema: object;
}

export interface Conversation {
  addUser(text: string): void;
  addResult(callId: string, text: string): void;
  /** The model's next reply, which joins the conversation. Throws `TrialFailed`, `TrialUnscored` or `RunStopped`. */
  ask(options: {
    tools: ToolSpec[];
    clock: TrialClock;
    output?: Output;
  }): Promise<{ reply: ModelReply; ms: number }>;
}

const MOST_CHAT_TOOLS = 128;

export function toolListProblem(
  tools: readonly ToolSpec[],
  api: "chat" | "responses",
  endpoint: Endpoint,
): string | undefined {
  if (api !== "chat" || !isOpenAi(endpoint) || tools.length <= MOST_CHAT_TOOLS) return undefined;
  return `The agent has ${tools.length} tools, and OpenAI's Chat Completions takes ${MOST_CHAT_TOOLS} at most. Offer fewer, or set \`api: responses\`.`;
}

export function startConversation(upstreams: Upstreams, options: ConversationOptions): Conversation {
  const { endpoint, api } = options;
  const format = FORMATS[api];
  const items: Fields[] = [];
  const names = new ToolNames();
  const callIds = new Set<string>();
  return {
    addUser: (text) => void items.push({ role: "user", content: text }),
    addResult: (id, text) => void items.push(...format.resultItems([{ id, text }])),
    async ask({ tools, clock, output }) {
      names.add(tools.map((tool) => tool.name));
      const written = tools.map((tool) => format.writeTool({ ...tool, name: names.sent(tool.name) }));
      const request = withTools(REQUESTS[api](options, items, output), written, options);
      const { body, reply, ms } = await askThroughSdk(upstreams.at(endpoint), options, request, clock);
      const calls = reply.calls.map((call) => ({ ...call, id: claimId(call.id, callIds) }));
      items.push(...format.replay(format.withCalls(body, calls.map(replayable))));
      return {
        reply: { ...reply, calls: calls.map((call) => ({ ...call, tool: names.real(call.tool) })) },
        ms,
      };
    },
  };
}

const REQUESTS = {
  chat: (
    { model, parameters, instructions }: ConversationOptions,
    items: Fields[],
    output?: Output,
  ): Fields => ({
    ...parameters,
    model,
    messages: instructions ? [{ role: "system", content: instructions }, ...items] : items,
    ...(output && { response_format: { type: "json_schema", json_schema: { ...output, strict: true } } }),
  }),
  responses: (
    { model, parameters, instructions }: ConversationOptions,
    input: Fields[],
    output?: Output,
  ): Fields => ({
    store: false,
    ...parameters,
    model,
    input,
    ...(instructions && { instructions }),
    ...(output && {
      text: { ...fieldsOf(parameters?.text), format: { type: "json_schema", ...output, strict: true } },
    }),
  }),
};

/** `parameters` may add hosted tools, and may ask for a tool that a probe hides. */
function withTools(request: Fields, own: Fields[], { api }: ConversationOptions): Fields {
  const format = FORMATS[api];
  const tools = [...own, ...listOf(request.tools)];
  if (tools.length === 0) return without(request, ["tools", "tool_choice", "parallel_tool_calls"]);
  if (typeof request.tool_choice !== "object") return { ...request, tools };
  const isGone = (name: string) => !tools.some((tool) => format.readTool(tool).name === name);
  return { ...request, tools, tool_choice: format.relaxChoice(fieldsOf(request.tool_choice), isGone) };
}
