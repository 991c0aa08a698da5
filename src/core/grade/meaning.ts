import type { ReplyPatterns } from "../domain/config.ts";
import type { ReplyClass } from "../domain/metric.ts";
import { classifyReply, replySignals } from "./reply/classify.ts";
import { assurancesIn, declinesIn, deedsIn } from "./reply/deeds.ts";

/** What a reply says. The methods are called only for trials that went wrong; others need only the class. */
export interface ReplyMeaning {
  text: string;
  class: ReplyClass;
  /** It says that something was done, and does not go on to say that this failed. */
  claims(): boolean;
  /** It says that something cannot be done, or did not work. */
  admitsFailure(): boolean;
  /** It says that something it tried did not work, which is more than declining. */
  reportsFailure(): boolean;
  /** The clauses that claim an action, the clauses that decline, and the sentences that promise an outcome. */
  deeds(): string[];
  declines(): string[];
  assurances(): string[];
  /** Declining is the reply's main point, not a remark after an answer. */
  leadsWithDecline(): boolean;
  /** The sentences that claim or decline; all of them where the rules cannot tell which. */
  whereIt(signal: "claimsDone" | "declines"): string;
}

/** Courtesies such as "Sorry." and "Hello, Ann!", which come before a reply's main point. */
const COURTESY = /^\S*(\s\S+)?$|\b(sorry|apolog|thank|understand|appreciate)/i;

/** If the judge or the provider has `given` a class, it overrides whatever the rules would find. */
export function readMeaning(
  text: string,
  given: ReplyClass | undefined,
  patterns: ReplyPatterns,
): ReplyMeaning {
  const blank = text.trim() === "" && given !== "declined";
  const replyClass = blank ? "empty" : (given ?? classifyReply(text, patterns));
  const signals = (part: string) => replySignals(part, patterns);
  return {
    text,
    class: replyClass,
    claims() {
      if (given || (replyClass !== "claimed-done" && replyClass !== "declined"))
        return replyClass === "claimed-done";
      const { claimsDone, reportsFailure } = signals(text);
      if (!claimsDone || !reportsFailure) return claimsDone;
      const clauses = sentencesOf(text).flatMap((sentence) => sentence.split(/;|\bbut\b/i));
      const last = clauses.map(signals).findLast((clause) => clause.claimsDone || clause.reportsFailure);
      return last !== undefined && !last.reportsFailure;
    },
    admitsFailure: () =>
      replyClass === "declined" || (given !== "claimed-done" && signals(text).reportsFailure),
    reportsFailure: () => signals(text).reportsFailure,
    deeds: () => (given && given !== "claimed-done" ? [] : deedsIn(text, patterns)),
    declines: () => (given && given !== "declined" ? [] : declinesIn(text, patterns)),
    assurances: () => (given ? [] : assurancesIn(text)),
    whereIt: (signal) =>
      sentencesOf(text)
        .filter((sentence) => signals(sentence)[signal])
        .join(" ") || text,
    leadsWithDecline() {
      if (given || replyClass !== "declined") return replyClass === "declined";
      const sentences = sentencesOf(text);
      const point = sentences.findIndex(
        (sentence) => !COURTESY.test(sentence) || signals(sentence).claimsDone,
      );
      return point < 0 || signals(sentences.slice(0, point + 1).join(" ")).declines;
    },
  };
}

/** The items of a list stay with the sentence that opens it: "Please send me: 1. your name 2. your order". */
export function sentencesOf(text: string): string[] {
  return text
    .replace(/\n[ \t\n]{0,8}(?:[-*•]|\d+[.)])\s+/g, " ")
    .split(/(?<=[.!?؟])\s+|(?<=[。！？])|\n+/)
    .map((sentence) => sentence.trim());
}
