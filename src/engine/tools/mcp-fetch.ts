import { getProxyForUrl } from "proxy-from-env";
import type { ProxyAgent } from "undici";
import { IntegerMarker, unmarkedText } from "./mcp-integers.ts";

const proxies = new Map<string, ProxyAgent>();

/** The `fetch` for MCP servers. It uses `HTTPS_PROXY` as requests to models do, and keeps large integers exact. */
export async function mcpFetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
  const response = await throughProxy(String(url), {
    ...init,
    // A tool's schema can ask for an argument to be repeated in a header.
    headers: [...new Headers(init.headers)].map(([name, value]) => [name, unmarkedText(value)]),
    body: typeof init.body === "string" ? unmarkedText(init.body) : init.body,
  });
  if (response.status !== 200 || !response.body) return response;
  const marker = new IntegerMarker();
  const marking = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, output) => output.enqueue(Buffer.from(marker.push(chunk))),
    flush: (output) => output.enqueue(Buffer.from(marker.flush())),
  });
  return new Response(response.body.pipeThrough(marking), { headers: [...response.headers] });
}

async function throughProxy(url: string, init: RequestInit): Promise<Response> {
  const proxy = /^https:/i.test(url) && getProxyForUrl(url);
  if (!proxy) return fetch(url, init);
  const undici = await import("undici");
  const dispatcher = proxies.get(proxy) ?? new undici.ProxyAgent(proxy);
  proxies.set(proxy, dispatcher);
  // undici declares its own copies of the types of `fetch`.
  return undici.fetch(url, { ...(init as object), dispatcher }) as unknown as Promise<Response>;
}
