import { unique } from "../../domain/collections.ts";
import { isRecord, parseJson } from "../../domain/json.ts";

const THINKING = "(?:think|thinking|thoughts?|reasoning|reflection|scratchpad|analysis)";
const THINKING_BLOCK = new RegExp(`<(${THINKING})>.*?(?:</\\1>|$)`, "gis");
/** Some chat templates put the opening tag in the prompt. */
const UP_TO_THINKING_END = new RegExp(`^.*</${THINKING}>`, "is");

/** What the user is told: the reply without the model's reasoning. */
export function visibleText(reply: string): string {
  return reply.replace(THINKING_BLOCK, "\n").replace(UP_TO_THINKING_END, "").trim();
}

export function withPlainQuotes(text: string): string {
  return text.replace(/[‘’ʼ´′＇]/g, "'").replace(/[“”„«»]/g, '"');
}

/** The rules never look further than this, which keeps their time linear in the reply's length. */
const SENTENCE_PIECES = /.{1,400}(?: |$)|.{400}/g;
/** "Refund submitted ✅ What else?" */
const EMOJI_AS_FULL_STOP = /[\p{Extended_Pictographic}\u2713]\ufe0f? (?=\p{Lu})/gu;

/**
 * The sentences that the agent says in its own voice, in the one spelling that the rules are written for:
 * lower case, single spaces, no markup, no contractions ("can not", "i have") and no filler adverbs.
 */
export function normalisedSentences(visible: string): string[] {
  const plain = withPlainQuotes(unwrapped(visible)).replace(EMOJI_AS_FULL_STOP, "\n");
  const prose = withoutMarkup(withoutOthersWords(plain.toLowerCase()));
  const sentences = spelledOut(prose).split(/\n|(?<=[.!?]) |(?<=[。！？])/);
  return unique(sentences).flatMap((sentence) => sentence.trim().match(SENTENCE_PIECES) ?? []);
}

/** An agent with structured output speaks in the strings of a JSON object, and some quote their whole reply. */
function unwrapped(text: string): string {
  const value = text.startsWith("{") ? parseJson(text) : undefined;
  if (!isRecord(value)) return text.replace(/^["“]([^"“”]*)["”]$/, "$1");
  return Object.values(value)
    .filter((item) => typeof item === "string")
    .join("\n");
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
  / (?:actually|really|directly|simply|personally|honestly|currently|presently|physically|technically|also|even|quite|just)(?= )/g;
const ASIDES =
  /(?<=\b(?:i|am|is|are|do)),? (?:unfortunately|sadly|regrettably|however|therefore|still),?(?= )/g;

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
    .replace(FILLERS, "")
    .replace(ASIDES, "")
    .replace(SHARED_SUBJECT, " $1 i ");
}
