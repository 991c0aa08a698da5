import { distance } from "fastest-levenshtein";
import { sameJson } from "../domain/json.ts";
import type { ToolSpec } from "../domain/tool.ts";
import { hasTool, type SideSettings } from "./grading-rules.ts";
import type { Renames } from "./rename.ts";

const LEAST_LIKENESS = 0.75;

/** For each tool that the change removes without a `renamed` entry: the new tool that looks most like it. */
export function likelySuccessors(base: SideSettings, head: SideSettings, renames: Renames): Renames {
  const renamed = [...renames].flat();
  const onlyOn = (side: SideSettings, other: SideSettings) =>
    (side.tools ?? []).filter(({ name }) => !hasTool(other, name) && !renamed.includes(name));
  const added = onlyOn(head, base);
  const candidates = onlyOn(base, head)
    .flatMap((old) => added.map((tool) => ({ from: old.name, to: tool.name, score: likeness(old, tool) })))
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score);
  const successors = new Map<string, string>();
  for (const { from, to } of candidates) {
    if (!successors.has(from) && ![...successors.values()].includes(to)) successors.set(from, to);
  }
  return successors;
}

function likeness(old: ToolSpec, tool: ToolSpec): number {
  const argumentNames = ({ parameters }: ToolSpec) => Object.keys(parameters?.properties ?? {}).sort();
  const words = ({ name }: ToolSpec) =>
    name.split(/[^a-zA-Z0-9]+|(?=[A-Z])/).map((word) => word.toLowerCase());
  return (
    Number(!!old.description && old.description === tool.description) +
    Number(argumentNames(old).length > 0 && sameJson(argumentNames(old), argumentNames(tool))) +
    0.5 * Number(words(old).some((word) => words(tool).includes(word))) +
    (1 - distance(old.name, tool.name) / Math.max(old.name.length, tool.name.length))
  );
}
