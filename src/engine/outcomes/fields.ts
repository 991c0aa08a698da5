import { UsageError } from "../../core/domain/errors.ts";
import { isNumeric, ownValue } from "../../core/domain/integers.ts";
import type { OutcomeSource } from "../../core/domain/result.ts";
import { listed } from "../../core/domain/text.ts";
import type { Fields } from "../../core/wire/fields.ts";
import { optionName, type ReadOptions } from "./options.ts";

/** The accepted names of each field, the likeliest first, in the form that `plainName` returns. */
const NAMES = {
  task: ["task", "taskid", "taskname", "caseid", "case", "testid", "test", "sampleid", "id"],
  trial: ["trial", "trialid", "trialindex", "trialnumber", "trialno", "attempt", "epoch", "repeat", "run"],
  passed: ["passed", "pass", "success", "correct", "reward", "outcome", "result", "score", "status"],
  side: ["side"],
  model: ["model", "modelname", "modelid", "provider"],
};
export type Field = keyof typeof NAMES;

/** One row of a file, before its values are checked. `undefined` is a field that it lacks. */
export interface RawOutcome extends Partial<Record<Field, unknown>> {
  /** Only for messages, so it may be slow. */
  line(): number | undefined;
  /** The whole line, where it is one of passgate's own. */
  own?: Record<string, unknown>;
}

/** The rows of a CSV or JSON file, and the columns that they were read from. */
export interface Table {
  rows: RawOutcome[];
  read: OutcomeSource;
}

export const EXPECTED_FIELDS = "task, trial and passed";

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** The position of each field among a file's column names or keys; −1 where it has none. */
export function locateFields(names: readonly string[], options: ReadOptions): Record<Field, number> {
  const plain = names.map(plainName);
  const locate = (field: Field, chosen?: string) => {
    if (chosen === undefined)
      return plain.indexOf(NAMES[field].find((name) => plain.includes(name)) ?? field);
    return names.includes(chosen) ? names.indexOf(chosen) : plain.indexOf(plainName(chosen));
  };
  return {
    task: locate("task", options.taskColumn),
    trial: locate("trial", options.trialColumn),
    passed: locate("passed", options.passedColumn),
    side: locate("side"),
    model: locate("model"),
  };
}

export function columnsRead(names: readonly string[], options: ReadOptions): Omit<OutcomeSource, "format"> {
  const at = locateFields(names, options);
  const nameOf = (field: "task" | "trial" | "passed") =>
    names[at[field]]?.trim() ?? options[`${field}Column`];
  return { task: nameOf("task") ?? "", trial: nameOf("trial"), passed: nameOf("passed") ?? "" };
}

/**
 * A column such as `sample_id` may be the id of a row and not of a task. It is passed over if it never repeats, while
 * a column with a less likely name does repeat, and has each of its trials once.
 */
export function withLikeliestTask(
  names: readonly string[],
  column: (index: number) => unknown[],
  options: ReadOptions,
): ReadOptions {
  const at = locateFields(names, options);
  const plain = names.map(plainName);
  const [first, ...others] = NAMES.task.map((name) => plain.indexOf(name)).filter((index) => index >= 0);
  if (options.taskColumn || at.trial < 0 || first === undefined || plain[first] === "task" || !others.length)
    return options;
  const [trials, sides] = [column(at.trial), column(at.side)];
  const repeats = (index: number, withTrial: boolean) => {
    const keys = column(index).flatMap((cell, row) =>
      readName(cell) ? `${readName(cell)}\n${sides[row]}\n${withTrial && trials[row]}` : [],
    );
    return new Set(keys).size < keys.length;
  };
  if (repeats(first, false)) return options;
  const task = others.find((index) => repeats(index, false) && !repeats(index, true));
  return task === undefined ? options : { ...options, taskColumn: names[task] };
}

/** The value of the field that the user chose, which may be a path such as `vars.order`. */
export function chosenField(
  record: Fields,
  option: "taskColumn" | "trialColumn" | "passedColumn",
  file: string,
  options: ReadOptions,
): unknown {
  const path = options[option];
  if (path === undefined) return undefined;
  const value = ownValue(record, path) ?? path.split(".").reduce<unknown>(ownValue, record);
  if (option === "passedColumn" ? value !== undefined || record[path] === null : readName(value))
    return value ?? null;
  const message = `A row has no value for "${path}", which ${optionName(options, option)} names. Its fields are ${listed(Object.keys(record), 20)}.`;
  throw new UsageError([{ file, message }]);
}

/** With the words that spreadsheets in other languages write for TRUE and FALSE. */
const PASSES =
  "true t yes y pass passed success ok ✓ ✔ ✅ wahr vrai verdadero verdadeiro vero waar sant prawda истина";
const FAILURES = "false f no n fail failed failure ✗ ✘ ❌ falsch faux falso onwaar falskt fałsz ложь";
const UNSCORED = "null none nan na n/a #n/a - unscored";

const WORDS = new Map<string, boolean | null>([
  ...PASSES.split(" ").map((word) => [word, true] as const),
  ...FAILURES.split(" ").map((word) => [word, false] as const),
  ...["", ...UNSCORED.split(" ")].map((word) => [word, null] as const),
]);

/** Returns `null` for an unscored trial, and `undefined` for a value that is not recognised. */
export function readPassed(value: unknown, passScore?: number): boolean | null | undefined {
  if (value === null || typeof value === "boolean") return value;
  if (typeof value !== "string" && !isNumeric(value)) return undefined;
  const text = String(value).trim().toLowerCase();
  const score = Number(text.replace(",", ".").replace(/\s?%$/, "e-2") || Number.NaN);
  if (passScore !== undefined && Number.isFinite(score)) return score >= passScore;
  if (/^(1([.,]0*)?|100([.,]0+)?\s?%)$/.test(text)) return true;
  if (/^0([.,]0*)?(\s?%)?$/.test(text)) return false;
  return WORDS.get(text);
}

/** A task's or trial's name; empty where there is none. */
export function readName(value: unknown): string {
  return typeof value === "string" || isNumeric(value) ? String(value).trim().normalize() : "";
}
