import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { type NamedEndpoint, PLACEHOLDER_KEY } from "../../model/endpoint.ts";
import { decoded, endToEnd, type HttpRequest } from "../../model/transport.ts";
import type { Environment } from "../../process/children.ts";
import type { Secrets } from "../../process/secrets.ts";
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
  readonly #server = createServer({ keepAliveTimeout: 0, requestTimeout: 0 }, (request, response) => {
    this.#serve(request, response).catch(() => response.destroy());
  });

  constructor(endpoints: NamedEndpoint[], secrets: Secrets) {
    this.#endpoints = endpoints;
    secrets.add(this.#stem);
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

  /** The environment variables that point an agent's model clients at this gateway. */
  variables(token: string): Environment {
    const { port } = this.#server.address() as AddressInfo;
    const variables: Environment = {};
    for (const endpoint of this.#endpoints) {
      variables[endpoint.urlEnv] = `http://127.0.0.1:${port}/${endpoint.name}${basePath(endpoint)}`;
      variables[endpoint.keyEnv] = token;
    }
    // LlamaIndex and older clients read only OPENAI_API_BASE.
    if (variables.OPENAI_BASE_URL) variables.OPENAI_API_BASE ??= variables.OPENAI_BASE_URL;
    return variables;
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const token = this.#tokenPattern.exec(`${request.rawHeaders.join("\n")}\n${request.url}`)?.[0] ?? "";
    if (!this.#handlers.has(token)) {
      return refuse(
        response,
        401,
        "This API key does not belong to a running trial. Read the key from the environment.",
      );
    }
    const { pathname, search } = new URL(request.url ?? "/", "http://gateway");
    const endpoint = this.#endpoints.find((known) =>
      `${pathname}/`.startsWith(`/${known.name}${basePath(known)}/`),
    );
    if (!endpoint)
      return refuse(response, 404, "This URL is not under the base URL of any configured upstream.");
    const body = await bodyOf(request);
    if (!body) return refuse(response, 413, `A request may hold ${REQUEST_BYTES / 2 ** 20} MiB at most.`);

    const key = endpoint.key || PLACEHOLDER_KEY;
    const headers: OutgoingHttpHeaders = endToEnd(request.headers);
    for (const [name, value] of Object.entries(headers)) {
      if (typeof value === "string") headers[name] = value.replace(token, () => key);
    }
    const path = withVersion(endpoint, pathname.slice(endpoint.name.length + 1));
    const url = upstreamUrl(
      endpoint,
      path,
      search.replace(token, () => encodeURIComponent(key)),
    );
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
