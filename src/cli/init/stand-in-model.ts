// A model on loopback to which `init` starts an agent, to see the tools that its requests offer.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import type { Api } from "../../core/domain/config.ts";
import type { ProposedCall } from "../../core/domain/exchange.ts";
import { jsonText, parseJson } from "../../core/domain/json.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { type Fields, fieldsOf } from "../../core/wire/fields.ts";
import type { WireFormat } from "../../core/wire/format.ts";
import { formatAt } from "../../core/wire/formats.ts";
import { framingOf } from "../../engine/model/framing.ts";
import { PROVIDERS } from "../../engine/model/providers.ts";
import type { Environment } from "../../engine/process/children.ts";
import { sampleObject } from "./sample-values.ts";

type HandOff = Pick<ProposedCall, "tool"> & { args: Fields };

const MODEL = "stand-in";
const TEXT = "Hello.";
const TOKENS = { input_tokens: 1, output_tokens: 1 };

/** None of the frameworks whose hand-offs are known calls Converse itself. */
const REPLIES: Record<Api, (id: string, text: string, call?: HandOff) => Fields> = {
  chat(id, content, call) {
    const made = call && [
      { id, type: "function", function: { name: call.tool, arguments: jsonText(call.args) } },
    ];
    const message = { role: "assistant", content, tool_calls: made };
    const choices = [{ index: 0, message, finish_reason: call ? "tool_calls" : "stop" }];
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    return { id, object: "chat.completion", created: 1, model: MODEL, choices, usage };
  },
  responses(id, text, call) {
    const item = call
      ? { type: "function_call", call_id: id, name: call.tool, arguments: jsonText(call.args) }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text, annotations: [] }] };
    const output = [{ id: `item_${id}`, status: "completed", ...item }];
    return { id, object: "response", created_at: 1, model: MODEL, status: "completed", output };
  },
  messages(id, text, call) {
    const content = [
      call ? { type: "tool_use", id, name: call.tool, input: call.args } : { type: "text", text },
    ];
    const stop_reason = call ? "tool_use" : "end_turn";
    return { id, type: "message", role: "assistant", model: MODEL, content, stop_reason, usage: TOKENS };
  },
  gemini(_, text, call) {
    const parts = [call ? { functionCall: { name: call.tool, args: call.args } } : { text }];
    return { candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] };
  },
  converse: (_, text) => ({
    output: { message: { role: "assistant", content: [{ text }] } },
    stopReason: "end_turn",
    usage: { inputTokens: 1, outputTokens: 1, totalTokens: 2 },
  }),
};

/** The frameworks' own hand-offs, which run none of the user's tools. A name alone could be that of a bank transfer. */
function handOffsIn({ name, description = "", parameters }: ToolSpec, _: number, all: ToolSpec[]): HandOff[] {
  // The Claude Agent SDK's deferred tools have no description until they are loaded.
  const deferred = all.filter((tool) => !tool.description).map((tool) => tool.name);
  if (name === "ToolSearch" && deferred.length > 0)
    return [{ tool: name, args: { query: `select:${deferred.join(",")}`, max_results: deferred.length } }];
  if (/^Handoff to the .* agent to handle/.test(description))
    return [{ tool: name, args: sampleObject(parameters) }];
  const agents = fieldsOf(fieldsOf(parameters?.properties).agent_name).enum;
  if (name !== "transfer_to_agent" || !Array.isArray(agents)) return [];
  return agents.map((agent_name) => ({ tool: name, args: { agent_name } }));
}

/** A guardrail's verdict that lets the request through. */
function textFor(request: Fields): string {
  const { schema } = fieldsOf(fieldsOf(request.text).format ?? fieldsOf(request.response_format).json_schema);
  if (!schema) return TEXT;
  const isGood = (flag: string) =>
    /(^|_)(safe|relevant|related|valid|allowed|ok|about|on_topic|in_scope|pass)/.test(flag);
  const fields = Object.entries(sampleObject(schema));
  return jsonText(
    Object.fromEntries(fields.map(([key, value]) => [key, value === true ? isGood(key) : value])),
  );
}

/** It calls only what brings more tools into view: each hand-off in turn, and the search for deferred tools. */
export class StandInModel {
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch(() => response.destroy());
  });
  /** How often each hand-off that was offered has been taken. */
  readonly #taken = new Map<string, number>();
  #replies = 0;

  get hasMoreHandOffs(): boolean {
    return [...this.#taken.values()].includes(0);
  }

  /** Returns the variables that make it every provider, in place of the user's own addresses and keys. */
  async listen(): Promise<Environment> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    const variables = Object.values(PROVIDERS).flatMap(({ urlEnv, keyEnvs }) => [
      [urlEnv, url],
      ...keyEnvs.map((name) => [name, "no-key-for-the-stand-in"]),
    ]);
    return Object.fromEntries(variables);
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #nextHandOff(format: WireFormat, request: Fields): HandOff | undefined {
    const offered = format.toolsOf(request).flatMap(handOffsIn);
    const times = (handOff: HandOff) => this.#taken.get(jsonText(handOff)) ?? 0;
    for (const handOff of offered) this.#taken.set(jsonText(handOff), times(handOff));
    const [next] = this.hasMoreHandOffs ? offered.sort((a, b) => times(a) - times(b)) : [];
    if (next) this.#taken.set(jsonText(next), times(next) + 1);
    return next;
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(incoming.url ?? "/", "http://stand-in");
    const request = fieldsOf(parseJson(await readText(incoming)));
    const format = formatAt(pathname);
    if (!format) return void response.writeHead(404).end();
    const id = `reply_${++this.#replies}`;
    const reply = REPLIES[format.api as Api](id, textFor(request), this.#nextHandOff(format, request));
    if (!request.stream && !/:stream|-stream$/.test(pathname))
      return void response.writeHead(200, { "content-type": "application/json" }).end(jsonText(reply));
    const { contentType, write } = await framingOf(format);
    const events = format.streamOf(reply, request).map(write);
    response.writeHead(200, { "content-type": contentType }).end(Buffer.concat(events));
  }
}
