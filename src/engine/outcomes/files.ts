import { createReadStream, existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { globSync } from "tinyglobby";
import { UsageError } from "../../core/domain/errors.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import { summaryOf } from "../../core/domain/trial.ts";
import { listOf } from "../../core/wire/fields.ts";
import { readTrials, TRIALS_FILE } from "../store/trial-log.ts";
import { csvTable } from "./csv.ts";
import { inspectLogIn, inspectOutcomes, readInspectArchive, readInspectLogs } from "./inspect.ts";
import { jsonRecords, jsonTable, type Located } from "./json.ts";
import { optionName, type ReadOptions } from "./options.ts";
import type { OutcomeFile } from "./outcome.ts";
import { isPromptfooRow, promptfooOutcomes, promptfooResultsIn } from "./promptfoo.ts";
import { tableOutcomes } from "./table.ts";
import { outcomeText, parsePythonJson } from "./text.ts";

/** Reads a file or a folder of outcomes. Unless the user names the format, the content decides it. */
export async function readOutcomeFile(path: string, options: ReadOptions = {}): Promise<OutcomeFile> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return readFolder(path, options);
  if (stats && stats.size > LIMITS.fileBytes && basename(path) === TRIALS_FILE)
    return readLongLog(path, options);
  if (/\.(xlsx?|ods|numbers)$/i.test(path))
    throw new UsageError([{ file: path, message: "This is a workbook. Save the sheet as CSV (UTF-8)." }]);
  if (stats && (await isZip(path))) return inspectOutcomes([await readInspectArchive(path)], path, options);
  return readTextFile(path, options);
}

async function isZip(file: string): Promise<boolean> {
  return statSync(file).isFile() && String(await buffer(createReadStream(file, { end: 3 }))) === "PK\x03\x04";
}

function readTextFile(file: string, options: ReadOptions): OutcomeFile {
  const { format } = options;
  const text = outcomeText(file);
  const isJson = /^\s*(\{|\[\s*[{\]])/.test(text) || /\.(jsonl|ndjson)$/i.test(file);
  if (!text.trim()) return tableOutcomes(jsonTable([], file, options), file, options);
  if (format === "csv" || (!format && !isJson))
    return tableOutcomes(csvTable(text, file, options), file, options);

  const document = parsePythonJson(text);
  const log = (format ?? "inspect") === "inspect" && inspectLogIn(document, file);
  if (log) return inspectOutcomes([log], file, options);
  const results = (format ?? "promptfoo") === "promptfoo" && promptfooResultsIn(document);
  if (results) return promptfooOutcomes(results, file, options);

  const records = format === "inspect" || (format && !isJson) ? [] : jsonRecords(text, document, file);
  const rows = listOf(records.map(({ value }) => value));
  if (format !== "json" && isPromptfooRow(rows[0]))
    return promptfooOutcomes({ rows, columns: [] }, file, options);
  if (format && (format !== "json" || !isJson)) {
    const message = `This file is not in the format "${format}". Leave out ${optionName(options, "format")} to have its format detected.`;
    throw new UsageError([{ file, message }]);
  }
  return tableOutcomes(jsonTable(records, file, options), file, options);
}

/** A folder holds passgate's own results, or Inspect's logs at any depth. */
async function readFolder(folder: string, options: ReadOptions): Promise<OutcomeFile> {
  const ownLog = join(folder, TRIALS_FILE);
  if (options.format !== "inspect" && existsSync(ownLog)) return readOutcomeFile(ownLog, options);
  const files = globSync("**/*.{eval,json}", { cwd: folder, ignore: "**/node_modules" }).sort();
  const logs = await readInspectLogs(files.map((file) => join(folder, file)));
  if (logs.length > 0) return inspectOutcomes(logs, folder, options);
  const message = `This folder holds neither Inspect logs nor passgate's ${TRIALS_FILE}. Name the file of outcomes itself.`;
  throw new UsageError([{ file: folder, message }]);
}

/** Streams passgate's own log, whose trajectories can make it too large to hold in memory. */
async function readLongLog(file: string, options: ReadOptions): Promise<OutcomeFile> {
  const records: Located[] = [];
  for await (const trial of readTrials(dirname(file))) {
    const line = records.length + 1;
    records.push({ value: summaryOf(trial), line: () => line });
  }
  return tableOutcomes(jsonTable(records, file, options), file, options);
}
