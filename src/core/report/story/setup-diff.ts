import { structuredPatch } from "diff";
import { unique } from "../../domain/collections.ts";
import { canonicalJson, jsonText, parseJson, sameJson } from "../../domain/json.ts";
import type { Result, Setup } from "../../domain/result.ts";
import type { ToolSpec } from "../../domain/tool.ts";

const LONG_LINE = 120;
const MOST_EDITS = 500;

/** The changed instructions and tools as the lines of a diff, each part under a `@@ title @@` line. */
export function setupDiff({ base, head, changes }: Result): string[] {
  if (!base || !wasSeen(base) || !wasSeen(head)) return [];
  // The hashes leave out text that varies within a side, such as dates.
  const same = (before?: string, after?: string) => before !== undefined && before === after;
  const instructions =
    same(base.instructionsHash, head.instructionsHash) || changes?.same.includes("instructions")
      ? []
      : hunks("instructions", proseLines(base.instructions), proseLines(head.instructions));
  const tools =
    base.tools && head.tools && !same(base.toolsHash, head.toolsHash)
      ? toolHunks(base.tools, head.tools, new Map(Object.entries(changes?.renamed ?? {})))
      : [];
  return [...instructions, ...tools];
}

/** A side that failed to load has no instructions or tools on record, which is not the same as having none. */
function wasSeen({ instructions, instructionsHash, tools }: Setup): boolean {
  return (instructions ?? instructionsHash ?? tools) !== undefined;
}

function toolHunks(base: ToolSpec[], head: ToolSpec[], renamed: Map<string, string>): string[] {
  const before = new Map(base.map((tool) => [renamed.get(tool.name) ?? tool.name, tool]));
  const after = new Map(head.map((tool) => [tool.name, tool]));
  const isOnBoth = (name: string) => Number(before.has(name) && after.has(name));
  return unique([...after.keys(), ...before.keys()])
    .sort((a, b) => isOnBoth(b) - isOnBoth(a))
    .flatMap((name) => {
      const [was, is] = [before.get(name), after.get(name)];
      if (sameJson(was, is)) return [];
      const title = `tool ${name.replace(/\s+/g, " ").slice(0, LONG_LINE)}`;
      if (!was) return hunks(`${title}, added`, [], toolLines(is));
      if (!is) return hunks(`${title}, removed`, toolLines(was), []);
      return hunks(title, toolLines(was), toolLines(is));
    });
}

function toolLines(tool: ToolSpec | undefined): string[] {
  if (!tool) return [];
  const schema = tool.parameters && jsonText(parseJson(canonicalJson(tool.parameters)), 2);
  return [
    ...proseLines(`name: ${tool.name}`),
    ...proseLines(tool.description && `description: ${tool.description}`),
    ...(tool.readOnly ? ["readOnly: true"] : []),
    ...proseLines(schema && `parameters: ${schema}`),
  ];
}

/** Splits a long line into one sentence per line, so that a change at its end is visible in the diff. */
function proseLines(text = ""): string[] {
  if (text === "") return [];
  return text
    .trimEnd()
    .split(/\r?\n/)
    .flatMap((line) => (line.length > LONG_LINE ? line.split(/(?<=[.!?。]) (?=\S)/) : [line]))
    .flatMap((line) =>
      line.length > 2 * LONG_LINE ? (line.match(/.{1,240}(?: |$)|.{1,240}/gsu) ?? []) : [line],
    );
}

function hunks(title: string, before: string[], after: string[]): string[] {
  const text = (lines: string[]) => lines.map((line) => `${line}\n`).join("");
  const patch = structuredPatch("", "", text(before), text(after), "", "", {
    context: 1,
    maxEditLength: MOST_EDITS,
  });
  const parts = patch?.hunks.map((hunk) => hunk.lines) ?? [
    [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)],
  ];
  return parts.flatMap((lines) => [`@@ ${title} @@`, ...lines]);
}
