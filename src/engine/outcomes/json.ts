import { UsageError } from "../../core/domain/errors.ts";
import { isRecord, parseJson } from "../../core/domain/json.ts";
import { excerpt, listed } from "../../core/domain/text.ts";
import { parseDocuments } from "../config/documents.ts";
import { EXPECTED_FIELDS, locateFields, type RawOutcome } from "./fields.ts";

export function jsonListOutcomes(text: string, file: string): RawOutcome[] {
  // The parser that tracks line numbers is slow, so it is used only for messages and for files that JSON.parse rejects.
  const located = () => (/\.json$/i.test(file) ? parseDocuments(text, file)[0] : undefined);
  const items = parseJson(text) ?? located()?.value;
  if (!Array.isArray(items))
    throw new UsageError([{ file, message: "This starts as a JSON list, but is not valid JSON." }]);
  const read = recordReader(file);
  return items.map((item, index) => read(item, () => located()?.lineOf([index])));
}

export function jsonLinesOutcomes(text: string, file: string): RawOutcome[] {
  const lines = text.split("\n");
  const read = recordReader(file);
  const outcomes: RawOutcome[] = [];
  for (const [index, line] of lines.entries()) {
    const trimmed = line.trim();
    if (!trimmed) continue;
    const value = parseJson(trimmed);
    if (value !== undefined) outcomes.push(read(value, () => index + 1));
    // A run that was killed may have left half of its last line.
    else if (index < lines.length - 1 || !outcomes[0]?.own) {
      const message = `This line is not JSON: ${excerpt(trimmed, 60)}. Write one whole object on each line.`;
      throw new UsageError([{ file, line: index + 1, message }]);
    }
  }
  return outcomes;
}

/** Objects of one file mostly share their keys, so the fields are located again only when those change. */
export function recordReader(file: string): (value: unknown, line: RawOutcome["line"]) => RawOutcome {
  let known: string[] = [];
  let at = locateFields(known);
  return (value, line) => {
    const keys = isRecord(value) ? Object.keys(value) : [];
    if (keys.length !== known.length || keys.some((key, index) => key !== known[index])) {
      known = keys;
      at = locateFields(keys);
    }
    if (!isRecord(value) || at.task < 0 || at.passed < 0) {
      const found = keys.length > 0 ? `has the keys ${listed(keys, 8)}` : "is not such an object";
      const message = `Each outcome is an object with ${EXPECTED_FIELDS}; this one ${found}.`;
      throw new UsageError([{ file, line: line(), message }]);
    }
    const values = Object.values(value);
    const own = value.version === 1 && isRecord(value.outcomes) ? value : undefined;
    return {
      task: values[at.task],
      trial: values[at.trial],
      passed: values[at.passed],
      side: values[at.side],
      line,
      own,
    };
  };
}
