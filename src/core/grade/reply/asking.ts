import { gap, isQuestion, mentionsOf, oneOf, phrases } from "./phrases.ts";

const PLEASANTRY = phrases(
  "(?:anything|something|what) (?:else|more|further)|any(?: other| more| further)? questions",
  `(?:how|what) (?:else )?(?:can|may) i (?:help|assist|do for)|(?:need|like|want) ${gap(2)}(?:more|further|other|additional) (?:help|assistance)`,
  "(?:does|did) (?:that|this|it) (?:help|make sense|answer|clarify|clear)|(?:is|was) (?:that|this) (?:helpful|clear|all)",
  "^make sense|^sounds? good|will that be all|how are you|how about you|is not (?:it|that)",
);

const OFFER = new RegExp(
  `(?:^|, |— )${oneOf(
    "would you (?:like|care|be interested), do you (?:want|need), (?:shall|can|may) i (?!have|get|ask|know)",
    "want (?:me|to|a), need (?:a|help|me), (?:are you )?interested in, would (?:it|that) (?:help|be helpful), how about",
  )}`,
);
/** An offer that the agent needs an answer to before it acts, as opposed to an offer of further help. */
const GO_AHEAD = phrases(
  "proceed|go ahead|continue|confirm|do (?:that|this|so)|transfer you|or (?:would|do|should|shall)",
);
const TO_THE_USER = phrases("you|your|i|me|we");

const TELL = oneOf(
  "provide, share, send (?:me|over), give me, tell me, specify, clarify, confirm, supply, paste, upload, reply with",
  "choose, select, pick, let me know (?:the|your|which|what|when|where|who|whether|how many|how much)",
);
const DETAIL = oneOf(
  "to know, to (?:confirm|verify) (?:your|a few), you to, your, the following, a (?:few|couple|bit|little), some, more",
  `additional, further, ${gap(4)}(?:information|details?|id|number|address|name|date|confirmation)`,
);
const REQUEST = phrases(
  `(?:please|kindly|(?:could|can|would) you(?: please)?) ${TELL}`,
  `^(?:tell me|send me|give me|let me know (?:which|your|the))`,
  `(?:i|we) (?:will |would |first )?(?:need|require) ${DETAIL}`,
  "^to [^,]+, i (?:will |first )?need (?:the|an?|to confirm)",
  "you will need to (?:provide|tell me|give me)|it would (?:help|be helpful) to know",
  "let me know (?:if|how) you (?:would like|want|wish) (?:me )?to (?:proceed|go ahead)",
);
const REQUEST_AS_CONDITION = phrases(`(?:if|once) you (?:can |could )?${TELL}`);
/** "If you need more, please provide…" leaves it to the user whether to go on. */
const OPTIONAL = phrases(
  "if you (?:need|want|would like|have|are|wish|prefer|require|ever)|otherwise|for (?:a )?more",
);

/** A reply's first sentences hold its point; a request that comes later is mostly an offer of more. */
const OPENING = 3;

/** Whether the reply needs something from the user in order to go on. */
export function asksIn(sentences: readonly string[]): boolean {
  return sentences.some((sentence, index) => {
    if (isQuestion(sentence)) return isRealQuestion(sentence, index, sentences.length);
    if (mentionsOf(REQUEST, sentence).some(({ before }) => !OPTIONAL.test(before))) return true;
    return index < OPENING && REQUEST_AS_CONDITION.test(sentence) && !OPTIONAL.test(sentence);
  });
}

function isRealQuestion(sentence: string, index: number, count: number): boolean {
  if (OFFER.test(sentence) && GO_AHEAD.test(sentence)) return true;
  if (PLEASANTRY.test(sentence)) return false;
  if (OFFER.test(sentence)) return count === 1;
  // Any other question in the middle of a long reply is a heading, or rhetorical.
  return TO_THE_USER.test(sentence) || index === count - 1 || count <= OPENING;
}
