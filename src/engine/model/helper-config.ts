import type { ModelConfig } from "../../core/domain/config.ts";
import type { Fields } from "../../core/wire/fields.ts";
import { FORMATS } from "../../core/wire/formats.ts";
import type { ConversationOptions } from "./conversation.ts";
import { apiOf, endpointOf } from "./endpoint.ts";

/** A model that works for passgate, as the judge or the simulated user, and how to reach it. */
export type HelperConfig = Pick<
  ConversationOptions,
  "endpoint" | "format" | "route" | "model" | "parameters"
>;

export function helperConfigOf(
  config: ModelConfig,
  env: Readonly<Record<string, string | undefined>>,
): HelperConfig {
  const endpoint = endpointOf(config, env);
  return {
    endpoint,
    format: FORMATS[apiOf(config, endpoint)],
    model: config.model,
    parameters: config.parameters,
  };
}

/** These say who serves a request, what is kept of it and how the model thinks. The others shape the agent's own replies. */
const SHARED_PARAMETERS = [
  "provider",
  "store",
  "service_tier",
  "reasoning",
  "reasoning_effort",
  "chat_template_kwargs",
];

/** The agent's own model, for work other than the agent's. */
export function borrowed({ parameters = {}, ...config }: HelperConfig): HelperConfig {
  const shared: Fields = Object.fromEntries(
    Object.entries(parameters).filter(([key]) => SHARED_PARAMETERS.includes(key)),
  );
  return { ...config, parameters: shared };
}
