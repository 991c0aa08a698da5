import type { OpenAI } from "openai";
import { jsonText } from "../../core/domain/json.ts";
import type { Fields } from "../../core/wire/fields.ts";
import type { WireFormat } from "../../core/wire/format.ts";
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

/** The SDK hands its `fetchOptions` on to `fetch`, so each call can bring its own way of being sent. */
interface Call extends RequestInit {
  route: { send?(url: string, init: RequestInit): Promise<Response> };
}

/** The longest that a timer can wait. The upstream decides when a request has stalled. */
const NO_TIMEOUT = 2 ** 31 - 1;

async function createClient({ url, key }: Endpoint): Promise<OpenAI> {
  const { OpenAI } = await loadSdk();
  return new OpenAI({
    baseURL: url,
    apiKey: key || PLACEHOLDER_KEY,
    maxRetries: 0,
    timeout: NO_TIMEOUT,
    logLevel: "off",
    fetch: async (address, init) =>
      (init as Call).route.send?.(String(address), init as Call) ?? Response.error(),
  });
}

/**
 * The SDK makes the call, through a `fetch` that is backed by the upstream client. Retrying is left to the upstream, since
 * the SDK's retries know nothing of the other trials, take a spent quota for a rate limit, and ignore long waits.
 */
export async function askThroughSdk(
  upstream: Upstream,
  {
    endpoint,
    format,
    model,
    sender,
    neverScored,
    optional,
  }: Omit<Origin, "target"> & { endpoint: Endpoint; format: WireFormat; model: string },
  body: Fields,
  clock: TrialClock,
): Promise<Answer & { ms: number }> {
  upstream.checkEndpoint();
  const client = clients.get(upstream) ?? createClient(endpoint);
  clients.set(upstream, client);
  const sdk = await clock.paused(() => client);
  const origin = {
    sender,
    neverScored,
    optional,
    target: model,
    repeatable: isRepeatable(body),
  };

  let asked: ReturnType<Upstream["ask"]> | undefined;
  const route: Call["route"] = {};
  route.send = async (url, init) => {
    const request = {
      method: "POST",
      url,
      headers: Object.fromEntries(init.headers as Headers),
      body: String(init.body),
    };
    asked = upstream.ask({ ...request, ...origin, format, clock, signal: clock.signal });
    // The upstream has to read the reply to know whether to retry, so the SDK need not parse it again.
    return new Response(null, { status: (await asked).response.status });
  };
  try {
    // The SDK cannot write bigints, so it is given the body as text.
    const content = { body: jsonText(body), headers: { "content-type": "application/json" } };
    await sdk.post(format.urlFor("", model), { ...content, fetchOptions: { route } as object }).asResponse();
    if (!asked) throw new Error("The SDK answered without sending a request.");
    return await asked;
  } catch (error) {
    // The SDK reports whatever `fetch` throws as a connection error. The upstream's own error is the one to pass on.
    await asked;
    throw error;
  } finally {
    // The SDK keeps a call's options in weak maps, which would hold the whole trial until a full garbage collection.
    route.send = undefined;
  }
}
