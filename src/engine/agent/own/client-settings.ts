// How an agent's model clients are pointed at the gateway, and how their requests are given the real key.
import type { OutgoingHttpHeaders } from "node:http";
import { FORMATS } from "../../../core/wire/formats.ts";
import { type NamedEndpoint, PLACEHOLDER_KEY } from "../../model/endpoint.ts";
import { awsRegion, PROVIDERS, type Variables } from "../../model/providers.ts";
import type { Environment } from "../../process/children.ts";

/** With any of these, an AWS client has credentials of its own. */
const AWS_CREDENTIALS = [
  "AWS_ACCESS_KEY_ID",
  "AWS_PROFILE",
  "AWS_WEB_IDENTITY_TOKEN_FILE",
  "AWS_CONTAINER_CREDENTIALS_FULL_URI",
];

/** The job's credentials may open much more than models, so the gateway signs only these routes. */
export const BEDROCK_MODEL_ROUTE =
  /\/model\/[^/]+\/(converse(-stream)?|invoke(-with-response-stream)?|count-tokens)$/;

/**
 * The trial's token stands in for the key. Tools may need Google's and AWS's variables for other services, so there the
 * token is part of the address, and what the agent already has is left alone.
 */
export function withEndpoint(
  env: Environment,
  endpoint: NamedEndpoint,
  url: string,
  token: string,
  host: Variables,
): Environment {
  const { provider, urlEnv, keyEnv } = endpoint;
  if (!provider) return { ...env, [urlEnv]: url, [keyEnv]: token };
  if (provider === "gemini") {
    const keys = Object.fromEntries(PROVIDERS.gemini.keyEnvs.map((name) => [name, token]));
    return { ...keys, ...env, [urlEnv]: url };
  }
  // botocore would prefer an API key, and then refuse to send it over plain HTTP.
  const { AWS_BEARER_TOKEN_BEDROCK: _, ...own } = env;
  const region = endpoint.aws?.region ?? awsRegion(host);
  const hasCredentials = AWS_CREDENTIALS.some((name) => own[name]);
  return {
    AWS_REGION: region,
    AWS_DEFAULT_REGION: region,
    ...(!hasCredentials && { AWS_ACCESS_KEY_ID: "PASSGATE", AWS_SECRET_ACCESS_KEY: token }),
    ...own,
    [urlEnv]: url,
  };
}

const OWN_CREDENTIALS = /^(authorization|x-goog-api-key|x-amz-(date|security-token|content-sha256))$/;

/** A request's headers and query with the real key. A request to Bedrock without an API key is signed as it is sent. */
export function withRealKey(
  { headers, search }: { headers: OutgoingHttpHeaders; search: string },
  endpoint: NamedEndpoint,
  token: string,
): { headers: OutgoingHttpHeaders; search: string } {
  const key = endpoint.key || PLACEHOLDER_KEY;
  const entries = Object.entries(headers);
  if (!endpoint.provider) {
    const replaced = entries.map(([name, value]) => [
      name,
      typeof value === "string" ? value.replace(token, () => key) : value,
    ]);
    return {
      headers: Object.fromEntries(replaced),
      search: search.replace(token, () => encodeURIComponent(key)),
    };
  }
  const query = new URLSearchParams(search);
  query.delete("key");
  const { keyHeaders } = endpoint.provider === "gemini" ? FORMATS.gemini : FORMATS.converse;
  const others = Object.fromEntries(entries.filter(([name]) => !OWN_CREDENTIALS.test(name)));
  return { headers: { ...others, ...(!endpoint.aws && keyHeaders(key)) }, search: `?${query}` };
}
