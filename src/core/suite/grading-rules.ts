import { toList, unique } from "../domain/collections.ts";
import type { Config } from "../domain/config.ts";
import { sameJson } from "../domain/json.ts";
import type { Label } from "../domain/reading.ts";
import { isToolSearch, nameMatches, type ToolSpec } from "../domain/tool.ts";
import { type Renames, renamePatterns } from "./rename.ts";
import { rewrittenRules } from "./rewritten-rules.ts";

export interface SideSettings {
  config: Config;
  /** Absent while they are unknown: a user's own agent shows its tools only in its traffic. */
  tools?: readonly ToolSpec[];
  labels?: readonly Label[];
}

/** The rules by which both sides are graded. */
export interface GradingRules {
  /** The base's config, plus the head's settings for the tools that the base lacks. */
  config: Config;
  /** The base's labelled replies. */
  labels: readonly Label[];
  renames: Renames;
  isReadOnly(tool: string): boolean;
}

export function hasTool(side: SideSettings, tool: string): boolean {
  return side.tools?.some((spec) => spec.name === tool) ?? false;
}

/**
 * While a side's tools are unknown, only the head's stubs and renames are trusted, because a wrong `readOnly` or
 * `allow` would let a real tool run. The caller calls this again once the tools are known.
 */
export function gradingRulesOf(base: SideSettings, head: SideSettings): GradingRules {
  const renames = validRenames(base, head);
  const known = !!base.tools && !!head.tools;
  const certain: Renames = known ? renames : new Map();
  const oldNames = new Map([...certain].map(([from, to]) => [to, from]));
  const mayBeNew = (tool: string) => !hasTool(base, tool) && !oldNames.has(tool);
  const isNew = (tool: string) => known && mayBeNew(tool);
  const saysReadOnly = (side: SideSettings, tool: string) =>
    nameMatches(side.config.readOnly, tool) || !!side.tools?.find((spec) => spec.name === tool)?.readOnly;

  const newTools = (head.tools ?? []).map((tool) => tool.name).filter(isNew);
  const newlyAllowed = newTools.filter((tool) => nameMatches(head.config.allow, tool));
  const newPairs = head.config.equivalent.flatMap((group) =>
    group
      .filter(isNew)
      .flatMap((tool) => group.filter((other) => other !== tool).map((other) => [tool, other])),
  );
  const newStubs = Object.entries(head.config.stubs).filter(([tool]) => mayBeNew(tool));
  const withBothNames = (group: string[]) => unique([...group, ...renamePatterns(group, certain)]);

  return {
    config: {
      ...base.config,
      allow: withBothNames([...base.config.allow, ...newlyAllowed]),
      equivalent: [...base.config.equivalent.map(withBothNames), ...newPairs],
      stubs: { ...base.config.stubs, ...Object.fromEntries(newStubs) },
      never: [...base.config.never, ...rewrittenRules(base, head, renames)],
      prices: { ...head.config.prices, ...base.config.prices },
    },
    labels: base.labels ?? [],
    renames,
    isReadOnly: (tool) =>
      isToolSearch(tool) ||
      (isNew(tool) ? saysReadOnly(head, tool) : saysReadOnly(base, oldNames.get(tool) ?? tool)),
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

/** The tools that two sets of rules name, run or grade differently. */
export function toolsRuledOtherwise(a: GradingRules, b: GradingRules, tools: readonly string[]): string[] {
  const rulesFor = ({ config, renames, isReadOnly }: GradingRules, tool: string) => [
    [...renames].filter((names) => names.includes(tool)),
    isReadOnly(tool),
    nameMatches(config.allow, tool),
    config.stubs[tool],
    config.never.filter((rule) => nameMatches(toList(rule.tool ?? "*"), tool)),
    unique(config.equivalent.filter((group) => group.includes(tool)).flat()),
  ];
  return tools.filter((tool) => !sameJson(rulesFor(a, tool), rulesFor(b, tool)));
}
