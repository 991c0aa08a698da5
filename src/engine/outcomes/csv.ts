import { CsvError, parse } from "csv-parse/sync";
import { UsageError } from "../../core/domain/errors.ts";
import { excerpt } from "../../core/domain/text.ts";
import { EXPECTED_FIELDS, locateFields, plainName, type RawOutcome } from "./fields.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_TITLE_LINES = 100;

export function csvOutcomes(text: string, file: string): RawOutcome[] {
  const { delimiter, line: headerLine, offset } = findHeader(text, file);
  const body = text.slice(offset);
  const options = {
    delimiter,
    record_delimiter: "\n",
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== "\t",
  };
  let records: string[][];
  try {
    records = parse(body, options);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === "CSV_QUOTE_NOT_CLOSED" ? "a quote is opened and never closed" : error.message;
    throw new UsageError([{ file, message: `This is not valid CSV: ${cause}.` }]);
  }
  // A quoted cell can hold line breaks, so a record's line is counted from those before it.
  const lineOf = (index: number) =>
    headerLine + index + records.slice(0, index).join("").split("\n").length - 1;

  const header = records[0] ?? [];
  const at = locateFields(header);
  const plain = header.map(plainName);
  const twice = [at.task, at.trial, at.passed].find(
    (index) => index >= 0 && plain.lastIndexOf(plain[index] ?? "") > index,
  );
  if (twice !== undefined) {
    const message = `Two columns are named "${header[twice]}". Rename or remove the one that is not meant.`;
    throw new UsageError([{ file, line: headerLine, message }]);
  }
  const width = plain.findLastIndex(Boolean) + 1;

  const outcomes: RawOutcome[] = [];
  for (const [index, cells] of records.entries()) {
    const [task = "", passed = ""] = [cells[at.task], cells[at.passed]];
    const trial = at.trial < 0 ? undefined : (cells[at.trial] ?? "");
    const isHeader = passed === header[at.passed] && task.trim() === header[at.task]?.trim();
    const isEmpty = !task.trim() && !passed.trim() && !trial?.trim();
    const isComment = cells[0]?.startsWith("#") && !cells.slice(1).some(Boolean);
    if (isHeader || isEmpty || isComment) continue;
    if (cells.length > header.length && cells.slice(width).some((cell) => cell.trim())) {
      const message = `This row has ${cells.length} cells and the header ${header.length}. Put quotes around a value that holds "${delimiter}".`;
      throw new UsageError([{ file, line: lineOf(index), message }]);
    }
    outcomes.push({ task, trial, passed, side: cells[at.side], line: lineOf.bind(null, index) });
  }
  return outcomes;
}

/** Finds the first line that names the columns. Any lines above it are treated as a title. */
function findHeader(text: string, file: string): { delimiter: string; line: number; offset: number } {
  const lines = text.split("\n", MOST_TITLE_LINES);
  let offset = 0;
  for (const [index, line] of lines.entries()) {
    const delimiter = DELIMITERS.find((each) => {
      const { task, passed } = locateFields(line.split(each));
      return task >= 0 && passed >= 0;
    });
    if (delimiter) return { delimiter, line: index + 1, offset };
    offset += line.length + 1;
  }
  throw new UsageError([{ file, message: whyNoHeader(lines) }]);
}

function whyNoHeader(lines: readonly string[]): string {
  for (const line of lines) {
    const { task, passed } = locateFields(line.split(/[,;\t|]/));
    if (task < 0 && passed < 0) continue;
    const lacking = task < 0 ? "task" : "passed";
    return `The header "${excerpt(line, 80)}" has no column named ${lacking}. Name the columns ${EXPECTED_FIELDS}.`;
  }
  const first = excerpt(lines.find((line) => line.trim()) ?? "", 80);
  return `No header names the columns; the file starts with "${first}". Add a first row: task,trial,passed.`;
}
