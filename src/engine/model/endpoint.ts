import { unique } from "../../core/domain/collections.ts";
import { type Api, type Config, type ModelConfig, namedJudge } from "../../core/domain/config.ts";
import type { Routing } from "../../core/wire/format.ts";
import { FORMATS } from "../../core/wire/formats.ts";
import { awsRegion, HOSTED, PROVIDERS, type Variables, valueIn } from "./providers.ts";

export interface Endpoint {
  /** The base URL, with no slash at its end. */
  url: string;
  /** Empty when none is set. */
  key: string;
  keyEnv: string;
  /** For Bedrock without an API key: requests are signed, and `key` is the secret access key. */
  aws?: { region: string; accessKeyId: string; sessionToken?: string };
}

/** A provider that a user's own agent may reach through the gateway. */
export interface NamedEndpoint extends Endpoint {
  name: string;
  urlEnv: string;
  /** Set for an upstream that the config names with `true`. */
  provider?: "gemini" | "bedrock";
}

/** Servers that need no key still expect the header. */
export const PLACEHOLDER_KEY = "no-key";

type Location = Pick<Partial<ModelConfig>, "api" | "baseUrl" | "apiKeyEnv">;

function located(provider: Routing["provider"], { baseUrl, apiKeyEnv }: Location, env: Variables): Endpoint {
  const { url: usualUrl, urlEnv, keyEnvs } = PROVIDERS[provider];
  const url = (baseUrl ?? (valueIn(env, urlEnv) || usualUrl(env))).replace(/\/+$/, "");
  const keyEnv = apiKeyEnv ?? keyEnvs.find((name) => valueIn(env, name)) ?? keyEnvs[0];
  const key = valueIn(env, keyEnv);
  const accessKeyId = valueIn(env, "AWS_ACCESS_KEY_ID");
  if (provider !== "bedrock" || key || apiKeyEnv || !accessKeyId) return { url, key, keyEnv };
  const region = /bedrock-runtime(?:-fips)?\.([\w-]+)\./.exec(url)?.[1] ?? awsRegion(env);
  const aws = { region, accessKeyId, sessionToken: valueIn(env, "AWS_SESSION_TOKEN") || undefined };
  return { url, key: valueIn(env, "AWS_SECRET_ACCESS_KEY"), keyEnv: "AWS_SECRET_ACCESS_KEY", aws };
}

export function endpointOf(config: Location, env: Variables): Endpoint {
  return located(FORMATS[config.api ?? "chat"].provider, config, env);
}

/** `openai` and `anthropic`, at the address in their variables if any, and the config's own `upstreams`. */
export function gatewayEndpoints({ upstreams }: Config, env: Variables): NamedEndpoint[] {
  const builtIn = (name: Routing["provider"]) => ({
    ...located(name, {}, env),
    name,
    urlEnv: PROVIDERS[name].urlEnv,
  });
  const named = Object.entries(upstreams).flatMap(([name, upstream]): NamedEndpoint[] => {
    if (typeof upstream === "object") {
      const { url: baseUrl, keyEnv: apiKeyEnv, urlEnv } = upstream;
      return [{ ...located("openai", { baseUrl, apiKeyEnv }, env), name, urlEnv }];
    }
    return upstream && (name === "gemini" || name === "bedrock")
      ? [{ ...builtIn(name), provider: name }]
      : [];
  });
  const usual = [builtIn("openai"), builtIn("anthropic")];
  return [
    ...usual.filter(({ name, urlEnv }) => !named.some((own) => own.name === name || own.urlEnv === urlEnv)),
    ...named,
  ];
}

function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : "";
}

export function isOpenAi({ url }: Endpoint): boolean {
  return /(^|\.)api\.openai\.com$/.test(hostOf(url));
}

function isHosted({ url }: Endpoint): boolean {
  return HOSTED.test(hostOf(url));
}

export function apiOf(config: { api?: Api }, endpoint: Endpoint): Api {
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
  const named = endpoints.filter(({ provider }) => provider);
  return unique([
    ...(usable ? [] : (named.length > 0 ? named : endpoints).map(({ keyEnv }) => keyEnv)),
    ...missing,
  ]);
}

/** Every variable that may hold a model key, apart from those that other services share, such as AWS credentials. */
export function keyVariables(config: Config): string[] {
  const models = [config.agent, ...Object.values(config.variants), namedJudge(config), config.user];
  const providers = models.map((model) => FORMATS[model?.api ?? "chat"].provider);
  return unique([
    ...providers.map((provider) => PROVIDERS[provider].keyEnvs[0]),
    ...models.flatMap((model) => model?.apiKeyEnv ?? []),
    PROVIDERS.anthropic.keyEnvs[0],
    PROVIDERS.openai.keyEnvs[0],
    ...gatewayEndpoints(config, {}).map(({ keyEnv }) => keyEnv),
  ]);
}
