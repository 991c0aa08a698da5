// Splits a change into the units that can be undone one by one.
import { groupBy, sum } from "../domain/collections.ts";
import { indentOf, linesOf } from "./lines.ts";
import { type Pair, paired } from "./pairing.ts";

/** Lines that differ by more than white space, as indexes into each side's lines. */
export interface Hunk {
  baseAt: number;
  removed: number;
  at: number;
  added: number;
}

/** A file that differs between the sides, under its path on the head. Its text is empty on a side that lacks it. */
export interface ChangedFile {
  path: string;
  base: string;
  head: string;
  /** Absent if the file cannot be split. */
  hunks?: Hunk[];
  isDeleted?: boolean;
}

/** A line that the change added or replaced, lines that it removed, or a whole file. Lines keep their endings. */
export interface Unit extends Pair {
  file: ChangedFile;
  /** Units share this if no unchanged line lies between them. */
  hunk: number;
  /** The index of the added line among the head's lines, or of the line that follows the removed ones. */
  at: number;
}

/** A line that both sides have, though perhaps with other white space. */
interface CommonLine {
  at: number;
  before: string;
  after: string;
}

/** Beyond this many changed lines, a file is searched as a whole. */
const MOST_CHANGED_LINES = 4000;
/** If more lines than this differ only in white space, the file was reformatted. */
const MOST_RESPACED_LINES = 2;

/**
 * The units of a change. New files come first, so that a fault inside one is named, and not the line that uses the
 * file. `renames` maps tools' old names to their new ones.
 */
export function unitsOf(files: readonly ChangedFile[], renames: ReadonlyMap<string, string>): Unit[] {
  const isNew = ({ base, hunks }: ChangedFile) => !!hunks && base === "";
  const elsewhere = files.map(({ base }) => base).join("\n");
  const wasMoved = ({ file, added = "" }: Unit) =>
    isNew(file) && /\w \w+ \w/.test(added) && elsewhere.includes(added.trim());
  return files
    .toSorted((a, b) => Number(isNew(b)) - Number(isNew(a)))
    .flatMap(unitsIn)
    .map((unit) => withNewNames(unit, renames))
    .filter((unit) => isWholeFile(unit) || (unit.added !== unit.removed && !wasMoved(unit)));
}

export function isWholeFile({ added, removed }: Unit): boolean {
  return added === undefined && removed === undefined;
}

function unitsIn(file: ChangedFile): Unit[] {
  const { hunks } = file;
  if (!hunks || sum(hunks, ({ added, removed }) => added + removed) > MOST_CHANGED_LINES)
    return [{ file, hunk: 0, at: 0 }];
  const [base, head] = [linesOf(file.base), linesOf(file.head)];
  const common = commonLines(base, head, hunks);
  const respaced = common.filter(({ before, after }) => before !== after);
  // Undoing part of a reformatting breaks most code, so it stays, and restored lines are fitted to it.
  const keepsSpacing = hunks.length > 0 && respaced.length > MOST_RESPACED_LINES;
  const spacing = respaced.map(({ at, before, after }) => ({
    file,
    hunk: -1,
    at,
    removed: before,
    added: after,
  }));
  const byDepth = groupBy(
    common.filter(({ before }) => before.trim()),
    ({ before }) => indentOf(before),
  );
  const changed = hunks.flatMap(({ baseAt, removed, at, added }, hunk) => {
    const earlier = base.slice(baseAt, baseAt + removed);
    const restored = keepsSpacing ? earlier.map((line) => spacedLikeHead(line, at, byDepth)) : earlier;
    let next = at;
    return paired(restored, head.slice(at, at + added)).map((pair) => ({
      file,
      hunk,
      at: pair.added === undefined ? next : next++,
      ...pair,
    }));
  });
  return [...changed, ...(keepsSpacing ? [] : spacing)].sort((a, b) => a.at - b.at);
}

function commonLines(base: string[], head: string[], hunks: readonly Hunk[]): CommonLine[] {
  const lines: CommonLine[] = [];
  let [inBase, inHead] = [0, 0];
  for (const { at, added, removed } of [...hunks, { at: head.length, added: 0, removed: 0 }]) {
    for (; inHead < at; inHead++)
      lines.push({ at: inHead, before: base[inBase++] ?? "", after: head[inHead] ?? "" });
    inBase += removed;
    inHead += added;
  }
  return lines;
}

/** A line of the base, with the indentation and the ending that the head gives the nearest line of the same depth. */
function spacedLikeHead(line: string, at: number, byDepth: Map<string, CommonLine[]>): string {
  const alike = byDepth.get(indentOf(line)) ?? [];
  const nearest = alike.findLast((other) => other.at < at) ?? alike[0];
  if (!nearest) return line;
  const text = line.slice(indentOf(line).length).replace(/\r?\n$/, "");
  return `${text && indentOf(nearest.after)}${text}${nearest.after.endsWith("\r\n") ? "\r\n" : "\n"}`;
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
