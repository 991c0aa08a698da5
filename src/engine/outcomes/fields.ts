import { isNumeric } from "../../core/domain/integers.ts";

/** The accepted names of each field, the likeliest first, in the form that `plainName` returns. */
const NAMES = {
  task: ["task", "taskid", "taskname", "caseid", "case", "testid", "test", "sampleid", "id"],
  trial: ["trial", "trialid", "trialindex", "trialnumber", "trialno", "attempt", "epoch", "repeat", "run"],
  passed: ["passed", "pass", "success", "correct", "reward", "outcome", "result", "score", "status"],
  side: ["side"],
};
export type Field = keyof typeof NAMES;

/** One row of a file, before its values are checked. `undefined` is a field that it lacks. */
export interface RawOutcome extends Partial<Record<Field, unknown>> {
  /** Only for messages, so it may be slow. */
  line(): number | undefined;
  /** The whole line, where it is one of passgate's own. */
  own?: Record<string, unknown>;
}

export const EXPECTED_FIELDS = "task, trial and passed";

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** The position of each field among a file's column names or keys; −1 where it has none. */
export function locateFields(names: readonly string[]): Record<Field, number> {
  const plain = names.map(plainName);
  const locate = (field: Field) => plain.indexOf(NAMES[field].find((name) => plain.includes(name)) ?? field);
  return { task: locate("task"), trial: locate("trial"), passed: locate("passed"), side: locate("side") };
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
export function readPassed(value: unknown): boolean | null | undefined {
  if (value === null || typeof value === "boolean") return value;
  if (typeof value !== "string" && !isNumeric(value)) return undefined;
  const text = String(value).trim().toLowerCase();
  if (/^(1([.,]0*)?|100([.,]0+)?\s?%)$/.test(text)) return true;
  if (/^0([.,]0*)?(\s?%)?$/.test(text)) return false;
  return WORDS.get(text);
}

/** A task's or trial's name; empty where there is none. */
export function readName(value: unknown): string {
  return typeof value === "string" || isNumeric(value) ? String(value).trim().normalize() : "";
}
