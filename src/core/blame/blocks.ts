// Groups added lines by their indentation, so that a function or a JSON object is undone whole before its lines are.
import { indentOf } from "./lines.ts";
import type { Unit } from "./units.ts";

/** A unit by itself, or an added line with those that are indented under it and the one that closes them. */
export type Block = readonly Unit[];

const CLOSER = /^\s*(?:[}\])]|(?:else|elif|except|finally)\b)/;

export function blocksOf(units: readonly Unit[]): Block[] {
  const blocks: Unit[][] = [];
  for (const unit of units) {
    const open = blocks.at(-1);
    if (open && continues(open, unit)) open.push(unit);
    else blocks.push([unit]);
  }
  return blocks;
}

function continues(block: Block, { file, hunk, added, removed }: Unit): boolean {
  const [first] = block;
  if (first?.file !== file || first.hunk !== hunk || first.removed !== undefined || removed !== undefined)
    return false;
  if (!first.added?.trim() || added === undefined) return false;
  if (!added.trim()) return block.length > 1;
  const depth = indentOf(added).length - indentOf(first.added).length;
  return depth > 0 || (depth === 0 && block.length > 1 && CLOSER.test(added));
}

/** The blocks under a block's first line. */
export function insideOf([first, ...rest]: Block): Block[] {
  const depth = indentOf(first?.added ?? "").length;
  return blocksOf(rest.filter(({ added = "" }) => indentOf(added).length > depth));
}
