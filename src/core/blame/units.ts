// Splits a change into the units that can be undone one by one.
import { diffArrays } from "diff";
import { distance } from "fastest-levenshtein";

/** A file that differs between the sides, under its path on the head. */
export interface ChangedFile {
  path: string;
  /** The text on each side, which is empty where the file does not exist. Without `base` it cannot be split. */
  base?: string;
  head: string;
}

/** A line that the change added, removed or replaced, or a whole file. Lines keep their endings. */
export interface Unit {
  file: ChangedFile;
  /** Units share a hunk if no unchanged line lies between them. */
  hunk: number;
  /** The index of the added line among the head's lines, or of the line that follows a removed one. */
  at: number;
  added?: string;
  removed?: string;
}

/** Beyond this many changed lines, a file is searched as a whole. */
const MOST_CHANGED_LINES = 4000;
const MOST_COMPARISONS = 10_000;
const COMPARED_CHARACTERS = 400;
/** The share of characters that a line keeps if it was edited, and not replaced by another. */
const ALIKE = 0.5;

export function endingOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** The last line gets an ending too, so that any line can follow it. */
export function linesOf(text: string): string[] {
  const ended = text === "" || text.endsWith("\n") ? text : text + endingOf(text);
  return ended.match(/[^\n]*\n/g) ?? [];
}

/** The units of a change, in the order of its files and lines. `renames` maps tools' old names to their new ones. */
export function unitsOf(files: readonly ChangedFile[], renames: ReadonlyMap<string, string>): Unit[] {
  return files
    .flatMap(unitsIn)
    .map((unit) => withNewNames(unit, renames))
    .filter((unit) => isWholeFile(unit) || unit.added !== unit.removed);
}

export function isWholeFile({ added, removed }: Unit): boolean {
  return added === undefined && removed === undefined;
}

function unitsIn(file: ChangedFile): Unit[] {
  const parts =
    file.base !== undefined &&
    diffArrays(linesOf(file.base), linesOf(file.head), { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [{ file, hunk: 0, at: 0 }];
  const hunks = [{ at: 0, removed: [] as string[], added: [] as string[] }];
  let line = 0;
  for (const { added, removed, value } of parts) {
    if (!removed) line += value.length;
    if (added || removed) hunks.at(-1)?.[added ? "added" : "removed"].push(...value);
    else hunks.push({ at: line, removed: [], added: [] });
  }
  return hunks.flatMap(({ at, removed, added }, hunk) =>
    paired(removed, added).map((pair) => ({ file, hunk, at: pair.added === undefined ? at : at++, ...pair })),
  );
}

type Pair = Pick<Unit, "added" | "removed">;

/**
 * Finds the line that replaced each removed one: the most alike first, then by position where the numbers of lines
 * agree. The rest were only removed or only added.
 */
function paired(removed: readonly string[], added: readonly string[]): Pair[] {
  const best = removed.length * added.length <= MOST_COMPARISONS ? mostAlike(removed, added) : undefined;
  if (best) {
    const [old, now] = best;
    return [
      ...paired(removed.slice(0, old), added.slice(0, now)),
      { removed: removed[old], added: added[now] },
      ...paired(removed.slice(old + 1), added.slice(now + 1)),
    ];
  }
  if (removed.length === added.length)
    return added.map((line, at) => ({ removed: removed[at], added: line }));
  return [...removed.map((line) => ({ removed: line })), ...added.map((line) => ({ added: line }))];
}

function mostAlike(removed: readonly string[], added: readonly string[]): [number, number] | undefined {
  let best: { score: number; at?: [number, number] } = { score: ALIKE };
  for (const [old, before] of removed.entries()) {
    for (const [now, after] of added.entries()) {
      const score = likeness(before, after);
      if (score > best.score) best = { score, at: [old, now] };
    }
  }
  return best.at;
}

/** Two values of one setting are alike, however much they differ. */
function likeness(before: string, after: string): number {
  const [a = "", b = ""] = [before, after].map((line) => line.trim().slice(0, COMPARED_CHARACTERS));
  const keyOf = (line: string) => /^[^:=]+[:=]/.exec(line)?.[0];
  const shared = a && b ? 1 - distance(a, b) / Math.max(a.length, b.length) : 0;
  return keyOf(a) && keyOf(a) === keyOf(b) ? ALIKE + shared : shared;
}

/** The tasks call a renamed tool by its new name in every variant, so undoing a line must not undo the rename. */
function withNewNames(unit: Unit, renames: ReadonlyMap<string, string>): Unit {
  const { added, removed } = unit;
  if (renames.size === 0 || added === undefined || removed === undefined) return unit;
  const newName = (word: string) => {
    const renamed = renames.get(word);
    return renamed !== undefined && added.includes(renamed) ? renamed : word;
  };
  return { ...unit, removed: removed.replace(/[\w-]+(\.[\w-]+)*/g, newName).replace(/[\w-]+/g, newName) };
}
