// For the APIs that carry results as parts of a user's message.
import { type Fields, listOf } from "./fields.ts";
import type { WireFormat } from "./format.ts";

/** The results of one reply's calls must all open the next message. */
export function withResultsTogether(
  items: readonly Fields[],
  { partsField, resultsIn }: Pick<WireFormat, "partsField" | "resultsIn">,
): Fields[] {
  const merged: Fields[] = [];
  for (const item of items) {
    const last = merged.at(-1);
    if (last && resultsIn(last).length > 0 && resultsIn(item).length > 0) {
      merged[merged.length - 1] = {
        ...item,
        [partsField]: [...listOf(last[partsField]), ...listOf(item[partsField])],
      };
    } else merged.push(item);
  }
  return merged;
}
