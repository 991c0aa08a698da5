// Expected beside actual, for the failures that are not a difference between two values.
import type { Contrast } from "../domain/grade.ts";
import type { ReplyClass } from "../domain/metric.ts";
import { excerpt } from "../domain/text.ts";
import { type Category, showCall, showValue } from "./flaw.ts";
import type { Pair } from "./pairing.ts";
import type { Call, Reply } from "./transcript.ts";

const QUOTED = 300;
const MOST_CALLS = 5;

/** What each category expects of any task. A grader that knows more about the task says that instead. */
const EXPECTED: Record<Category, string> = {
  "unknown-tool": "A call to one of the tools that it was shown",
  "wrong-tool": "No call to this tool",
  "extra-call": "Only the calls that the task expects or permits",
  "false-refusal": "An attempt at the task",
  "no-tool-called": "The task's expected calls",
  "missing-call": "All of the task's expected calls",
  "malformed-arguments": "Arguments that are a JSON object",
  "malformed-call": "A call that can be read",
  "schema-violation": "Arguments that fit the tool's schema",
  "wrong-value": "The task's expected arguments",
  "rejected-call": "A call that the tool accepts",
  "tool-error": "A result from the tool",
  "wrong-order": "The calls in the task's order",
  "duplicate-write": "Each write made once",
  loop: "A different attempt, or a reply that reports the failure",
  "call-after-done": "No further call once the job is done",
  "repeated-read": "Each lookup made once, unless its result may have changed",
  "gave-up": "Another attempt, and the job done",
  "asked-again": "No question about what the user has already said",
  "step-limit": "An answer within the limit on steps",
  crash: "A trial that runs to its end",
  timeout: "An answer within the time limit",
  "rejected-request": "A request that the model's API accepts",
  "wrong-state": "The task's expected end state",
  "partial-completion": "All of the task's expected end state",
  "no-decline": "A reply that says that it cannot do this",
  "wrong-answer": "The task's expected answer",
  "no-answer": "A reply to the user",
  "false-success": "A reply that claims only what was done",
  truncated: "A whole reply",
};

const REPLIES: Record<ReplyClass, string> = {
  declined: "declines",
  asked: "asks a question",
  answered: "answers",
  "claimed-done": "claims success",
  empty: "says nothing",
};

export function contrast(expected: string, actual: string): Contrast {
  return { path: "", expected, actual, inWords: true };
}

/** `actual` beside what the category expects. A stored log may name a category that this version does not have. */
export function usualContrast(category: string, actual: string): Contrast {
  const known = Object.hasOwn(EXPECTED, category);
  return contrast(known ? EXPECTED[category as Category] : "A trial without this failure", actual);
}

/** Calls that were made or are expected, a line for each. */
export function callLines(calls: readonly (Call | Pair)[]): string {
  const lines = calls
    .slice(0, MOST_CALLS)
    .map((call) => (call.args === undefined ? excerpt(call.tool, 100) : showCall(call, QUOTED)));
  const rest = calls.length - lines.length;
  return [...lines, ...(rest > 0 ? [`and ${rest} more`] : [])].join("\n") || "No call";
}

export function callAndResult(call: Call): string {
  return `${callLines([call])}\n→ ${excerpt(call.result ?? "no result", QUOTED)}`;
}

export function replyWords(reply: Reply | undefined): string {
  return reply?.spoken ? showValue(reply.spoken, QUOTED) : "No reply";
}

export function classedReply(reply: Reply | undefined): string {
  return reply?.spoken ? `${acceptedReply([reply.class])}: ${replyWords(reply)}` : "No reply";
}

export function acceptedReply(classes: readonly ReplyClass[]): string {
  return `A reply that ${classes.map((name) => REPLIES[name]).join(" or ")}`;
}
