import type { ModelReply } from "../../core/domain/exchange.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { claimId, replayable } from "../../core/wire/calls.ts";
import { type Fields, fieldsOf, listOf, without } from "../../core/wire/fields.ts";
import type { Api, RequestParts } from "../../core/wire/format.ts";
import { FORMATS } from "../../core/wire/formats.ts";
import { ToolNames } from "../../core/wire/tool-names.ts";
import type { TrialClock } from "../process/clock.ts";
import { type Endpoint, isOpenAi } from "./endpoint.ts";
import type { Origin } from "./rejections.ts";
import { askThroughSdk } from "./sdk.ts";
import { asRepeat, type HttpRequest } from "./transport.ts";
import type { Upstream } from "./upstream.ts";
import type { Upstreams } from "./upstreams.ts";

/** The address and headers of a request that an endpoint has answered. */
export type Route = Pick<HttpRequest, "url" | "headers">;

export interface ConversationOptions extends Omit<Origin, "target"> {
  endpoint: Endpoint;
  api: Api;
  /** Without one, the OpenAI SDK makes the calls. */
  route?: Route;
  model: string;
  parameters?: Fields;
  instructions?: string;
}

export interface Conversation {
  addUser(text: string): void;
  addResult(callId: string, text: string): void;
  /** The model's next reply, which joins the conversation. Throws `TrialFailed`, `TrialUnscored` or `RunStopped`. */
  ask(options: {
    tools: ToolSpec[];
    clock: TrialClock;
    output?: RequestParts["output"];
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
  const { endpoint, api, route } = options;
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
      const request = withTools(format.request({ ...options, items, output }), written, options);
      const upstream = upstreams.at(endpoint);
      const { body, reply, ms } = await (route
        ? askByRoute(upstream, options, route, request, clock)
        : askThroughSdk(upstream, options, request, clock));
      const calls = reply.calls.map((call) => ({ ...call, id: claimId(call.id, callIds) }));
      items.push(...format.replay(format.withCalls(body, calls.map(replayable))));
      return {
        reply: { ...reply, calls: calls.map((call) => ({ ...call, tool: names.real(call.tool) })) },
        ms,
      };
    },
  };
}

/** Sends a request of passgate's own to where a user's agent sent one, with that request's headers. */
function askByRoute(
  upstream: Upstream,
  options: ConversationOptions,
  route: Route,
  body: Fields,
  clock: TrialClock,
) {
  const { api, sender, neverScored, optional, model } = options;
  const request = {
    ...asRepeat({ ...route, method: "POST", body: JSON.stringify(body) }),
    format: FORMATS[api],
  };
  return upstream.ask({
    ...request,
    sender,
    neverScored,
    optional,
    target: model,
    repeatable: true,
    clock,
    signal: clock.signal,
  });
}

/** `parameters` may add hosted tools, and may ask for a tool that a probe hides. */
function withTools(request: Fields, own: Fields[], { api }: ConversationOptions): Fields {
  const format = FORMATS[api];
  const tools = [...own, ...listOf(request.tools)];
  if (tools.length === 0) return without(request, ["tools", "tool_choice", "parallel_tool_calls"]);
  if (typeof request.tool_choice !== "object") return { ...request, tools };
  const isGone = (name: string) => !tools.some((tool) => format.readTool(tool).name === name);
  return { ...request, tools, tool_choice: format.relaxChoice(fieldsOf(request.tool_choice), isGone) };
}
