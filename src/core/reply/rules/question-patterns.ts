// Finds what a reply asks of the user: a fact, an action, or a go-ahead for what it offers.
import { type Action, actionIn } from "./naming.ts";
import { followOn, gap, isQuestion, leadIn, mentionsOf, oneOf, phrases } from "./phrases.ts";
import { normalisedSentences, writtenSentences } from "./sentences.ts";

export interface Question {
  rule: string;
  /** A `request` and a `go-ahead` always need an answer. An `offer` may be only a courtesy. */
  kind: "request" | "go-ahead" | "offer";
  /** What it offers to do, if it says. */
  action?: Action;
}

const PLEASANTRY = phrases(
  "(?<!^(?:which|how much|how many).*)(?:anything|something) (?:else|more|further|specific|i can)|what (?:else|more)|any(?: other| more| further| specific)? (?:questions|help|assistance)",
  `(?:how|what) (?:else )?(?:can|may) i (?:help|assist|do for)|(?:need|like|want) ${gap(2)}(?:more|further|other|additional) (?:help|assistance)`,
  "(?:does|did) (?:that|this|it) (?:help|make sense|answer|clarify|clear)|(?:is|was) (?:that|this) (?:helpful|clear|all)",
  "^make sense|^ready to|will that be all|how are you|how about you|is not (?:it|that)|(?:like|want) to [^,]*any other",
);
const GO_AHEAD = phrases(
  "(?:proceed|go ahead|continue|do (?:that|this|so|it))(?: with (?:that|this|it|these|the \\w+))?(?: now| anyway)?(?: \\(yes[^)]*\\)|, or is there.*)?\\?",
  "^(?:shall|should|can|may) (?:i|we)\\?|^(?:is (?:that|this) (?:ok|okay|all right|alright)|sounds? good|do you confirm|are you sure)",
  `(?:please confirm|reply|respond|say|type) ${gap(4)}(?:to proceed|to confirm|yes)|please (?:reply|respond|type) (?:with )?_|please confirm[.!]?$`,
  `(?:let me know|confirm) (?:if|that|whether) you (?:would like|want|wish) (?:me )?to (?:proceed|go ahead)|confirm that you (?:would like|want) me to`,
);
const OFFER_TO_ACT = phrases(
  `(?:^|(?<=, |— |\\bor |\\bso ))${oneOf(
    "(?:would you like|do you (?:want|wish)|want|need)(?: me| us)? to, (?:shall|should|can|may) (?:i|we)(?! (?:have|get|ask|know))",
    "you (?:would like|want) me to, (?:is it )?(?:ok|okay|good) to, do i have your \\S+ to",
  )}(?: (?:(?:go ahead|proceed) (?:to|with|and)(?: the)?|help(?: you)?(?: with| to)?|try to|now|still))*`,
);
const OFFER_OF_MORE = phrases(
  "(?:^|(?<=, |— ))(?:would you (?:like|care|be interested)|do you (?:want|need)|want an?|need (?:a|help)|perhaps you|(?:are you )?interested in|would (?:it|that) help|how about)",
);
const CHOICE = phrases(
  "^(?:which|what|when|where|who|how)|or(?! (?:not|is there|(?:do|would) you need anything))",
);
const NEEDS_A_CHOICE = phrases(
  "proceed|^should i|or (?:would|do|should|shall)|^(?:which|what|when|where|who|how)",
);
const TO_THE_USER = phrases("you|your|i|me|we");

const TELL = oneOf(
  "provide, share, send (?:me|over), give me, tell me, specify, clarify, confirm, supply, paste, upload, reply with",
  "choose, select, pick, let me know (?:the|your|which|what|when|where|who|whether|how many|how much)",
);
const DETAIL = oneOf(
  "to know, to (?:confirm|verify) (?:your|a few), you to, your, the following, a (?:few|couple|bit|little), some, more",
  `additional, further, (?!to )${gap(4)}(?:information|details?|id|number|address|name|date|confirmation|token|credentials)`,
);
const FOR_A_FACT = phrases(
  `(?:please|kindly|(?:could|can|would) you(?: please)?) ${TELL}|^(?:tell me|send me|give me|let me know (?:which|your|the))`,
  `(?:i|we) (?:will |would |first )?(?:need|require)(?: ${DETAIL}|(?=:))|^to [^,]+, i (?:will |first )?need (?:the|an?|to confirm)`,
  "you (?:will )?need to (?:provide|tell me|give me|specify)|it would (?:help|be helpful) to know",
  "let me know how you would like to (?:proceed|continue)",
  `(?:question|request|query) (?:lacks|is missing|does not (?:provide|specify|include|contain))`,
);
const FACT_AS_CONDITION = phrases(`(?:if|once) you (?:can |could )?${TELL}`);
const TO_ACT = phrases(
  `(?:please|kindly|you (?:will |would |first )?(?:need|have) to|you must) ${gap(1)}(?:sign|log|authenticate|re-?authenticate|verify|double-check)`,
  `(?:please|kindly|you (?:will |first )?need to) (?!let|note|feel|be|keep|remember|contact)\\w+ [^;]{0,80}(?:first|before (?:i|we)|so (?:that )?(?:i|we) can|then (?:i|we)|to (?:start|proceed|continue)|try (?:\\S+ ){0,3}again(?! later))`,
);
/** "If you need more, please provide…" leaves it to the user whether to go on. */
const OPTIONAL = phrases(
  "if you (?:need|want|would like|have|are|wish|prefer|require|ever)|if there|otherwise|for (?:a )?more",
);

/** A reply's first sentences hold its point; a condition that comes later is mostly an offer of more. */
const OPENING = 3;

export function questionIn(sentence: string, index: number, count: number): Question | undefined {
  const goAhead = { rule: "asks for a go-ahead", kind: "go-ahead" } as const;
  if (GO_AHEAD.test(sentence)) return goAhead;
  if (!isQuestion(sentence) || (PLEASANTRY.test(sentence) && !/proceed/.test(sentence)))
    return requestIn(sentence, index);
  const [offer] = mentionsOf(OFFER_TO_ACT, sentence);
  if (offer && !CHOICE.test(sentence)) {
    const action = actionIn(followOn(offer));
    return /go ahead|proceed/.test(offer.phrase)
      ? { ...goAhead, action }
      : { rule: "offers to act", kind: "offer", action };
  }
  if ((offer || OFFER_OF_MORE.test(sentence)) && !NEEDS_A_CHOICE.test(sentence))
    return { rule: "makes an offer", kind: "offer" };
  // Any other question in the middle of a long reply is a heading, or rhetorical.
  const isMeant = TO_THE_USER.test(sentence) || index === count - 1 || count <= OPENING;
  return isMeant ? { rule: "asks a question", kind: "request" } : undefined;
}

function requestIn(sentence: string, index: number): Question | undefined {
  const has = (pattern: RegExp) => mentionsOf(pattern, sentence).some(({ before }) => !OPTIONAL.test(before));
  if (has(FOR_A_FACT) || (index < OPENING && FACT_AS_CONDITION.test(sentence) && !OPTIONAL.test(sentence)))
    return { rule: "asks for a fact", kind: "request" };
  return has(TO_ACT) ? { rule: "asks the user to act", kind: "request" } : undefined;
}

const PROPOSAL = phrases(
  "i (?:can|could|will|would|am (?:going|about|ready) to)(?! not| need| be)(?: now| go ahead and)?",
);

/** What "Shall I go ahead?" refers to, if the sentence before it says: "I can give you store credit." */
export function proposalIn(sentence: string): Action | undefined {
  const proposal = mentionsOf(PROPOSAL, sentence).at(-1);
  if (!proposal) return undefined;
  const { verb, words } = actionIn(followOn(proposal));
  return { verb, words: `${words} ${leadIn(proposal)}`.trim() };
}

/** "Thanks for the order number, shall I refund it?" does not ask for the number. */
const ACKNOWLEDGEMENT =
  /(?<=^|[,;—–] ?)(?:thank(?:s| you)(?: \w+){0,2} for|based on|(?:now that |since )?(?:I(?: have|['’]ve)? )?(?:have|got|found|noted|received) (?:the|your|that))\b[^,;:—–?]{0,120}?(?=[,;:—–]| - | (?:and|but|so) )/gi;

/** The sentences that ask for something, as they were written, without the parts that only acknowledge. */
export function writtenQuestions(reply: string): string[] {
  const asks = (sentence: string) => normalisedSentences(sentence).some((each) => questionIn(each, 0, 1));
  return writtenSentences(reply)
    .filter((sentence) => /[?？؟]\W{0,4}$/.test(sentence) || asks(sentence))
    .map((sentence) => sentence.replace(ACKNOWLEDGEMENT, "").replace(/^[,;\s]+/, ""));
}
