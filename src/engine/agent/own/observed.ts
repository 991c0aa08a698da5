import { unique } from "../../../core/domain/collections.ts";
import { canonicalJson, jsonText, parseJson } from "../../../core/domain/json.ts";
import type { ToolSpec } from "../../../core/domain/tool.ts";
import { type Fields, fieldsOf, stringOf, without } from "../../../core/wire/fields.ts";
import { sharedBy, sharedText, withoutFleeting } from "../../../core/wire/varying.ts";
import { borrowed, type HelperConfig } from "../../model/helper-config.ts";
import type { AgentSetup } from "../agent.ts";
import type { Exchange } from "./mediator.ts";

const NO_PARAMETERS = ["stream", "stream_options"];
const MOST_ROLES = 100;
const SAMPLES_KEPT = 200;

/** A sub-agent, or one kind of side request. */
interface Role {
  aside: boolean;
  instructions: string;
  parameters: Fields;
}

/** The setup of a user's own agent, as its requests show it. */
export class Observed {
  readonly #models = new Set<string>();
  readonly #apis = new Set<string>();
  readonly #endpoints = new Set<string>();
  readonly #roles = new Map<string, Role>();
  readonly #tools = new Map<string, ToolSpec>();
  readonly #recent = new Set<string>();

  #model: { config: HelperConfig; acts: boolean } | undefined;

  get model(): HelperConfig | undefined {
    return this.#model?.config;
  }

  /** The agent's model is the first that answered a request with tools. A guardrail often uses a smaller one. */
  answered(config: HelperConfig, hadTools: boolean): void {
    if (!this.#model || (hadTools && !this.#model.acts))
      this.#model = { config: borrowed(config), acts: hadTools };
  }

  hasOffered(tool: string): boolean {
    return this.#tools.has(tool);
  }

  add({ format, model, request, tools }: Exchange, origin: string): void {
    this.#models.add(model);
    this.#apis.add(format.api);
    this.#endpoints.add(origin);
    const raw = {
      instructions: format.instructionsOf(request),
      parameters: without(request, [...NO_PARAMETERS, ...format.contentFields]),
      tools,
    };
    const text = jsonText(raw);
    if (this.#recent.has(text)) return;
    if (this.#recent.size >= SAMPLES_KEPT) this.#recent.clear();
    this.#recent.add(text);

    const sample = withoutFleeting(raw);
    for (const tool of sample.tools) {
      // A deferred tool is only a name until the agent loads it.
      const [first = tool, second = first] = [this.#tools.get(tool.name), tool].filter(
        (spec) => spec?.description ?? spec?.parameters,
      );
      const { description, parameters } = fieldsOf(sharedBy(first, second));
      this.#tools.set(tool.name, {
        name: tool.name,
        ...(description !== undefined && { description: stringOf(description) }),
        ...(parameters !== undefined && { parameters: fieldsOf(parameters) }),
      });
    }
    const key = roleKey(tools, sample.instructions);
    if (!this.#roles.has(key) && this.#roles.size >= MOST_ROLES) return;
    const known = this.#roles.get(key) ?? sample;
    this.#roles.set(key, {
      aside: tools.length === 0,
      instructions: sharedText(known.instructions, sample.instructions),
      parameters: fieldsOf(sharedBy(known.parameters, sample.parameters)),
    });
  }

  /** Everything is sorted, because requests arrive in no fixed order. */
  describe(): AgentSetup {
    const roles = [...this.#roles.values()];
    const acting = roles.filter((role) => !role.aside);
    const texts = (group: Role[]) => group.map((role) => role.instructions).sort();
    const instructions = unique([...texts(acting), ...texts(roles)]).filter(Boolean);
    return {
      model: joined(this.#models),
      api: joined(this.#apis),
      endpoint: joined(this.#endpoints),
      parameters: mergedParameters(acting.length > 0 ? acting : roles),
      instructions: instructions.join("\n\n") || undefined,
      tools: [...this.#tools.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    };
  }
}

/**
 * Sub-agents are identified by their tools. Side requests have none, and are identified by the first words of
 * their instructions.
 */
function roleKey(tools: ToolSpec[], instructions: string): string {
  if (tools.length > 0) return JSON.stringify(tools.map((tool) => tool.name).sort());
  const words = instructions.slice(0, 200).split(/\s+/, 4);
  return words.filter((word) => !/[\d/]/.test(word)).join(" ");
}

function joined(values: Set<string>): string | undefined {
  return [...values].filter(Boolean).sort().join(", ") || undefined;
}

/** A parameter on which sub-agents differ becomes the list of its values. */
function mergedParameters(roles: Role[]): Fields | undefined {
  const keys = unique(roles.flatMap((role) => Object.keys(role.parameters))).sort();
  const entries = keys.map((key) => {
    const given = roles
      .filter((role) => key in role.parameters)
      .map((role) => canonicalJson(role.parameters[key]));
    const values = unique(given.sort()).map((text): unknown => parseJson(text));
    return [key, values.length === 1 ? values[0] : values];
  });
  return keys.length > 0 ? Object.fromEntries(entries) : undefined;
}
