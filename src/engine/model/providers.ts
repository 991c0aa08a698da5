// Where each provider is, and the variables from which its own clients read their address and key.
import type { Routing } from "../../core/wire/format.ts";

export type Variables = Readonly<Record<string, string | undefined>>;

export interface Provider {
  url(env: Variables): string;
  urlEnv: string;
  /** The first that is set holds the key. Only the first of all is used for nothing but models. */
  keyEnvs: [string, ...string[]];
}

export function valueIn(env: Variables, name: string): string {
  return env[name]?.trim() ?? "";
}

export function awsRegion(env: Variables): string {
  return valueIn(env, "AWS_REGION") || valueIn(env, "AWS_DEFAULT_REGION") || "us-east-1";
}

export const PROVIDERS: Record<Routing["provider"], Provider> = {
  openai: { url: () => "https://api.openai.com/v1", urlEnv: "OPENAI_BASE_URL", keyEnvs: ["OPENAI_API_KEY"] },
  anthropic: {
    url: () => "https://api.anthropic.com",
    urlEnv: "ANTHROPIC_BASE_URL",
    keyEnvs: ["ANTHROPIC_API_KEY"],
  },
  gemini: {
    url: () => "https://generativelanguage.googleapis.com",
    urlEnv: "GOOGLE_GEMINI_BASE_URL",
    keyEnvs: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  },
  bedrock: {
    url: (env) => `https://bedrock-runtime.${awsRegion(env)}.amazonaws.com`,
    urlEnv: "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
    keyEnvs: ["AWS_BEARER_TOKEN_BEDROCK"],
  },
};

/** The providers' own hosts, which always need a key. */
export const HOSTED =
  /(^|\.)(api\.openai\.com|api\.anthropic\.com|generativelanguage\.googleapis\.com|bedrock-runtime\.[\w-]+\.amazonaws\.com)$/;
