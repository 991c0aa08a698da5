import { isRecord, nestsDeeperThan, parseJson } from "../domain/json.ts";
import { LIMITS } from "../domain/limits.ts";
import type { Entry, Origin, Skip } from "./conversation.ts";

/** OTLP takes four levels for each level of a structured value. */
const DEEPEST = 4 * LIMITS.nesting;

/**
 * The JSON values of a file, whatever it is named: one value, a list, one value on each line, or indented values
 * one after another. A message never quotes a line, because it may hold personal data.
 */
export function entriesIn(text: string, file: string): { entries: Entry[]; skipped: Skip[] } {
  const entries: Entry[] = [];
  const skipped: Skip[] = [];
  const add = (origin: Origin, value: unknown) => {
    if (value === undefined)
      skipped.push({ origin, reason: "It is not valid JSON. Write one whole value on each line." });
    else if (nestsDeeperThan(value, DEEPEST)) skipped.push({ origin, reason: "Its values nest too deeply." });
    else for (const item of itemsOf(value)) entries.push({ origin, value: item });
  };

  const whole = parseJson(text);
  if (whole !== undefined) add({ file, line: text.trim().includes("\n") ? undefined : 1 }, whole);
  else {
    const lines = text.split("\n");
    for (let index = 0; index < lines.length; index++) {
      const origin = { file, line: index + 1 };
      const end = endOfValue(lines, index);
      const chunk = lines
        .slice(index, end + 1)
        .join("\n")
        .trim();
      if (!/^($|#|\/\/)/.test(chunk)) add(origin, parseJson(chunk.replace(/,$/, "")));
      index = end;
    }
  }
  if (entries.length + skipped.length === 0) skipped.push({ origin: { file }, reason: "The file is empty." });
  return { entries, skipped };
}

/** The last line of the value that starts at this one. An indented value opens and closes at the margin. */
function endOfValue(lines: string[], start: number): number {
  if (!/^[{[]\s*$/.test(lines[start] ?? "")) return start;
  let end = start + 1;
  while (end < lines.length && /^(\s|$)/.test(lines[end] ?? "")) end++;
  return /^[}\]]/.test(lines[end] ?? "") ? end : end - 1;
}

/** A bare list of messages is one conversation, and any other list holds several entries. */
function itemsOf(value: unknown): unknown[] {
  if (!Array.isArray(value)) return [value];
  return value.some((item) => isRecord(item) && "role" in item) ? [{ messages: value }] : value;
}
