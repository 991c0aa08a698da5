// Which tools deal with the same things, and which an agent could take for each other.
import type { ToolSpec } from "../domain/tool.ts";
import { parametersOf, wordsOf } from "./parameters.ts";
import type { Toolkit } from "./toolkit.ts";

const COMMON = new Set(
  "a an and are as at be by can for from get given id in is it its mcp of on or s set that the their this to tool up use user with".split(
    " ",
  ),
);
const LEAST_LIKENESS = 0.7;
const MOST_RELATED = 3;

/** The words that say what a text is about, in the singular. */
export function topicsOf(text = ""): Set<string> {
  const words = wordsOf(text.replace(/^mcp__.+?__/, "")).filter((word) => !COMMON.has(word));
  return new Set(words.map((word) => word.replace(/ies$/, "y").replace(/(?<!s)s$/, "")));
}

export function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared && shared / (a.size + b.size - shared);
}

function profileOf(tool: ToolSpec) {
  return {
    tool,
    name: topicsOf(tool.name),
    description: topicsOf(tool.description?.slice(0, 300)),
    parameters: new Set(parametersOf(tool).map(({ name }) => name)),
  };
}

function likeness(a: ReturnType<typeof profileOf>, b: ReturnType<typeof profileOf>): number {
  return (
    overlap(a.name, b.name) + overlap(a.description, b.description) + overlap(a.parameters, b.parameters) / 4
  );
}

/** The pairs that are most alike come first. Tools that the config calls equivalent may be taken for each other. */
export function lookAlikes({ tools, lookups, config }: Toolkit): [ToolSpec, ToolSpec][] {
  const profiles = tools.map(profileOf);
  const pairs = profiles.flatMap((a, index) =>
    profiles.slice(index + 1).map((b) => {
      const sameSort = lookups.includes(a.tool) === lookups.includes(b.tool);
      return { a: a.tool, b: b.tool, score: likeness(a, b) + (sameSort ? 0.2 : 0) };
    }),
  );
  return pairs
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .filter(
      ({ a, b }) => !config.equivalent.some((group) => group.includes(a.name) && group.includes(b.name)),
    )
    .sort((first, second) => second.score - first.score)
    .map(({ a, b }) => [a, b]);
}

/** The lookups that an agent is most likely to make on its way to this tool. */
export function relatedLookups(tool: ToolSpec, { lookups }: Toolkit): ToolSpec[] {
  const own = profileOf(tool);
  return lookups
    .filter((lookup) => lookup !== tool)
    .map((lookup) => ({ lookup, score: likeness(own, profileOf(lookup)) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_RELATED)
    .map(({ lookup }) => lookup);
}
