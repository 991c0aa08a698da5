// Works out which of a hunk's added lines replaced which removed ones.
import { distance } from "fastest-levenshtein";
import { indentOf } from "./lines.ts";

export interface Pair {
  added?: string;
  removed?: string;
}

const MOST_COMPARISONS = 10_000;
const COMPARED_CHARACTERS = 400;
/** The share of characters that a line keeps if it was edited, and not replaced by another. */
const ALIKE = 0.5;
/** A line that opens or closes a bracket or a long string. */
const STRUCTURE = /[{[(]\s*$|^\s*[}\])]|"""|'''|^[^`]*`[^`]*$/;

/** The most alike lines are paired first, and the rest by position if their numbers agree. */
export function paired(removed: readonly string[], added: readonly string[]): Pair[] {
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
  // Each removal goes about as far down among the added lines as it was among the removed ones.
  const parts = restorable(removed);
  const removals = parts.map((part, index) => ({
    pair: { removed: part },
    place: Math.round((index * added.length) / parts.length),
  }));
  const additions = added.map((line, place) => ({ pair: { added: line }, place }));
  return [...removals, ...additions].sort((a, b) => a.place - b.place).map(({ pair }) => pair);
}

/** Removed prose is restored line by line. Anything with a structure is restored whole, since part of it may well load. */
function restorable(lines: readonly string[]): readonly string[] {
  const depths = new Set(lines.filter((line) => line.trim()).map(indentOf));
  return depths.size > 1 || lines.some((line) => STRUCTURE.test(line)) ? [lines.join("")] : lines;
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
