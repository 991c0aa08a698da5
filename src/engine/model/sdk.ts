import type { OpenAI } from "openai";
import type { Fields } from "../../core/wire/fields.ts";
import { FORMATS } from "../../core/wire/formats.ts";
import { isRepeatable } from "../../core/wire/repeating.ts";
import type { TrialClock } from "../process/clock.ts";
import type { Answer } from "./attempt.ts";
import { type Endpoint, PLACEHOLDER_KEY } from "./endpoint.ts";
import type { Origin } from "./rejections.ts";
import type { Upstream } from "./upstream.ts";

const clients = new WeakMap<Upstream, Promise<OpenAI>>();

/** Loading takes a moment, which a caller can spend while it waits for git. */
export function loadSdk() {
  return import("openai/client");
}

async function createClient({ url, key }: Endpoint): Promise<OpenAI> {
  const { OpenAI } = await loadSdk();
  return new OpenAI({ baseURL: url, apiKey: key || PLACEHOLDER_KEY, maxRetries: 0, logLevel: "off" });
}

/**
 * The SDK makes the request: its address, credentials, organisation and project. The upstream sends it, since
 * the SDK's own retries know nothing of the other trials, take a spent quota for a rate limit, and ignore long waits.
 */
export async function askThroughSdk(
  upstream: Upstream,
  {
    endpoint,
    api,
    sender,
    neverScored,
  }: Omit<Origin, "target"> & { endpoint: Endpoint; api: "chat" | "responses" },
  body: Fields,
  clock: TrialClock,
): Promise<Answer & { ms: number }> {
  upstream.checkEndpoint();
  const client = clients.get(upstream) ?? createClient(endpoint);
  clients.set(upstream, client);
  const format = FORMATS[api];
  const sdk = await clock.paused(() => client);
  const { url, req } = await sdk.buildRequest({ method: "post", path: format.path, body });
  const headers = Object.fromEntries(req.headers);
  return upstream.ask({
    method: "POST",
    url,
    headers,
    body: String(req.body),
    format,
    clock,
    signal: clock.signal,
    sender,
    neverScored,
    target: String(body.model),
    repeatable: isRepeatable(body),
  });
}
