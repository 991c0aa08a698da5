import http, {
  type ClientRequest,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type OutgoingHttpHeaders,
} from "node:http";
import https from "node:https";
import type { Readable, Transform } from "node:stream";
import { pipeline } from "node:stream";
import zlib from "node:zlib";
import aws4 from "aws4";
import { getProxyForUrl } from "proxy-from-env";
import type { Endpoint } from "./endpoint.ts";

export interface HttpRequest {
  method: string;
  url: string;
  headers: OutgoingHttpHeaders;
  body: string | Buffer;
}

/** A server that takes every request in place of the endpoint that it was meant for. */
export interface Diversion {
  url: string;
  divert(request: HttpRequest): HttpRequest;
}

/** Idle connections are dropped before the five seconds after which many servers drop them. */
const KEEP_ALIVE = { keepAlive: true, timeout: 4000 };

/**
 * Kept-alive connections to one endpoint. Node's fetch takes several times the processor time for each
 * request, and gives up on a slow model after five minutes.
 */
export class Transport {
  readonly #secure: boolean;
  readonly #sign: ((request: HttpRequest) => OutgoingHttpHeaders) | undefined;
  readonly #divert: Diversion["divert"] | undefined;
  #agent: http.Agent | undefined;
  readonly ready: Promise<void>;

  constructor(endpoint: Pick<Endpoint, "url"> & Partial<Endpoint>, diversion?: Diversion) {
    this.#divert = diversion && ((request) => diversion.divert(request));
    const { url, key = "", aws } = endpoint;
    this.#sign = aws && ((request) => signedHeaders(request, aws, key));
    this.#secure = /^https:/i.test(url);
    this.ready = this.#connect(this.#secure ? getProxyForUrl(url) : "");
  }

  open(given: HttpRequest): ClientRequest {
    const request = this.#divert?.(given) ?? given;
    const { method, url, headers, body } = request;
    const sized = {
      ...headers,
      ...this.#sign?.(request),
      "accept-encoding": "identity",
      "content-length": Buffer.byteLength(body),
    };
    return (this.#secure ? https : http)
      .request(url, { method, headers: sized, agent: this.#agent })
      .end(body);
  }

  close(): void {
    this.#agent?.destroy();
  }

  async #connect(proxy: string): Promise<void> {
    if (proxy) this.#agent = new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, KEEP_ALIVE);
    else this.#agent = new (this.#secure ? https : http).Agent(KEEP_ALIVE);
  }
}

/** A signature covers the body and expires, so each attempt gets its own. */
function signedHeaders(
  { method, url, headers, body }: HttpRequest,
  { region, accessKeyId, sessionToken }: NonNullable<Endpoint["aws"]>,
  secretAccessKey: string,
): OutgoingHttpHeaders {
  const { host, pathname, search } = new URL(url);
  const signed = { "content-type": headers["content-type"] ?? "application/json" };
  const request = {
    service: "bedrock",
    region,
    host,
    method,
    path: pathname + search,
    body,
    headers: signed,
  };
  const all = aws4.sign(request, { accessKeyId, secretAccessKey, sessionToken }).headers ?? {};
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name.toLowerCase(), value]));
}

const DECODERS = new Map<string, (() => Transform) | undefined>([
  ["gzip", zlib.createUnzip],
  ["x-gzip", zlib.createUnzip],
  ["deflate", zlib.createUnzip],
  ["br", zlib.createBrotliDecompress],
  // Node has this from version 22.15 on.
  ["zstd", (zlib as { createZstdDecompress?: () => Transform }).createZstdDecompress],
]);

const encodingOf = ({ headers }: IncomingMessage) => headers["content-encoding"]?.toLowerCase() || "identity";

/** The body of a request or response, unpacked if it came compressed. */
export function decoded(message: IncomingMessage): Readable {
  const decoder = DECODERS.get(encodingOf(message));
  return decoder ? pipeline(message, decoder(), () => {}) : message;
}

/** Why `decoded` cannot unpack this request's body, if it cannot. */
export function encodingProblem(request: IncomingMessage): string | undefined {
  const encoding = encodingOf(request);
  if (encoding === "identity" || DECODERS.get(encoding)) return undefined;
  const orUpgrade = encoding === "zstd" ? ", or run passgate on Node 22.15 or later" : "";
  return `The request's body is compressed with ${encoding}, which cannot be read here. Turn off the client's compression${orUpgrade}.`;
}

/** A request as it is sent a second time, to be answered by the endpoint and not from a cache. */
export function asRepeat<T extends HttpRequest>(request: T): T {
  const { "idempotency-key": _, ...headers } = request.headers;
  return { ...request, headers: { ...headers, "cache-control": "no-cache" } };
}

const PER_HOP =
  /^(:.*|host|connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|content-(length|encoding)|alt-svc)$/;

/** The headers that a proxy passes on, with a body that it has unpacked. */
export function endToEnd(headers: IncomingHttpHeaders): OutgoingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !PER_HOP.test(name)));
}
