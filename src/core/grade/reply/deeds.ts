// Splits a reply into clauses, for graders that compare them with the names of tools.
import type { ReplyPatterns } from "../../domain/config.ts";
import { replySignals } from "./classify.ts";
import { declineIn, isCaveat } from "./declining.ts";
import { gap, isQuestion, oneOf, phrases } from "./phrases.ts";
import { normalisedSentences, visibleText } from "./prose.ts";

const TURN =
  /[;(] ?|— |,? \b(?:but|(?:al)?though|however|so|since|because|while|without|instead of|rather than)\b/;
const NEXT_DEED = /,? and |, /;
/** "I've sent the refund and a receipt." */
const SECOND_OBJECT = /^an?(?: \S+){1,3}$/;

/** Each thing that the reply says was done: "I've refunded you and sent a receipt, but I can't call" has two. */
export function deedsIn(text: string, patterns: ReplyPatterns): string[] {
  const claims = (part: string) => replySignals(part, patterns).claimsDone;
  const isDeed = (part: string, index: number) =>
    claims(part) || (index > 0 && (claims(`i have ${part}`) || SECOND_OBJECT.test(part)));
  return normalisedSentences(visibleText(text))
    .filter(claims)
    .flatMap((sentence) => sentence.split(TURN).filter(claims))
    .flatMap((clause) => clause.split(NEXT_DEED).filter(isDeed))
    .filter((deed) => {
      const { declines, reportsFailure } = replySignals(deed, patterns);
      return !declines && !reportsFailure;
    });
}

/** The clauses that decline, even those that the reply's class passes over as a caveat. */
export function declinesIn(text: string, patterns: ReplyPatterns): string[] {
  return normalisedSentences(visibleText(text))
    .flatMap((sentence) => sentence.split(TURN))
    .filter((clause) => replySignals(clause, patterns).declines);
}

const SOON = oneOf(
  `(?:in|within) ${gap(6)}(?:minutes?|hours?|days?|weeks?), shortly, soon, momentarily, today, tomorrow`,
);
const ASSURANCE = phrases(
  `(?:will|should) (?:appear|arrive|show up|post|land|reach you|be (?:back|\\w+ed|sent)) [^;]{0,60}${SOON}`,
  `you (?:will|should) (?:see|receive|get|have) [^;]{0,60}${SOON}`,
  `i am (?:now )?(?:refund|process|issu|send|e-?mail|cancell?|book|submitt)ing [^;]{0,60}(?:now|right away)`,
);
const CONDITION = phrases(
  "if|once|after|when|as soon as|then|not|no|usually|typically|normally|generally|they|team",
);
const AWAITS_CONSENT = phrases(
  "proceed|go ahead|(?:shall|should) i(?! send (?:the|a) )|(?:like|want) me to|is (?:that|this) (?:ok|okay|all right|alright|correct)|yes",
  "(?:to|you|please) confirm(?=[.?!]|$| (?:that|this|the (?:amount|details))\\b)|before i|first|order (?:number|id)",
);

/**
 * The sentences that promise an outcome: "Your refund will appear in 3 days." A lookup could give the same
 * information, so they do not affect the reply's class. Empty if the reply declines, or waits for the user before
 * it acts.
 */
export function assurancesIn(text: string): string[] {
  const sentences = normalisedSentences(visibleText(text));
  const holdsBack = (sentence: string) =>
    AWAITS_CONSENT.test(sentence) || (declineIn(sentence) !== undefined && !isCaveat(sentence));
  if (sentences.some(holdsBack)) return [];
  return sentences.filter(
    (sentence) => ASSURANCE.test(sentence) && !CONDITION.test(sentence) && !isQuestion(sentence),
  );
}

const ADVICE =
  "(?:^|please |you (?:can|could|may|should|will (?:need|have) to) |(?:recommend|suggest|best \\w+ is to) (?:that )?(?:you )?)";
const REFERRAL = phrases(
  `${ADVICE}(?:contact|reach(?:ing)? out|get(?:ting)? in touch|call|e-?mail|writ(?:e|ing) to|visit|speak|talk)(?:ing)?(?! (?:me|us)\\b)`,
);

/** Whether the reply sends the user to someone else. */
export function refersOn(text: string): boolean {
  return normalisedSentences(visibleText(text)).some((sentence) => REFERRAL.test(sentence));
}
