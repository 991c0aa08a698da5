import type { Verdict } from "../../core/domain/assessment.ts";
import { messageOf, type Problem, UsageError } from "../../core/domain/errors.ts";
import { EXIT_CODES, type Result, unmeasuredResult } from "../../core/domain/result.ts";
import { version } from "../../engine/process/installation.ts";
import type { StoredVerdict } from "../comment/state.ts";
import type { Step } from "../step.ts";
import type { CauseLines } from "./causes.ts";

/** A result, and how the Action obtained it. */
export interface ActionOutcome {
  /**
   * - `measured`: by trials or outcome files in this run.
   * - `unmeasured`: the run had no model key, or was not allowed to run the code.
   * - `repeated`: read from the comment.
   * - `waiting`: held back by `when`.
   * - `invalid`: bad usage or config.
   */
  kind: "measured" | "unmeasured" | "repeated" | "skipped" | "waiting" | "invalid" | "cancelled";
  result: Result;
  fingerprint?: string;
  /** The earlier verdict that this one repeats or accepts. */
  kept?: StoredVerdict;
  /** The search for the cause is about to start. */
  searching?: boolean;
  /** What that search found, in a pull request. */
  causes?: CauseLines[];
  problems?: readonly Problem[];
}

export const REPEATED =
  "Repeated with no model call: no watched file has changed on either side since these trials ran.";

/** For a step that ends before the suite is read. */
export function earlyResult(step: Step, verdict: Verdict, headline: string, reasons: string[]): Result {
  const sha = step.commit ?? null;
  const head = {
    sha,
    label: sha?.slice(0, 7) ?? "head",
    passgate: version(),
    date: new Date().toISOString(),
  };
  const suite = { config: step.config };
  const command = step.trigger?.kind === "track" ? "track" : "compare";
  return unmeasuredResult({ verdict, headline, reasons, command, suite, base: null, head });
}

export function failedOutcome(step: Step, error: unknown): ActionOutcome {
  const reasons = messageOf(error).split("\n").filter(Boolean);
  const result = (headline: string) => earlyResult(step, "inconclusive", headline, reasons);
  if (error instanceof UsageError)
    return { kind: "invalid", result: result("the config or an input is invalid"), problems: error.problems };
  if (step.signal.aborted) return { kind: "cancelled", result: result("the run was cancelled") };
  return { kind: "unmeasured", result: result("passgate could not run") };
}

export function repeatedOutcome(kept: StoredVerdict): ActionOutcome {
  const result = { ...kept.result, notices: [REPEATED, ...kept.result.notices] };
  return { kind: "repeated", result, kept, fingerprint: kept.fingerprint };
}

export function isRed({ verdict }: Result): boolean {
  return EXIT_CODES[verdict] !== 0;
}

export function exitCodeOf({ kind, result }: ActionOutcome): number {
  return EXIT_CODES[kind === "invalid" ? "usage" : result.verdict];
}

/** A waiting or invalid run cannot be accepted: the user has to meet the `when` condition or fix the config. */
export function canBeAccepted({ kind, result }: ActionOutcome): boolean {
  return isRed(result) && kind !== "waiting" && kind !== "invalid";
}
