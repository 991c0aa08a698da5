// Checks the rows of a CSV or JSON file, each of which is one trial.
import { groupBy, unique } from "../../core/domain/collections.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { jsonText } from "../../core/domain/json.ts";
import { excerpt } from "../../core/domain/text.ts";
import { storedProblem, trialKey } from "../store/trial-log.ts";
import { chooseOne } from "./choose.ts";
import { EXPECTED_FIELDS, type RawOutcome, readName, readPassed, type Table } from "./fields.ts";
import { optionName, type ReadOptions } from "./options.ts";
import { type FileOutcome, type OutcomeFile, ownFieldsSchema } from "./outcome.ts";

export function tableOutcomes({ rows, read }: Table, file: string, options: ReadOptions): OutcomeFile {
  if (rows.length === 0) {
    const message = `The file holds no outcomes. It needs a row for each trial, with ${EXPECTED_FIELDS}.`;
    throw new UsageError([{ file, message }]);
  }
  const raw = ofOneModel(withoutRerun(rows), file, options);
  // Another harness may have a column called "side" that means something else.
  const sided = raw.every(({ side, own }) => own || /^(base|head)$/i.test(readName(side)));
  refuseSummaryRow(raw, file);
  const outcomes = raw.map((row) => checked(row, file, sided, options));
  refuseRepeats(outcomes, (outcome) => raw[outcomes.indexOf(outcome)]?.line(), file, options);
  const model = options.model && readName(raw[0]?.model);
  return { outcomes, read: { ...read, model }, warnings: [], unfinished: [] };
}

/** Unasked, a column of models counts only if several ran the same trial. Otherwise it may just say who answered. */
function ofOneModel(rows: RawOutcome[], file: string, options: ReadOptions): RawOutcome[] {
  const modelOf = ({ model }: RawOutcome) => readName(model);
  if (!rows.some(modelOf)) {
    if (options.model === undefined) return rows;
    throw new UsageError([
      { file, message: `There is no column of models for ${optionName(options, "model")} to choose from.` },
    ]);
  }
  const trials = groupBy(rows.filter(modelOf), ({ side, task, trial }) =>
    [side, task, trial].map(readName).join("\n"),
  );
  const hasRivals = [...trials.values()].some((alike) => unique(alike.map(modelOf)).length > 1);
  if (!hasRivals && options.model === undefined) return rows;
  return chooseOne(rows, (row) => [modelOf(row)], { option: "model", file, options });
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
  options: ReadOptions,
): void {
  for (const [task, trials] of groupBy(outcomes, (outcome) => outcome.task)) {
    const seen = new Map<string, FileOutcome>();
    for (const outcome of trials) {
      const { side, own, trial } = outcome;
      const key = side === undefined ? trial : `${side} ${own?.wording} ${trial}`;
      const earlier = trial && seen.get(key);
      if (earlier) {
        const message = `Trial ${trial} of task "${excerpt(task, 60)}" is also on line ${lineOf(earlier)}. Remove one, give the trials different numbers, or choose the column that names the task with ${optionName(options, "taskColumn")}.`;
        throw new UsageError([{ file, line: lineOf(outcome), message }]);
      }
      seen.set(key, outcome);
    }
  }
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

function checked(row: RawOutcome, file: string, sided: boolean, options: ReadOptions): FileOutcome {
  const task = readName(row.task);
  const trial = readName(row.trial).replace(/^(\d+)[.,]0+$/, "$1");
  const passed = readPassed(row.passed, options.passScore);
  const problem =
    (!task && "This row names no task. Give every row its task, as text or a number.") ||
    (row.trial !== undefined &&
      !trial &&
      `This row of "${excerpt(task, 60)}" names no trial. Fill it in, or remove the row if it is a total or a note.`) ||
    (row.own && storedProblem(row.own, ownFieldsSchema));
  if (problem) throw new UsageError([{ file, line: row.line(), message: problem }]);
  if (passed === undefined) {
    const message = `${excerpt(jsonText(row.passed), 60)} is neither a pass nor a failure. Write true or false, 1 or 0, or pass or fail; leave it empty for a trial with no score. For graded scores, give the lowest that passes with ${optionName(options, "passScore")}.`;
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
