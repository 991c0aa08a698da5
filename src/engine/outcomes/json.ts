import { UsageError } from "../../core/domain/errors.ts";
import { isRecord } from "../../core/domain/json.ts";
import { excerpt, listed } from "../../core/domain/text.ts";
import { fieldsOf } from "../../core/wire/fields.ts";
import { parseDocuments } from "../config/documents.ts";
import {
  chosenField,
  columnsRead,
  EXPECTED_FIELDS,
  locateFields,
  type RawOutcome,
  type Table,
  withLikeliestTask,
} from "./fields.ts";
import { optionName, type ReadOptions } from "./options.ts";
import { parsePythonJson } from "./text.ts";

/** An item of a JSON list, or a line of JSON Lines. */
export interface Located {
  value: unknown;
  line: RawOutcome["line"];
}

/** `document` is the whole text as one JSON value, if it is one. */
export function jsonRecords(text: string, document: unknown, file: string): Located[] {
  if (/^\s*\[/.test(text)) return listItems(text, document, file);
  if (document !== undefined) return [{ value: document, line: () => 1 }];
  if (/^\s*\{\s*\n/.test(text) || (/\.json$/i.test(file) && !text.trim().includes("\n"))) {
    const message =
      "This starts as a JSON object, but is not valid JSON. If the run that wrote it was cut short, run it again.";
    throw new UsageError([{ file, message }]);
  }
  return lines(text, file);
}

function listItems(text: string, document: unknown, file: string): Located[] {
  // The parser that tracks line numbers is slow, so it is used only for messages and for files that JSON.parse rejects.
  const located = () => (/\.json$/i.test(file) ? parseDocuments(text, file)[0] : undefined);
  const items = document ?? located()?.value;
  if (!Array.isArray(items))
    throw new UsageError([{ file, message: "This starts as a JSON list, but is not valid JSON." }]);
  return items.map((value, index) => ({ value, line: () => located()?.lineOf([index]) }));
}

function lines(text: string, file: string): Located[] {
  const all = text.split("\n");
  const records: Located[] = [];
  for (const [index, line] of all.entries()) {
    const trimmed = line.trim();
    if (!trimmed) continue;
    const value = parsePythonJson(trimmed);
    if (value !== undefined) records.push({ value, line: () => index + 1 });
    // A run that was killed may have left half of its last line.
    else if (index < all.length - 1 || !isOwn(records[0]?.value)) {
      const message = `This line is not JSON: ${excerpt(trimmed, 60)}. Write one whole object on each line.`;
      throw new UsageError([{ file, line: index + 1, message }]);
    }
  }
  return records;
}

function isOwn(value: unknown): boolean {
  return isRecord(value) && value.version === 1 && isRecord(value.outcomes);
}

export function jsonTable(records: readonly Located[], file: string, given: ReadOptions): Table {
  const names = Object.keys(fieldsOf(records[0]?.value));
  const column = (index: number) => records.map(({ value }) => fieldsOf(value)[names[index] ?? ""]);
  const options = withLikeliestTask(names, column, given);
  // Objects of one file mostly share their keys, so the fields are located again only when those change.
  let known = names;
  let at = locateFields(names, options);
  const rows = records.map(({ value, line }): RawOutcome => {
    const record = fieldsOf(value);
    const keys = Object.keys(record);
    if (keys.length !== known.length || keys.some((key, index) => key !== known[index])) {
      known = keys;
      at = locateFields(keys, options);
    }
    if (
      !isRecord(value) ||
      (at.task < 0 && !options.taskColumn) ||
      (at.passed < 0 && !options.passedColumn)
    ) {
      const lacking = optionName(options, at.task < 0 && !options.taskColumn ? "taskColumn" : "passedColumn");
      const found =
        keys.length > 0
          ? `has the keys ${listed(keys, 8)}. To read another key, use ${lacking}`
          : "is not such an object";
      const message = `Each outcome is an object with ${EXPECTED_FIELDS}; this one ${found}.`;
      throw new UsageError([{ file, line: line(), message }]);
    }
    const values = Object.values(value);
    const field = (name: "task" | "trial" | "passed") =>
      at[name] < 0 ? chosenField(value, `${name}Column`, file, options) : values[at[name]];
    return {
      task: field("task"),
      trial: field("trial"),
      passed: field("passed"),
      side: values[at.side],
      model: values[at.model],
      line,
      own: isOwn(value) ? value : undefined,
    };
  });
  return { rows, read: { format: rows[0]?.own ? "passgate" : "json", ...columnsRead(names, options) } };
}
