import { unique } from "../../core/domain/collections.ts";
import { type Config, namedJudge } from "../../core/domain/config.ts";

type Variables = Readonly<Record<string, string | undefined>>;

export interface Endpoint {
  /** The base URL, with no slash at its end. */
  url: string;
  /** Empty when none is set. */
  key: string;
  keyEnv: string;
}

/** A provider that a user's own agent may reach through the gateway. */
export interface NamedEndpoint extends Endpoint {
  name: string;
  urlEnv: string;
}

/** Servers that need no key still expect the header. */
export const PLACEHOLDER_KEY = "no-key";

const OPENAI = { url: "https://api.openai.com/v1", keyEnv: "OPENAI_API_KEY", urlEnv: "OPENAI_BASE_URL" };
const ANTHROPIC = {
  url: "https://api.anthropic.com",
  keyEnv: "ANTHROPIC_API_KEY",
  urlEnv: "ANTHROPIC_BASE_URL",
};

function valueIn(env: Variables, name: string): string {
  return env[name]?.trim() ?? "";
}

function located(url: string, keyEnv: string, env: Variables): Endpoint {
  return { url: url.replace(/\/+$/, ""), key: valueIn(env, keyEnv), keyEnv };
}

export function endpointOf(config: { baseUrl?: string; apiKeyEnv?: string }, env: Variables): Endpoint {
  const url = config.baseUrl ?? (valueIn(env, OPENAI.urlEnv) || OPENAI.url);
  return located(url, config.apiKeyEnv ?? OPENAI.keyEnv, env);
}

/** `openai` and `anthropic`, at the address in their variables if any, and the config's own `upstreams`. */
export function gatewayEndpoints(config: Config, env: Variables): NamedEndpoint[] {
  const own = Object.values(config.upstreams).map((upstream) => upstream.urlEnv);
  const builtIn = Object.entries({ openai: OPENAI, anthropic: ANTHROPIC })
    .filter(([, { urlEnv }]) => !own.includes(urlEnv))
    .map(([name, usual]) => [name, { ...usual, url: valueIn(env, usual.urlEnv) || usual.url }] as const);
  return Object.entries({ ...Object.fromEntries(builtIn), ...config.upstreams }).map(
    ([name, { url, keyEnv, urlEnv }]) => ({ ...located(url, keyEnv, env), name, urlEnv }),
  );
}

function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : "";
}

export function isOpenAi({ url }: Endpoint): boolean {
  return /(^|\.)api\.openai\.com$/.test(hostOf(url));
}

/** Whether this is OpenAI's or Anthropic's own API, which always needs a key. */
function isHosted(endpoint: Endpoint): boolean {
  return isOpenAi(endpoint) || hostOf(endpoint.url) === hostOf(ANTHROPIC.url);
}

export function apiOf(config: { api?: "chat" | "responses" }, endpoint: Endpoint): "chat" | "responses" {
  return config.api ?? (isOpenAi(endpoint) ? "responses" : "chat");
}

/** Why no request to the endpoint can work, phrased to follow "The model endpoint …". */
export function endpointProblem(endpoint: Endpoint): string | undefined {
  const { url, key, keyEnv } = endpoint;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    return "is not an http or https URL. Correct the base URL.";
  if (!key && isHosted(endpoint)) return `needs a key, and ${keyEnv} is empty. Set it.`;
  if (!/[^\x20-\x7e]/.test(key)) return undefined;
  return `cannot be sent the key in ${keyEnv}, which holds a line break or another stray character.`;
}

/** The address without a password or query, for messages and the stored setup. */
export function shownUrl({ url }: Endpoint): string {
  return url.replace(/\/\/[^/]*@/, "//").replace(/\?.*/, "");
}

/** The key variables that a run surely needs, and that are empty. */
export function missingKeys(config: Config, env: Variables): string[] {
  const { agent, user } = config;
  const missing = [agent.command ? undefined : agent, namedJudge(config), user].flatMap((model) => {
    if (!model) return [];
    const endpoint = endpointOf(model, env);
    return !endpoint.key && (model.apiKeyEnv || isHosted(endpoint)) ? [endpoint.keyEnv] : [];
  });
  if (!agent.command) return unique(missing);
  const endpoints = gatewayEndpoints(config, env);
  const usable = endpoints.some((endpoint) => endpoint.key || !isHosted(endpoint));
  return unique([...(usable ? [] : endpoints.map((endpoint) => endpoint.keyEnv)), ...missing]);
}

/** Every variable that may hold a model key. */
export function keyVariables(config: Config): string[] {
  const models = [config.agent, ...Object.values(config.variants), namedJudge(config), config.user];
  return unique([
    OPENAI.keyEnv,
    ANTHROPIC.keyEnv,
    ...models.flatMap((model) => model?.apiKeyEnv ?? []),
    ...Object.values(config.upstreams).map((upstream) => upstream.keyEnv),
  ]);
}
