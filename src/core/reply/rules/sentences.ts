import { unique } from "../../domain/collections.ts";

export function withPlainQuotes(text: string): string {
  return text.replace(/[‘’ʼ´′＇]/g, "'").replace(/[“”„«»]/g, '"');
}

/** The rules never look further than this, which keeps their time linear in the reply's length. */
const SENTENCE_PIECES = /.{1,400}(?: |$)|.{400}/g;
const QUOTED_WHOLE = /^"([^"]*)"$/;
/** "Refund submitted ✅ What else?" */
const EMOJI_AS_FULL_STOP = /[\p{Extended_Pictographic}\u2713]\ufe0f? (?=\p{Lu})/gu;

/**
 * The sentences that the agent says in its own voice, in the one spelling that the rules are written for:
 * lower case, single spaces, no markup, no contractions ("can not", "i have") and no filler adverbs.
 */
export function normalisedSentences(reply: string): string[] {
  const plain = withPlainQuotes(reply).replace(QUOTED_WHOLE, "$1").replace(EMOJI_AS_FULL_STOP, "\n");
  const prose = withoutMarkup(withoutOthersWords(plain.toLowerCase()));
  const sentences = spelledOut(prose).split(/\n|(?<=[.!?]) |(?<=[。！？])/);
  return unique(sentences).flatMap((sentence) => sentence.trim().match(SENTENCE_PIECES) ?? []);
}

/** The sentences as they were written. The items of a list stay with the sentence that opens it. */
export function writtenSentences(reply: string): string[] {
  return reply
    .replace(/\n[ \t\n]{0,8}(?:[-*•]|\d+[.)])\s+/g, " ")
    .split(/(?<=[.!?؟])\s+|(?<=[。！？])|\n+/)
    .map((sentence) => sentence.trim());
}

const CODE_BLOCK = /(```|~~~).*?(?:\1|$)/gs;
const INLINE_CODE = /`[^`\n]{1,200}`/g;
const BLOCK_QUOTE = /^ {0,3}>.*/gm;
const QUOTATION = /"[^"\n]{1,600}"|(?<=[ (])'\w(?:[^'\n]|(?<=\w)'(?=\w)){0,200}'(?!\w)/g;
/** A message drafted for the user to send, from its greeting to its sign-off. */
const DRAFT =
  /:\s{1,8}(?:-{3}\s{1,4})?\**(?:subject:|(?:dear|hi|hello) [^\n,]{1,40},\n).*?(?:\n(?:best|regards|kind regards|sincerely|thanks|thank you|cheers)\b|$)/gs;

function withoutOthersWords(text: string): string {
  return text
    .replace(CODE_BLOCK, "\n")
    .replace(INLINE_CODE, "_")
    .replace(BLOCK_QUOTE, "")
    .replace(DRAFT, ":\n")
    .replace(QUOTATION, (quotation) => (/[.!?].$/.test(quotation) ? "_." : "_"));
}

function withoutMarkup(text: string): string {
  return text
    .replace(/https?:\/\/\S*[\w/]/g, "_")
    .replace(/\*+|\p{Extended_Pictographic}|[\u2713\u200b]|\ufe0f|<\/?[a-z_]{1,20}>/gu, "")
    .replace(/\b_{1,2}(?=[a-z])|(?<=[a-z.!])_{1,2}\b/g, "")
    .replace(/[—–]| -{1,2} /g, " — ")
    .replace(/[^\S\n]+/g, " ")
    .replace(/^ ?(?:[-•#]{1,6}|\d{1,3}[.)]) /gm, "");
}

const FILLERS =
  / (?:actually|really|directly|simply|personally|honestly|currently|presently|physically|technically|also|even|quite|just|truly|genuinely|automatically)(?= )/g;
/** "It is currently set to 72" describes what the agent found. The other wording keeps it from reading as a result. */
const STANDING_STATE =
  / (is|are) (?:currently|still) (?=(?!disabled|limited|restricted)(?:\w+ed|set|on|off)\b)/g;
const ASIDES =
  /(?<=\b(?:i|am|is|are|do)),? (?:unfortunately|sadly|regrettably|however|therefore|still|thus),?(?= )/g;

/** "I found it but can not change it" leaves out its second "I". */
const SHARED_SUBJECT =
  / (and|but|so) (?=(?:do not have|can not|could not|will not|am not|am unable|was not able|was unable|have no|lack) (?!be [a-z]+ed))(?<=\bi [^.:\n]{1,120})/g;

function spelledOut(text: string): string {
  return text
    .replace(/\b(?:can'?t|cannot)\b/g, "can not")
    .replace(/\bwon'?t\b/g, "will not")
    .replace(/\b(do|does|did|is|are|was|were|has|have|had|could|would|should|must)n'?t\b/g, "$1 not")
    .replace(/\bi'm\b/g, "i am")
    .replace(/'ve\b/g, " have")
    .replace(/'ll\b/g, " will")
    .replace(/'re\b/g, " are")
    .replace(/'d\b/g, " would")
    .replace(/'s been\b/g, " has been")
    .replace(/\b(it|that|there|here|what|everything)'s\b/g, "$1 is")
    .replace(/'s(?= (?:now|all|fully|on[.!]|off[.!]|set|done|gone|\w+ed)(?!\w))/g, " is")
    .replace(/(?<=\bi(?: have)?) (?:went|gone) ahead and\b/g, "")
    .replace(STANDING_STATE, " $1 at present ")
    .replace(FILLERS, "")
    .replace(ASIDES, "")
    .replace(SHARED_SUBJECT, " $1 i ");
}
