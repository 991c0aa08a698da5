import { CsvError, parse } from "csv-parse/sync";
import { UsageError } from "../../core/domain/errors.ts";
import { excerpt } from "../../core/domain/text.ts";
import {
  columnsRead,
  EXPECTED_FIELDS,
  locateFields,
  plainName,
  type RawOutcome,
  type Table,
  withLikeliestTask,
} from "./fields.ts";
import { optionName, type ReadOptions } from "./options.ts";
import { USE_PROMPTFOO_JSON } from "./promptfoo.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_TITLE_LINES = 100;

export function csvTable(text: string, file: string, given: ReadOptions): Table {
  const { delimiter, line: headerLine, offset } = findHeader(text, file, given);
  const body = text.slice(offset);
  const dialect = {
    delimiter,
    record_delimiter: "\n",
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== "\t",
  };
  let records: string[][];
  try {
    records = parse(body, dialect);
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
  const options = withLikeliestTask(header, (index) => records.slice(1).map((cells) => cells[index]), given);
  const at = locateFields(header, options);
  if (options.trialColumn && at.trial < 0)
    throw new UsageError([
      { file, line: headerLine, message: lacksColumn(header.join(delimiter), "trial", options) },
    ]);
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
    outcomes.push({
      task,
      trial,
      passed,
      side: cells[at.side],
      model: cells[at.model],
      line: lineOf.bind(null, index),
    });
  }
  return { rows: outcomes, read: { format: "csv", ...columnsRead(header, options) } };
}

/** Finds the first line that names the columns. Any lines above it are treated as a title. */
function findHeader(
  text: string,
  file: string,
  options: ReadOptions,
): { delimiter: string; line: number; offset: number } {
  const lines = text.split("\n", MOST_TITLE_LINES);
  let offset = 0;
  for (const [index, line] of lines.entries()) {
    const delimiter = DELIMITERS.find((each) => {
      const { task, passed } = locateFields(line.split(each), options);
      return task >= 0 && passed >= 0;
    });
    if (delimiter) return { delimiter, line: index + 1, offset };
    offset += line.length + 1;
  }
  throw new UsageError([{ file, message: whyNoHeader(lines, file, options) }]);
}

function whyNoHeader(lines: readonly string[], file: string, options: ReadOptions): string {
  const first = excerpt(lines.find((line) => line.trim()) ?? "", 80);
  if (/\.json$/i.test(file) && !options.format)
    return `This is not JSON: it starts with "${first}". Remove any text around the JSON.`;
  // promptfoo's CSV, YAML, HTML and XML. Its CSV has a column for each provider, and no mark for a cached reply.
  if (/(^|,)"?\[.+\] |^evalId:|^<(!doctype|\?xml|promptfoo)/i.test(lines[0] ?? ""))
    return `This is not a table with a row for each trial. ${USE_PROMPTFOO_JSON}`;
  for (const line of lines) {
    const { task, passed } = locateFields(line.split(/[,;\t|]/), options);
    if (task >= 0 || passed >= 0) return lacksColumn(line, task < 0 ? "task" : "passed", options);
  }
  if (options.taskColumn) return lacksColumn(lines[0] ?? "", "task", options);
  return `No header names the columns; the file starts with "${first}". Add a first row: task,trial,passed.`;
}

function lacksColumn(header: string, field: "task" | "trial" | "passed", options: ReadOptions): string {
  const option = `${field}Column` as const;
  return `The header "${excerpt(header, 200)}" has no column named ${options[option] ?? field}. Name the columns ${EXPECTED_FIELDS}, or choose one with ${optionName(options, option)}.`;
}
