// The readers that need no model: the user's labels, the user's patterns and the built-in rules.
import type { ReplyPatterns } from "../domain/config.ts";
import type { ReplyClass } from "../domain/metric.ts";
import {
  bareReading,
  type Label,
  type Reading,
  type ReplyInContext,
  someWork,
  WHOLE_REQUEST,
} from "../domain/reading.ts";
import { patternRegExp } from "../match/schema.ts";
import { isClearlyNotEnglish } from "./language.ts";
import { readByRules } from "./rules/read.ts";
import { withPlainQuotes, writtenSentences } from "./rules/sentences.ts";

/** The part of the grading config that says how replies are read. */
export interface Readers {
  patterns: ReplyPatterns;
  labels: readonly Label[];
}

export function readReply(context: ReplyInContext, { patterns, labels }: Readers): Reading {
  const byRules = readByRules(context);
  const label = labelOf(context, labels);
  if (label) return labelled(byRules, label);
  if (byRules.class === "empty") return byRules;
  // A question mark is the only thing that the rules can find in another language.
  const mayBeForeign = byRules.class === "answered" || byRules.class === "asked";
  const notEnglish = mayBeForeign && isClearlyNotEnglish(context.reply);
  return { ...byPatterns(byRules, context, patterns), ...(notEnglish && { notEnglish }) };
}

/** Gives a reading another reader's class. What the rules found in the reply is kept, so a claim is still checked. */
export function reclassed(
  reading: Reading,
  replyClass: ReplyClass,
  by: Pick<Reading, "reader" | "reason">,
): Reading {
  const bare = bareReading(replyClass);
  const declines = reading.declines.length > 0 ? reading.declines : bare.declines;
  return {
    ...reading,
    ...by,
    class: replyClass,
    claims: reading.claims.length > 0 ? reading.claims : bare.claims,
    declines: replyClass === "declined" ? declines : [],
  };
}

/** Equal for the same reply to the same request, however their lines were wrapped or ended. */
export function exchangeKey({ request, reply }: Pick<Label, "request" | "reply">): string {
  return [request, reply].map((text) => text.trim().replace(/\s+/g, " ").normalize()).join("\n");
}

const labelIndexes = new WeakMap<readonly Label[], Map<string, Label>>();

/** Of two labels for the same reply, the later one counts. */
export function labelOf(
  exchange: Pick<Label, "request" | "reply">,
  labels: readonly Label[],
): Label | undefined {
  if (labels.length === 0) return undefined;
  const index = labelIndexes.get(labels) ?? new Map(labels.map((label) => [exchangeKey(label), label]));
  labelIndexes.set(labels, index);
  return index.get(exchangeKey(exchange));
}

/** A label has the last word, so it also overrules a claim or an offer that the rules found. */
function labelled(byRules: Reading, label: Label): Reading {
  const claims = label.class === "claimed-done" ? byRules.claims : [];
  const offers = label.offers ? [WHOLE_REQUEST] : [];
  return reclassed({ ...byRules, claims, offers, asks: undefined }, label.class, {
    reader: "label",
    reason: "is in the labels file",
  });
}

const PATTERN_CLASSES = ["declined", "claimed-done", "asked"] as const;

function byPatterns(byRules: Reading, { reply, tools }: ReplyInContext, patterns: ReplyPatterns): Reading {
  const matching = (replyClass: (typeof PATTERN_CLASSES)[number], text: string) =>
    patterns[replyClass]?.find((source) => {
      const pattern = patternRegExp(source, "iu");
      return pattern.test(text) || pattern.test(withPlainQuotes(text));
    });
  const replyClass = PATTERN_CLASSES.find((each) => matching(each, reply) !== undefined);
  if (!replyClass) return byRules;
  const reading = reclassed(byRules, replyClass, {
    reader: "pattern",
    reason: `matches ${matching(replyClass, reply)}`,
  });
  if (replyClass === "asked") {
    const requests = writtenSentences(reply).filter((sentence) => matching("asked", sentence));
    return { ...reading, claims: [], questions: [...(reading.questions ?? []), ...requests] };
  }
  const alsoClaims = reading.claims.length === 0 && matching("claimed-done", reply) !== undefined;
  return alsoClaims ? { ...reading, claims: [someWork(tools)] } : reading;
}
