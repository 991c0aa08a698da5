// A scripted model on loopback, which speaks every model API.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { toList } from "../../core/domain/collections.ts";
import { jsonText, parseJson } from "../../core/domain/json.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { type Fields, fieldsOf } from "../../core/wire/fields.ts";
import type { ScriptedReply } from "../../core/wire/format.ts";
import { formatAt } from "../../core/wire/formats.ts";
import type { TrialClock } from "../process/clock.ts";
import { framingOf } from "./framing.ts";
import type { HttpRequest } from "./transport.ts";

export interface StandInRequest {
  request: Fields;
  tools: ToolSpec[];
  /** The clock of the trial that sent it, if it came through `divert`. */
  clock?: TrialClock;
}

export type Script = (request: StandInRequest) => Pick<ScriptedReply, "text" | "call">;

const SENDER = "x-passgate-sender";
const MODEL = "stand-in";

export class StandInServer {
  readonly #server = createServer((request, response) => {
    this.#serve(request, response).catch(() => response.destroy());
  });
  readonly #script: Script;
  readonly #senders: (TrialClock | undefined)[] = [];
  #replies = 0;

  constructor(script: Script) {
    this.#script = script;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  async listen(): Promise<void> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** A request that was meant for a provider, addressed to this server and without its key. */
  divert({ method, url, body, clock }: HttpRequest & { clock?: TrialClock }): HttpRequest {
    const headers = { [SENDER]: this.#senders.push(clock) - 1 };
    return { method, url: this.url + new URL(url).pathname, headers, body };
  }

  async #serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(incoming.url ?? "/", this.url);
    const request = fieldsOf(parseJson(await readText(incoming)));
    const send = (body: Fields) =>
      void response.writeHead(200, { "content-type": "application/json" }).end(jsonText(body));
    const format = formatAt(pathname);
    if (!format)
      return pathname.endsWith("/embeddings")
        ? send(embeddings(request))
        : void response.writeHead(404).end();
    const clock = this.#senders[Number(incoming.headers[SENDER])];
    const scripted = this.#script({ request, tools: format.toolsOf(request), clock });
    const reply = format.scriptedReply({ ...scripted, id: `reply_${++this.#replies}`, model: MODEL });
    if (!request.stream && !/:stream|-stream$/.test(pathname)) return send(reply);
    const { contentType, write } = await framingOf(format);
    const events = format.streamOf(reply, request).map(write);
    response.writeHead(200, { "content-type": contentType }).end(Buffer.concat(events));
  }
}

/** The same unit vector for every input, so that an agent that searches before it asks the model gets that far. */
function embeddings({ input, model, dimensions, encoding_format }: Fields): Fields {
  const vector = new Float32Array(
    Number(dimensions) || (String(model).includes("3-large") ? 3072 : 1536),
  ).fill(1, 0, 1);
  const embedding =
    encoding_format === "base64" ? Buffer.from(vector.buffer).toString("base64") : [...vector];
  const data = toList(input).map((_, index) => ({ object: "embedding", index, embedding }));
  return { object: "list", model, data, usage: { prompt_tokens: 1, total_tokens: 1 } };
}
