// Turns the fix for a cause into replacements of lines, as a code review offers them.
import { diffArrays } from "diff";
import type { Edit } from "../domain/blame.ts";
import { bareLinesOf } from "./lines.ts";

export interface Suggestion {
  /** The lines to replace, counted from 1. */
  start: number;
  end: number;
  replacement: string[];
}

/**
 * `measured` is the file that the edit's line numbers refer to. `reviewed` is the same file in the commit under review,
 * which lacks what the base branch has changed since. `undefined` if the lines are not in it as they were measured.
 */
export function suggestionFor(edit: Edit, measured: string, reviewed: string): Suggestion | undefined {
  const lines = bareLinesOf(measured);
  // A deletion has no line of its own, so it is put back by replacing a neighbour.
  const [start, end] = [Math.max(1, edit.start), Math.max(1, edit.end)];
  const neighbour = edit.added.length > 0 ? [] : lines.slice(start - 1, start);
  const replacement = edit.start === 0 ? [...edit.removed, ...neighbour] : [...neighbour, ...edit.removed];

  let [inMeasured, inReviewed] = [0, 0];
  for (const { added, removed, count } of diffArrays(lines, bareLinesOf(reviewed))) {
    const shift = inReviewed - inMeasured;
    if (!added && !removed && start > inMeasured && end <= inMeasured + count)
      return { start: start + shift, end: end + shift, replacement };
    if (!added) inMeasured += count;
    if (!removed) inReviewed += count;
  }
  return undefined;
}
