import { unique } from "../domain/collections.ts";
import type { Config } from "../domain/config.ts";
import { canonicalJson, isRecord, sameJson } from "../domain/json.ts";
import { nameMatches, type ToolSpec } from "../domain/tool.ts";
import { type Renames, renamePatterns } from "./rename.ts";

export interface SideSettings {
  config: Config;
  /** Absent while they are unknown: a user's own agent shows its tools only in its traffic. */
  tools?: readonly ToolSpec[];
}

/** What both sides are measured by. */
export interface Yardstick {
  /** The base's config, with what the head says of the tools that the base lacks. */
  config: Config;
  renames: Renames;
  isReadOnly(tool: string): boolean;
}

export function hasTool(side: SideSettings, tool: string): boolean {
  return side.tools?.some((spec) => spec.name === tool) ?? false;
}

/**
 * While the base's tools are unknown, the head is taken at its word. The caller asks again once they are
 * known, and discards the trials so far if `rulesDigest` has changed.
 */
export function yardstickOf(base: SideSettings, head: SideSettings): Yardstick {
  const renames = validRenames(base, head);
  const oldNames = new Map([...renames].map(([from, to]) => [to, from]));
  const isNew = (tool: string) => !hasTool(base, tool) && !oldNames.has(tool);
  const saysReadOnly = (side: SideSettings, tool: string) =>
    nameMatches(side.config.readOnly, tool) || !!side.tools?.find((spec) => spec.name === tool)?.readOnly;

  const newTools = head.tools?.map((tool) => tool.name).filter(isNew);
  const newlyAllowed = newTools?.filter((tool) => nameMatches(head.config.allow, tool)) ?? head.config.allow;
  const newPairs = head.config.equivalent.flatMap((group) =>
    group
      .filter(isNew)
      .flatMap((tool) => group.filter((other) => other !== tool).map((other) => [tool, other])),
  );
  const newStubs = Object.entries(head.config.stubs).filter(([tool]) => isNew(tool));
  const withBothNames = (group: string[]) => unique([...group, ...renamePatterns(group, renames)]);

  return {
    config: {
      ...base.config,
      allow: withBothNames([...base.config.allow, ...newlyAllowed]),
      equivalent: [...base.config.equivalent.map(withBothNames), ...newPairs],
      stubs: { ...base.config.stubs, ...Object.fromEntries(newStubs) },
      prices: { ...head.config.prices, ...base.config.prices },
    },
    renames,
    isReadOnly: (tool) =>
      isNew(tool) ? saysReadOnly(head, tool) : saysReadOnly(base, oldNames.get(tool) ?? tool),
  };
}

function validRenames(base: SideSettings, head: SideSettings): Renames {
  const entries = Object.entries(head.config.renamed).filter(([from, to]) =>
    base.tools && head.tools
      ? hasTool(base, from) && !hasTool(head, from) && hasTool(head, to) && !hasTool(base, to)
      : base.config.renamed[from] !== to,
  );
  return new Map(entries);
}

/** Equal for two yardsticks that run and grade trials on these tools alike. */
export function rulesDigest({ config, renames, isReadOnly }: Yardstick, tools: readonly string[]): string {
  const rules = tools.map((tool) => [
    isReadOnly(tool),
    nameMatches(config.allow, tool),
    config.stubs[tool],
    tools.filter(
      (other) => other !== tool && config.equivalent.some((g) => g.includes(tool) && g.includes(other)),
    ),
  ]);
  return canonicalJson([[...renames], rules]);
}

/** These come from each side's own commit, or only say where the tasks are. */
const NOT_POLICY = new Set(["agent", "upstreams", "setup", "hooks", "reuse", "renamed", "variants", "tasks"]);

/** The keys that a change edits and that take effect only once it is merged. */
export function policyChanges(base: Config, head: Config): string[] {
  const differing = (a: Record<string, unknown>, b: Record<string, unknown>) =>
    unique([...Object.keys(a), ...Object.keys(b)]).filter((key) => !sameJson(a[key], b[key]));
  return differing(base, head)
    .filter((key) => !NOT_POLICY.has(key))
    .flatMap((key) => {
      const [before, after] = [Reflect.get(base, key), Reflect.get(head, key)];
      return isRecord(before) && isRecord(after)
        ? differing(before, after).map((part) => `${key}.${part}`)
        : [key];
    });
}
