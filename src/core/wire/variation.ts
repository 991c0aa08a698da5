import { type Fields, listOf, stringOf } from "./fields.ts";
import type { WireFormat } from "./format.ts";

const WHITE_SPACE = [" ", "\n", "\t"];

/** A short run of white space, and a different one for each pair of a task. */
export function variationFor(pair: number): string {
  let variation = "";
  for (let rest = pair + 1; rest > 0; rest = Math.floor((rest - 1) / WHITE_SPACE.length)) {
    variation += WHITE_SPACE[(rest - 1) % WHITE_SPACE.length];
  }
  return variation;
}

/** A conversation's items, with the last text of each user message rewritten. */
export function withUserTexts(
  { partsField }: WireFormat,
  items: readonly Fields[],
  rewrite: (text: string) => string,
): Fields[] {
  return items.map((item) => {
    if (item.role !== "user") return item;
    if (typeof item.content === "string") return { ...item, content: rewrite(item.content) };
    const parts = listOf(item[partsField]);
    const last = parts.findLast((part) => typeof part.text === "string");
    if (!last) return item;
    const content = parts.map((part) =>
      part === last ? { ...part, text: rewrite(stringOf(part.text)) } : part,
    );
    return { ...item, [partsField]: content };
  });
}
