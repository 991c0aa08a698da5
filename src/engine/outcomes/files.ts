import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { groupBy } from "../../core/domain/collections.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { jsonText } from "../../core/domain/json.ts";
import { LIMITS } from "../../core/domain/limits.ts";
import { excerpt } from "../../core/domain/text.ts";
import { summaryOf, type TrialSummary, trialSchema } from "../../core/domain/trial.ts";
import { readText } from "../config/documents.ts";
import { readTrials, storedProblem, TRIALS_FILE, trialKey } from "../store/trial-log.ts";
import { csvOutcomes } from "./csv.ts";
import { EXPECTED_FIELDS, type RawOutcome, readName, readPassed } from "./fields.ts";
import { jsonLinesOutcomes, jsonListOutcomes, recordReader } from "./json.ts";

/** One trial from a file of outcomes. */
export interface FileOutcome {
  task: string;
  /** Its name in the file; empty where the file names no trials. */
  trial: string;
  passed: boolean | null;
  /** Set when the file distinguishes sides. */
  side?: string;
  /** Set when the file is passgate's own log. */
  own?: OwnFields;
}

const ownFieldsSchema = trialSchema
  .pick({
    wording: true,
    round: true,
    outcomes: true,
    failure: true,
    unscored: true,
    ms: true,
    usage: true,
    dollars: true,
    retries: true,
  })
  .partial();
type OwnFields = Partial<Pick<TrialSummary, keyof typeof ownFieldsSchema.shape>>;

/** Reads CSV, JSON Lines or a JSON list, whatever the file is called, or the log in a results folder. */
export async function readOutcomeFile(path: string): Promise<FileOutcome[]> {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, TRIALS_FILE) : path;
  const raw = withoutRerun(await rawOutcomes(file));
  if (raw.length === 0) {
    throw new UsageError([
      {
        file,
        message: `The file holds no outcomes. It needs a row for each trial, with ${EXPECTED_FIELDS}.`,
      },
    ]);
  }
  // Another harness may have a column called "side" that means something else.
  const sided = raw.every(({ side, own }) => own || /^(base|head)$/i.test(readName(side)));
  refuseSummaryRow(raw, file);
  const outcomes = raw.map((row) => checked(row, file, sided));
  refuseRepeats(outcomes, (outcome) => raw[outcomes.indexOf(outcome)]?.line(), file);
  return outcomes;
}

/**
 * In passgate's own log, whatever the file is called, drops an unscored trial that `--resume` ran again on a
 * later line.
 */
function withoutRerun(rows: RawOutcome[]): RawOutcome[] {
  const last = new Map(rows.flatMap((row) => (row.own ? [[trialKey(row.own), row] as const] : [])));
  return rows.filter((row) => !row.own || row.passed !== null || last.get(trialKey(row.own)) === row);
}

function refuseRepeats(
  outcomes: readonly FileOutcome[],
  lineOf: (outcome: FileOutcome) => number | undefined,
  file: string,
): void {
  for (const [task, trials] of groupBy(outcomes, (outcome) => outcome.task)) {
    const seen = new Map<string, FileOutcome>();
    for (const outcome of trials) {
      const { side, own, trial } = outcome;
      const key = side === undefined ? trial : `${side} ${own?.wording} ${trial}`;
      const earlier = trial && seen.get(key);
      if (earlier) {
        const message = `Trial ${trial} of task "${excerpt(task, 60)}" is also on line ${lineOf(earlier)}. Remove one, or give the trials different numbers.`;
        throw new UsageError([{ file, line: lineOf(outcome), message }]);
      }
      seen.set(key, outcome);
    }
  }
}

async function rawOutcomes(file: string): Promise<RawOutcome[]> {
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  if (size > LIMITS.fileBytes && basename(file) === TRIALS_FILE) return longLogOutcomes(file);
  if (/\.(xlsx?|ods|numbers)$/i.test(file)) {
    throw new UsageError([{ file, message: "This is a workbook. Save the sheet as CSV (UTF-8)." }]);
  }
  const text = readText(file);
  if (!text.trim()) return [];
  if (/^\s*\[\s*[{\]]/.test(text)) return jsonListOutcomes(text, file);
  if (/^\s*\{/.test(text) || /\.(jsonl|ndjson)$/i.test(file)) return jsonLinesOutcomes(text, file);
  return csvOutcomes(text, file);
}

/** Streams passgate's own log, whose trajectories can make it too large to hold in memory. */
async function longLogOutcomes(file: string): Promise<RawOutcome[]> {
  const read = recordReader(file);
  const outcomes: RawOutcome[] = [];
  for await (const trial of readTrials(dirname(file))) {
    const line = outcomes.length + 1;
    outcomes.push(read(summaryOf(trial), () => line));
  }
  return outcomes;
}

/** A sheet's row of totals, or of dashes, would otherwise count as one more task. */
function refuseSummaryRow(rows: readonly RawOutcome[], file: string): void {
  for (const row of [rows[0], rows.at(-1)]) {
    const name = readName(row?.task);
    if (!row || !/^((grand )?totals?|sum|average|mean|-+):?$/i.test(name)) continue;
    const names = rows.map(({ task }) => readName(task));
    const othersRepeat = new Set(names).size < names.length;
    if (othersRepeat && names.indexOf(name) === names.lastIndexOf(name)) {
      const message = `The row "${name}" looks like a summary, not a trial. Remove it, or rename it if it is a task.`;
      throw new UsageError([{ file, line: row.line(), message }]);
    }
  }
}

function checked(row: RawOutcome, file: string, sided: boolean): FileOutcome {
  const task = readName(row.task);
  const trial = readName(row.trial).replace(/^(\d+)[.,]0+$/, "$1");
  const passed = readPassed(row.passed);
  const problem =
    (!task && "This row names no task. Give every row its task, as text or a number.") ||
    (row.trial !== undefined &&
      !trial &&
      `This row of "${excerpt(task, 60)}" names no trial. Fill it in, or remove the row if it is a total or a note.`) ||
    (row.own && storedProblem(row.own, ownFieldsSchema));
  if (problem) throw new UsageError([{ file, line: row.line(), message: problem }]);
  if (passed === undefined) {
    const message = `${excerpt(jsonText(row.passed), 60)} is neither a pass nor a failure. Write true or false, 1 or 0, or pass or fail; leave it empty for a trial with no score.`;
    throw new UsageError([{ file, line: row.line(), message }]);
  }
  const side = row.own ? readName(row.side) : readName(row.side).toLowerCase();
  return {
    task,
    trial,
    passed,
    side: sided ? side : undefined,
    own: row.own && ownFieldsSchema.parse(row.own),
  };
}
