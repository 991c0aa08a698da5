import { jsonText } from "../domain/json.ts";
import { describesHandOff, type ToolSpec } from "../domain/tool.ts";
import { sampleObject } from "../match/sample-values.ts";
import { fieldsOf } from "../wire/fields.ts";
import type { ScriptedReply } from "../wire/format.ts";

type HandOff = NonNullable<ScriptedReply["call"]>;

/** The frameworks' own hand-offs, which run none of the user's tools. A name alone could be that of a bank transfer. */
function handOffsIn(tool: ToolSpec, all: readonly ToolSpec[]): HandOff[] {
  const { name, description = "", parameters } = tool;
  // The Claude Agent SDK's deferred tools have no description until they are loaded.
  const deferred = all.filter((each) => !each.description).map((each) => each.name);
  if (name === "ToolSearch" && deferred.length > 0)
    return [{ tool: name, args: { query: `select:${deferred.join(",")}`, max_results: deferred.length } }];
  if (describesHandOff(description)) return [{ tool: name, args: sampleObject(parameters) }];
  const agents = fieldsOf(fieldsOf(parameters?.properties).agent_name).enum;
  if (name !== "transfer_to_agent" || !Array.isArray(agents)) return [];
  return agents.map((agent_name) => ({ tool: name, args: { agent_name } }));
}

/** Calls only what brings more of an agent's tools into view: each hand-off in turn, and the search for deferred tools. */
export class Explorer {
  /** How often each hand-off that was offered has been taken. */
  readonly #taken = new Map<string, number>();

  get hasMoreHandOffs(): boolean {
    return [...this.#taken.values()].includes(0);
  }

  next(tools: readonly ToolSpec[]): HandOff | undefined {
    const offered = tools.flatMap((tool) => handOffsIn(tool, tools));
    const times = (handOff: HandOff) => this.#taken.get(jsonText(handOff)) ?? 0;
    for (const handOff of offered) this.#taken.set(jsonText(handOff), times(handOff));
    const [next] = this.hasMoreHandOffs ? offered.sort((a, b) => times(a) - times(b)) : [];
    if (next) this.#taken.set(jsonText(next), times(next) + 1);
    return next;
  }
}
