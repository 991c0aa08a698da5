import type { ModelReply } from "../domain/exchange.ts";
import { excerpt } from "../domain/text.ts";
import { brokenCallIn } from "./calls.ts";
import { type Fields, fieldsOf, listOf, stringOf } from "./fields.ts";

/** How a reply ended. `failed` is the provider's doing, and leaves no reply to grade. */
export interface Finish {
  kind: "malformed" | "filtered" | "cut" | "failed" | "call" | "stop";
  /** In the server's own words. */
  reason: string;
}

/** Tried in order, on a reason's words in lower case. Servers make up their own reasons, so these are stems. */
const KINDS: [Finish["kind"], RegExp][] = [
  [
    "malformed",
    /malform|unpars|\bpars(e|ing)|(invalid|unexpected|bad|broken|failed|too ?many) ?(tool|function)/,
  ],
  [
    "malformed",
    /(tool|function) ?(calls?|use)? ?(error|fail|invalid|filter|validation)|invalid ?(json|output)/,
  ],
  ["filtered", /filter|safety|unsafe|refus|block(ed|list)|blacklist|prohibit|recitation|spii|copyright/],
  ["filtered", /guardrail|moderat|sensitive|toxic|policy|violation|armor|censor|flagged|^language$/],
  ["cut", /length|\bmax|token ?(limit|budget|cap)|out of tokens|context|truncat|repetition/],
  ["cut", /^error limit$|reasoning deadline/],
  ["failed", /error|fail|exception|crash|abort|cancel|interrupt|preempt|kill|shut ?down|disconnect|network/],
  ["failed", /timed? ?out|deadline|overload|unavailable|insufficient|resource|capacity|rate ?limit|throttl/],
  ["cut", /limit|exceed|incomplete|partial|\bcut/],
  ["call", /^(tool|function) ?(calls?|use)$/],
];

/** The gravest of a reply's finish reasons. A reason that says nothing known counts as `stop`. */
export function finishOf(reasons: readonly string[]): Finish {
  const given = reasons.filter(Boolean).map((reason) => ({ reason, words: wordsOf(reason) }));
  for (const [kind, pattern] of KINDS) {
    const found = given.find(({ words }) => pattern.test(words));
    if (found) return { kind, reason: excerpt(found.reason, 100) };
  }
  return { kind: "stop", reason: "" };
}

function wordsOf(reason: string): string {
  return reason
    .slice(0, 200)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-z]+/gi, " ")
    .trim()
    .toLowerCase();
}

/** How a body of any of the APIs says that its reply ended. Routers keep the provider's own reason beside theirs. */
export function finishIn(body: Fields): Finish {
  const [choice = {}] = listOf(body.choices);
  const { blockReason } = fieldsOf(body.promptFeedback);
  const reasons = [
    choice.finish_reason,
    choice.native_finish_reason,
    fieldsOf(choice.provider_specific_fields).native_finish_reason,
    body.stop_reason,
    body.stopReason,
    listOf(body.candidates)[0]?.finishReason,
    blockReason && `blocked: ${blockReason}`,
    fieldsOf(body.incomplete_details).reason,
    Array.isArray(body.output) ? body.status : undefined,
  ];
  return finishOf(reasons.map(stringOf));
}

/** Whether the reply ended as the model meant it to. */
export function isClean({ kind }: Finish): boolean {
  return kind === "stop" || kind === "call";
}

/** Marks a reply as refused, cut or broken, as its finish reason and its text show. */
export function withFinish(reply: ModelReply, { kind, reason }: Finish): ModelReply {
  const marked = {
    ...reply,
    refusal: reply.refusal || (kind === "filtered" ? reason : undefined),
    truncated: kind === "cut" || undefined,
  };
  if (kind === "malformed") return { ...marked, brokenCall: `The reply ended with "${reason}".` };
  if (reply.calls.length > 0) return marked;
  return { ...marked, brokenCall: brokenCallIn(reply.text, kind === "call" ? reason : undefined) };
}
