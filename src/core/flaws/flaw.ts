import type { Contrast, Failure } from "../domain/grade.ts";
import { jsonText } from "../domain/json.ts";
import { excerpt } from "../domain/text.ts";
import type { Mismatch } from "../match/match.ts";

/** Every category with its level. If two flaws occur at the same step, the one listed first here is primary. */
export const CATEGORIES = {
  "unknown-tool": "selection",
  "wrong-tool": "selection",
  "extra-call": "selection",
  "false-refusal": "selection",
  "no-tool-called": "selection",
  "missing-call": "selection",
  "malformed-arguments": "arguments",
  "malformed-call": "arguments",
  "schema-violation": "arguments",
  "wrong-value": "arguments",
  "rejected-call": "arguments",
  "tool-error": "trajectory",
  "wrong-order": "trajectory",
  "duplicate-write": "trajectory",
  loop: "trajectory",
  "call-after-done": "trajectory",
  "repeated-read": "trajectory",
  "gave-up": "trajectory",
  "asked-again": "trajectory",
  "step-limit": "trajectory",
  crash: "trajectory",
  timeout: "trajectory",
  "rejected-request": "trajectory",
  "wrong-state": "task",
  "partial-completion": "task",
  "no-decline": "task",
  "wrong-answer": "task",
  "no-answer": "task",
  "false-success": "task",
  truncated: "task",
} as const satisfies Record<string, Failure["level"]>;
export type Category = keyof typeof CATEGORIES;

/** Something that went wrong in a trial. */
export interface Flaw {
  category: Category;
  detail: string;
  step: number;
  /**
   * `fails` (the default) fails the trial. `explains` does not, but can be the primary failure if work was left
   * undone. `slip` is only ever a secondary finding.
   */
  weight?: "fails" | "explains" | "slip";
  source?: Failure["source"];
  mismatch: Contrast;
  /** For a call to the wrong tool: the tool that was expected. */
  insteadOf?: string;
  /** It is primary among the flaws of its step. */
  leads?: boolean;
  /** The flaw is work that was left undone, as opposed to harm that was done. */
  undone?: boolean;
  /** The flaw depends only on how a reply was classified. */
  restsOnReplyClass?: boolean;
}

const RANKS: string[] = Object.keys(CATEGORIES);
const VALUE_CHARACTERS = 2000;

export function fails(flaw: Flaw): boolean {
  return (flaw.weight ?? "fails") === "fails";
}

export function earliestFirst(a: Flaw, b: Flaw): number {
  const rank = (flaw: Flaw) => (flaw.leads ? -1 : RANKS.indexOf(flaw.category));
  return a.step - b.step || rank(a) - rank(b);
}

export function failureOf({ category, detail, step, source = "model", mismatch }: Flaw): Failure {
  const failure = { level: CATEGORIES[category], source, category, detail, step };
  const { expected, actual } = mismatch;
  return { ...failure, mismatch: { ...mismatch, expected: bounded(expected), actual: bounded(actual) } };
}

export function showValue(value: unknown, length = 100): string {
  return value === undefined ? "nothing" : excerpt(jsonText(value), length);
}

export function showCall(call: { tool: string; args?: unknown; sent?: unknown }, length = 120): string {
  const args = call.sent ?? call.args ?? {};
  return `${excerpt(call.tool, 100)}(${excerpt(typeof args === "string" ? args : jsonText(args), length)})`;
}

export function showMismatch({ path, expected, actual }: Mismatch): string {
  return `expected ${showValue(expected)}${path && ` at ${excerpt(path, 100)}`}, got ${showValue(actual)}`;
}

/** A run keeps every trial's failures in memory, so a whole state or reply is cut down to its start. */
function bounded(value: unknown): unknown {
  const text = typeof value === "string" ? value : (jsonText(value) ?? "");
  return text.length > VALUE_CHARACTERS ? excerpt(text, VALUE_CHARACTERS) : value;
}
