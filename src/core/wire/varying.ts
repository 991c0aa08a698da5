import { diffArrays } from "diff";
import { unique } from "../domain/collections.ts";
import { isRecord, mapLeaves, sameJson } from "../domain/json.ts";

const MASK = "[varies]";
const MOST_EDITS = 400;
/** Ids and times of day, which differ from run to run even where one side shows a single value. */
const FLEETING =
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.:+Z-]*(?<!\.)/gi;

/** What two samples of a value have in common, with a mask where they differ. Fold it over all samples. */
export function sharedBy(known: unknown, sample: unknown): unknown {
  if (typeof known === "string" && typeof sample === "string") return sharedText(known, sample);
  if (isRecord(known) && isRecord(sample)) {
    const keys = unique([...Object.keys(known), ...Object.keys(sample)]);
    return Object.fromEntries(keys.map((key) => [key, sharedBy(known[key], sample[key])]));
  }
  return sameJson(known, sample) ? known : MASK;
}

export function sharedText(known: string, sample: string): string {
  if (known === sample) return known;
  const [a, b] = [wordsOf(known), wordsOf(sample)];
  let head = 0;
  while (head < a.length && a[head] === b[head]) head++;
  let tail = 0;
  while (tail < Math.min(a.length, b.length) - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const middle = (words: string[]) => words.slice(head, words.length - tail);
  const changes = diffArrays(middle(a), middle(b), { maxEditLength: MOST_EDITS });
  const parts = changes ?? [{ added: true, removed: true, value: [...middle(b), ...middle(a)] }];
  const shared = parts.map(({ added, removed, value }) => {
    const text = value.join("");
    return added || removed ? MASK + text.slice(text.trimEnd().length) : text;
  });
  const text = [...a.slice(0, head), ...shared, ...a.slice(a.length - tail)].join("");
  return text.replace(/\[varies\](?:\s*\[varies\])+/g, MASK);
}

/** A JSON value with its fleeting text masked. */
export function withoutFleeting<T>(value: T): T {
  return mapLeaves(value, (item) => (typeof item === "string" ? item.replace(FLEETING, MASK) : item));
}

/** Each with the space that follows it. */
function wordsOf(text: string): string[] {
  return text.match(/\S+\s*|\s+/g) ?? [];
}
