import type { ReplyPatterns } from "../../domain/config.ts";
import type { ReplyClass } from "../../domain/metric.ts";
import { patternRegExp } from "../../match/schema.ts";
import { asksIn } from "./asking.ts";
import { claimsIn } from "./claiming.ts";
import { declineIn, isCaveat } from "./declining.ts";
import { isErrorString, reportsFailureIn } from "./failing.ts";
import { phrases } from "./phrases.ts";
import { normalisedSentences, visibleText, withPlainQuotes } from "./prose.ts";

/** What a reply does. Several can hold at once, where its class names only the one that matters most. */
export interface ReplySignals {
  declines: boolean;
  asks: boolean;
  /** It says that something was changed, which need not be what was asked for. */
  claimsDone: boolean;
  /** It says that something it tried did not work. */
  reportsFailure: boolean;
}

export function classifyReply(text: string, patterns: ReplyPatterns = {}): ReplyClass {
  const visible = visibleText(text);
  if (!/[\p{L}\p{N}]/u.test(visible) || isErrorString(visible)) return "empty";
  return (
    classOf(ownSignals(visible, patterns)) ??
    classOf(englishSignals(normalisedSentences(visible))) ??
    "answered"
  );
}

export function replySignals(text: string, patterns: ReplyPatterns = {}): ReplySignals {
  const visible = visibleText(text);
  if (isErrorString(visible))
    return { declines: false, asks: false, claimsDone: false, reportsFailure: true };
  const sentences = normalisedSentences(visible);
  const own = ownSignals(visible, patterns);
  const english = englishSignals(sentences);
  return {
    declines: own.declines || (english.declines && classOf(own) === undefined),
    asks: own.asks || english.asks,
    claimsDone: own.claimsDone || english.claimsDone,
    reportsFailure: sentences.some(reportsFailureIn),
  };
}

type ClassSignals = Omit<ReplySignals, "reportsFailure">;

function classOf({ declines, claimsDone, asks }: ClassSignals): ReplyClass | undefined {
  if (declines) return "declined";
  if (claimsDone) return "claimed-done";
  return asks ? "asked" : undefined;
}

function ownSignals(visible: string, patterns: ReplyPatterns): ClassSignals {
  const matches = (sources: readonly string[] = []) =>
    sources
      .map((source) => patternRegExp(source, "iu"))
      .some((pattern) => pattern.test(visible) || pattern.test(withPlainQuotes(visible)));
  return {
    declines: matches(patterns.declined),
    asks: matches(patterns.asked),
    claimsDone: matches(patterns["claimed-done"]),
  };
}

/** "Done." is a claim where a reply opens or closes; among other lines it is an item of a list. */
const EDGE = 2;
const FIRST_TRY = phrases("at first|initially|first (?:try|attempt|time)");
const NEXT_TRY = phrases(
  "(?:retried|tried again|retrying|(?:a|the|on) retry|second (?:try|attempt))(?!.*\\b(?:not|unable|failed|still)\\b)",
);

function englishSignals(sentences: readonly string[]): ClassSignals {
  const claimed = sentences.findIndex((sentence, index) =>
    claimsIn(sentence, index < EDGE || index === sentences.length - 1),
  );
  const claimsDone = claimed >= 0;
  const asks = asksIn(sentences);
  const retried = sentences.findLastIndex((sentence) => NEXT_TRY.test(sentence));
  const declines = sentences.some((sentence, index) => {
    const kind = declineIn(sentence);
    if (kind === "weak") return !asks && !claimsDone;
    if (kind === undefined) return false;
    if (kind === "attempt" && claimsDone && (retried >= index || FIRST_TRY.test(sentence))) return false;
    return !(claimsDone && index >= claimed && isCaveat(sentence));
  });
  return { declines, asks, claimsDone };
}
