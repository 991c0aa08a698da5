import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { NamedEndpoint } from "../../model/endpoint.ts";
import { decoded, encodingProblem, endToEnd, type HttpRequest } from "../../model/transport.ts";
import type { Environment } from "../../process/children.ts";
import type { Secrets } from "../../process/secrets.ts";
import { BEDROCK_MODEL_ROUTE, withEndpoint, withRealKey } from "./client-settings.ts";
import { withPlainHttp2 } from "./plain-http2.ts";
import { refuse } from "./relay.ts";

/** An agent's request, ready to send upstream with the real URL and the real key. */
export interface Routed extends HttpRequest {
  endpoint: NamedEndpoint;
  path: string;
  body: Buffer;
}

export type Handler = (request: Routed, response: ServerResponse) => Promise<void>;

const REQUEST_BYTES = 256 * 2 ** 20;

/** The HTTP proxy that one side's agent calls in place of its model providers. */
export class Gateway {
  readonly #endpoints: NamedEndpoint[];
  readonly #handlers = new Map<string, Handler>();
  /** Every token starts with this, so one entry in `Secrets` covers them all. */
  readonly #stem = `sk-passgate-${randomBytes(16).toString("hex")}`;
  readonly #tokenPattern = new RegExp(`${this.#stem}-[0-9a-f]{16}`);
  readonly #hostEnv: Environment;
  readonly #onRequest = (request: IncomingMessage, response: ServerResponse) => {
    this.#serve(request, response).catch(() => response.destroy());
  };
  readonly #server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }, this.#onRequest);
  readonly #closeHttp2: (() => void) | undefined;

  constructor(endpoints: NamedEndpoint[], hostEnv: Environment, secrets: Secrets) {
    this.#endpoints = endpoints;
    this.#hostEnv = hostEnv;
    secrets.add(this.#stem);
    if (endpoints.some(({ provider }) => provider === "bedrock"))
      this.#closeHttp2 = withPlainHttp2(this.#server, this.#onRequest);
  }

  async listen(): Promise<void> {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
  }

  get addressVariables(): string[] {
    return this.#endpoints.map((endpoint) => endpoint.urlEnv);
  }

  newToken(): string {
    return `${this.#stem}-${randomBytes(8).toString("hex")}`;
  }

  /** Routes requests with this token to the handler, until the returned function is called. */
  admit(token: string, handler: Handler): () => void {
    this.#handlers.set(token, handler);
    return () => void this.#handlers.delete(token);
  }

  /** An agent's environment, with its model clients pointed at this gateway. */
  environment(own: Environment, token: string): Environment {
    const { port } = this.#server.address() as AddressInfo;
    const env = this.#endpoints.reduce((soFar, endpoint) => {
      const url = `http://127.0.0.1:${port}${endpoint.provider ? `/${token}` : ""}/${endpoint.name}${basePath(endpoint)}`;
      return withEndpoint(soFar, endpoint, url, token, this.#hostEnv);
    }, own);
    // LlamaIndex and older clients read only OPENAI_API_BASE.
    const sets = (name: string) => this.addressVariables.includes(name);
    return sets("OPENAI_BASE_URL") && !sets("OPENAI_API_BASE")
      ? { ...env, OPENAI_API_BASE: env.OPENAI_BASE_URL ?? "" }
      : env;
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
    this.#closeHttp2?.();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const token = this.#tokenPattern.exec(`${request.url}\n${request.rawHeaders.join("\n")}`)?.[0] ?? "";
    if (!this.#handlers.has(token)) {
      return refuse(
        response,
        401,
        "This API key does not belong to a running trial. Read the key from the environment.",
      );
    }
    const { pathname, search: query } = new URL(
      request.url?.replace(`/${token}/`, "/") ?? "/",
      "http://gateway",
    );
    const endpoint = this.#endpoints.find((known) =>
      `${pathname}/`.startsWith(`/${known.name}${basePath(known)}/`),
    );
    if (!endpoint)
      return refuse(response, 404, "This URL is not under the base URL of any configured upstream.");
    const path = withVersion(endpoint, pathname.slice(endpoint.name.length + 1));
    if (endpoint.provider === "bedrock" && !BEDROCK_MODEL_ROUTE.test(path))
      return refuse(
        response,
        403,
        `Only Bedrock's model routes are forwarded, and ${path} is not one of them.`,
      );
    const unreadable = encodingProblem(request);
    if (unreadable) return refuse(response, 415, unreadable);
    const body = await bodyOf(request);
    if (!body) return refuse(response, 413, `A request may hold ${REQUEST_BYTES / 2 ** 20} MiB at most.`);

    const { headers, search } = withRealKey(
      { headers: endToEnd(request.headers), search: query },
      endpoint,
      token,
    );
    const url = upstreamUrl(endpoint, path, search);
    // The trial may have ended while the body came in.
    const handler = this.#handlers.get(token);
    if (!handler) return refuse(response, 401, "The trial has ended.");
    await handler({ method: request.method ?? "GET", url, headers, body, endpoint, path }, response);
  }
}

function basePath({ url }: NamedEndpoint): string {
  return URL.canParse(url) ? new URL(url).pathname.replace(/\/+$/, "") : "";
}

/** Anthropic's own SDK adds /v1 to its base URL, and others expect the base URL to hold it. */
function withVersion(endpoint: NamedEndpoint, path: string): string {
  if (endpoint.name !== "anthropic") return path;
  return path.replace(/^\/messages\b/, "/v1/messages").replace("/v1/v1/", "/v1/");
}

function upstreamUrl({ url }: NamedEndpoint, path: string, search: string): string {
  if (!URL.canParse(url)) return url;
  const target = new URL(url);
  target.pathname = path;
  target.search = [target.search, search]
    .map((query) => query.slice(1))
    .filter(Boolean)
    .join("&");
  return target.href;
}

async function bodyOf(request: IncomingMessage): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  const body = decoded(request).on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size <= REQUEST_BYTES) chunks.push(chunk);
  });
  await once(body, "end");
  return size <= REQUEST_BYTES ? Buffer.concat(chunks) : undefined;
}
