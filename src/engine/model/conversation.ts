import type { OutgoingHttpHeaders } from "node:http";
import type { ModelReply } from "../../core/domain/exchange.ts";
import { jsonText } from "../../core/domain/json.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { withRealNames, withSentNames } from "../../core/wire/argument-names.ts";
import { replayable, withOwnIds } from "../../core/wire/calls.ts";
import type { Fields } from "../../core/wire/fields.ts";
import type { CallResult, RequestParts, WireFormat } from "../../core/wire/format.ts";
import { isRepeatable } from "../../core/wire/repeating.ts";
import { ToolNames } from "../../core/wire/tool-names.ts";
import type { TrialClock } from "../process/clock.ts";
import { type Endpoint, isOpenAi, PLACEHOLDER_KEY } from "./endpoint.ts";
import type { Origin } from "./rejections.ts";
import { askThroughSdk } from "./sdk.ts";
import { StaleThinking } from "./stale-thinking.ts";
import { asRepeat } from "./transport.ts";
import type { Upstream } from "./upstream.ts";
import type { Upstreams } from "./upstreams.ts";

export interface ConversationOptions extends Omit<Origin, "target"> {
  endpoint: Endpoint;
  format: WireFormat;
  /** The address and headers of a request that a user's agent made. passgate's own requests then go the same way. */
  route?: { url: string; headers: OutgoingHttpHeaders };
  model: string;
  parameters?: Fields;
  instructions?: string;
}

export interface Conversation {
  addUser(text: string): void;
  addResult(result: CallResult): void;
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
  { api }: WireFormat,
  endpoint: Endpoint,
): string | undefined {
  if (api !== "chat" || !isOpenAi(endpoint) || tools.length <= MOST_CHAT_TOOLS) return undefined;
  return `The agent has ${tools.length} tools, and OpenAI's Chat Completions takes ${MOST_CHAT_TOOLS} at most. Offer fewer, or set \`api: responses\`.`;
}

export function startConversation(upstreams: Upstreams, options: ConversationOptions): Conversation {
  const { endpoint, format, route } = options;
  const items: Fields[] = [];
  const names = new ToolNames();
  const callIds = new Set<string>();
  const thinking = new StaleThinking();
  return {
    addUser: (text) => void items.push(format.userItem(text)),
    addResult: (result) =>
      void items.push(...format.resultItems([{ ...result, tool: names.sent(result.tool ?? "") }])),
    async ask({ tools, clock, output }) {
      names.add(tools.map((tool) => tool.name));
      const own = tools.map((tool) => ({
        ...tool,
        name: names.sent(tool.name),
        parameters: withSentNames(tool.parameters),
      }));
      const request = withTools(format, format.request({ ...options, items, output }), own);
      const send = route || format.provider !== "openai" ? askDirectly : askThroughSdk;
      const { body, reply, ms } = await thinking.ask(format, request, (sent) =>
        send(upstreams.at(endpoint), options, sent, clock),
      );
      const calls = withOwnIds(format, reply.calls, callIds);
      items.push(...format.replay(format.withCalls(body, calls.map(replayable))));
      const real = calls.map((call) => {
        const tool = names.real(call.tool);
        const schema = tools.find(({ name }) => name === tool)?.parameters;
        return { ...call, tool, arguments: withRealNames(schema, call.arguments) };
      });
      return { reply: { ...reply, calls: real }, ms };
    },
  };
}

function askDirectly(upstream: Upstream, options: ConversationOptions, body: Fields, clock: TrialClock) {
  const { endpoint, format, route, model, sender, neverScored, optional } = options;
  upstream.checkEndpoint();
  const given = new URL(route?.url ?? endpoint.url);
  // Gemini's clients ask for a stream in the query.
  given.searchParams.delete("alt");
  const baseUrl = route ? format.baseOf(given.origin + given.pathname) : endpoint.url.replace(/\?.*/, "");
  const headers = route?.headers ?? {
    "content-type": "application/json",
    ...format.keyHeaders(endpoint.key || PLACEHOLDER_KEY),
  };
  const request = {
    method: "POST",
    url: format.urlFor(baseUrl, model) + given.search,
    headers,
    body: jsonText(body),
  };
  const origin = { sender, neverScored, optional, target: model, repeatable: isRepeatable(body) };
  return upstream.ask({
    ...(route ? asRepeat(request) : request),
    ...origin,
    format,
    clock,
    signal: clock.signal,
  });
}

/** `parameters` may add hosted tools, and may ask for a tool that a probe hides. */
function withTools(format: WireFormat, request: Fields, own: ToolSpec[]): Fields {
  const shown = [...format.toolsOf(request), ...own];
  return format.withoutChoice(
    format.withTools(request, shown),
    (name) => !shown.some((tool) => tool.name === name),
  );
}
