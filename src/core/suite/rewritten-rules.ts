// A `never` rule stops matching when a change renames the tool or the argument that it is about.
import { toList } from "../domain/collections.ts";
import { isRecord, sameJson } from "../domain/json.ts";
import type { Policy } from "../domain/task-file.ts";
import { nameMatches } from "../domain/tool.ts";
import type { SideSettings } from "./grading-rules.ts";
import type { Renames } from "./rename.ts";

/**
 * The head's rules that replace base rules which can no longer match the head's tools. They apply in this run, in
 * addition to the base's, so they can only make the test stricter.
 */
export function rewrittenRules(base: SideSettings, head: SideSettings, renames: Renames): Policy[] {
  const onlyOn = (side: SideSettings, other: SideSettings, renamed: string[]) =>
    side.config.never.filter(
      (rule) => !other.config.never.some((its) => sameJson(its, rule)) && mayMiss(rule, other, renamed),
    );
  const dropped = onlyOn(base, head, [...renames.keys()]);
  if (dropped.length === 0) return [];
  return onlyOn(head, base, [...renames.values()]).filter(
    (rule) => !dropped.some((old) => sameJson(namesIn(old), namesIn(rule))),
  );
}

function argumentsIn({ args }: Policy): string[] {
  return isRecord(args) ? Object.keys(args).filter((key) => !key.startsWith("$")) : [];
}

function namesIn(rule: Policy): string[][] {
  return [toList(rule.tool).toSorted(), argumentsIn(rule).sort()];
}

/** The rule names a tool or an argument that the side lacks, or is not known to have. */
function mayMiss(rule: Policy, { tools }: SideSettings, renamed: string[]): boolean {
  const patterns = toList(rule.tool ?? "*").filter((name) => !renamed.includes(name));
  return patterns.some((pattern) => {
    const matching = (tools ?? []).filter(({ name }) => nameMatches([pattern], name));
    const known = matching.flatMap(({ parameters }) => Object.keys(parameters?.properties ?? {}));
    return matching.length === 0 || argumentsIn(rule).some((name) => !known.includes(name));
  });
}
