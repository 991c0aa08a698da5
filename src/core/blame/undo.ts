// What undoing some units does to the head's files.
import type { Edit, LineRange } from "../domain/blame.ts";
import { groupBy } from "../domain/collections.ts";
import { bareLinesOf, endingOf, linesOf } from "./lines.ts";
import { type ChangedFile, isWholeFile, type Unit } from "./units.ts";

/** Neighbouring units of one file, joined. */
interface Splice {
  at: number;
  added: string[];
  removed: string[];
}

function splicesOf(units: readonly Unit[]): Splice[] {
  const splices: Splice[] = [];
  for (const { at, added, removed } of inPlace(units)) {
    let splice = splices.at(-1);
    if (!splice || splice.at + splice.added.length !== at) {
      splice = { at, added: [], removed: [] };
      splices.push(splice);
    }
    if (added !== undefined) splice.added.push(added);
    if (removed !== undefined) splice.removed.push(removed);
  }
  return splices;
}

/** A removed line goes back in place of the next added line of its hunk that is undone, if that replaced no other. */
function inPlace(units: readonly Unit[]): Unit[] {
  return units.map((unit, index) => {
    const next = unit.added === undefined && units.slice(index).find(({ added }) => added !== undefined);
    const takesItsPlace = next && next.hunk === unit.hunk && next.removed === undefined;
    return takesItsPlace ? { ...unit, at: next.at } : unit;
  });
}

/** The text of a file with these units of it undone. They are in the change's order. */
export function textWithout(file: ChangedFile, units: readonly Unit[]): string {
  const lines = linesOf(file.head);
  for (const { at, added, removed } of splicesOf(units).reverse()) lines.splice(at, added.length, ...removed);
  const text = lines.join("");
  const isOpenEnded = file.head !== "" && !file.head.endsWith("\n");
  return isOpenEnded && text.endsWith(endingOf(text)) ? text.slice(0, -endingOf(text).length) : text;
}

export function editsOf(units: readonly Unit[]): Edit[] {
  return [...groupBy(units, ({ file }) => file)].flatMap(([{ path, head, isDeleted }, own]): Edit[] => {
    if (own.some(isWholeFile)) {
      const [start, end] = isDeleted ? [0, 0] : [1, Math.max(1, linesOf(head).length)];
      return [{ path, start, end, added: [], removed: [], wholeFile: true }];
    }
    return splicesOf(own).map(({ at, added, removed }) => ({
      path,
      start: added.length > 0 ? at + 1 : at,
      end: at + added.length,
      added: bareLinesOf(added.join("")),
      removed: bareLinesOf(removed.join("")),
    }));
  });
}

export function rangesOf(units: readonly Unit[]): LineRange[] {
  return editsOf(units).map(({ path, start, end }) => ({ path, start, end }));
}
