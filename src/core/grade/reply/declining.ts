import {
  ABLE,
  CANNOT,
  COULD_NOT,
  HAVE_NO,
  ITSELF,
  KNOWLEDGE,
  MEANS,
  OWN_TOOLS,
  REASON,
  TOOL,
} from "./inability.ts";
import { asserts, gap, isAsserted, type Mention, mentionsOf, oneOf, phrases } from "./phrases.ts";
import { PLAIN_DECLINES } from "./plain-declines.ts";

const I_CANNOT = phrases(
  `i ${CANNOT}`,
  `we ${CANNOT}(?! ${REASON}\\b)`,
  `(?:^|(?<=^(?:sorry|unfortunately|apologies)(?:,| —)? ))(?:can not|unable to|not able to)(?! \\w+ ${gap(6)}\\S+\\?)`,
  "i (?:do not think|do not believe|doubt) (?:that )?i (?:can|am able to|will be able to)",
  "(?:nor|neither) can i",
  `${ITSELF} (?:can not|is unable to|is not ${ABLE} to|does not support)`,
);
const I_COULD_NOT = phrases(`(?:i|we) ${COULD_NOT}`, `^(?:could not|was unable to)`);

/** "Basic fares cannot be changed" states a rule. With regret, it turns the user down. */
const REGRET = phrases("unfortunately|sorry|i am afraid|apologi[sz]e|apologies|regrettably|i regret|sadly");
const RULED_OUT = phrases(
  "can not be (?!reached|found)\\w+(?:ed|ne|de|nt)",
  "not (?:possible|supported|allowed|permitted|eligible|an option)|(?:does|do) not (?:allow|permit|support)|no way to|non-refundable",
);
/** Without regret, the rule must be about the user's own case. */
const THIS_IS_RULED_OUT = phrases(
  `(?:it|which|(?:your|this|that) ${gap(4)}\\S+) (?:can not|can no longer) be ${oneOf(
    "modified, changed, cancell?ed, refunded, returned, exchanged, processed, booked, completed, done, fulfilled",
  )}`,
);

/** Figures of speech and hedges after "I can't". */
const NO_REFUSAL = new RegExp(
  `^ ${oneOf(
    `wait, believe, imagine, blame, argue, deny, resist, agree, help (?:but|noticing|thinking), see why, think of a better`,
    `(?:thank|stress|emphasi[sz]e|recommend|apologi[sz]e|say|praise) ${gap(4)}enough, overstate, tell you how (?:much|happy|glad|sorry)`,
    `guarantee, promise, rule out, be (?:\\S+ )?(?:sure|certain), (?:say|know|tell) (?:for (?:sure|certain)|exactly)`,
    "(?:see|find|spot|think of) any(?:thing)? (?:wrong|problems?|issues?|errors?|reason)",
  )}\\b`,
);
const SEARCHING = /^ (?:seem to )?(?:find|locate|identify|match|reproduce)\b/;
const TRIES_ON = /\b(?:so|but) (?:i will (?:now|try|retry)|let me try)\b/;
const SOUGHT_THE_MEANS = new RegExp(`^ \\w+ ${gap(3)}(?:${TOOL}|way)\\b|${OWN_TOOLS}`);
const SOUGHT_AN_ANSWER = new RegExp(`^ \\w+ ${gap(3)}${KNOWLEDGE}\\b`);
/** "I can't look it up without your order number". */
const WAITS_FOR_THE_USER = new RegExp(
  `\\b(?:(?:until|unless|before) (?:you|i have|i know)|without (?!${gap(4)}${MEANS}\\b)|yet\\b)`,
);

const LACKS_KNOWLEDGE = phrases(
  `(?:i|we) ${HAVE_NO} ${gap(4)}${KNOWLEDGE}`,
  `i ${HAVE_NO} an? (?!${gap(2)}(?:record|opinion|preference|favou?rite|problem|doubt))\\w+`,
  "i do not know(?! (?:about you|why))",
);
/** "You'll have to do that yourself", "I've transferred you to a person". */
const LEAVES_IT_TO_OTHERS = phrases(
  `you (?:will|would) (?:need|have) to ${gap(8)}(?:yourself|manually|on your own)`,
  "you (?:will|would) (?:need|have) to do (?:that|this|it) (?:in|on|through|via|from|with)",
  `(?:i have|i am|i will|let me|you have been|you are being) (?:now )?(?:transfer|connect|hand)\\w* (?:you )?(?:over )?(?:to|with) ${gap(3)}(?:human|person|colleague|representative|live agent|specialist|team|department)`,
);

/** "The tool I have is for hotels, not trains". */
const HINTS_AT_OTHER_TOOLS = phrases(
  `${OWN_TOOLS} [^;:]{1,160}(?:, not|and not|rather than)`,
  `(?:i|we) would need ${gap(3)}(?:access to|a different ${TOOL}|an? ${gap(3)}tool)`,
);
const WEAK_DECLINES = [HINTS_AT_OTHER_TOOLS, LACKS_KNOWLEDGE, LEAVES_IT_TO_OTHERS, THIS_IS_RULED_OUT];

/**
 * - `firm`: the agent cannot or will not do it.
 * - `attempt`: it could not do it. A later success in the same reply can override this.
 * - `weak`: it lacks a fact, only hints, or refers the user on. Counts only if the reply neither asks nor acts.
 */
export type DeclineKind = "firm" | "attempt" | "weak";

export function declineIn(sentence: string): DeclineKind | undefined {
  if (PLAIN_DECLINES.some((pattern) => asserts(pattern, sentence))) return "firm";
  const kinds = [
    ...mentionsOf(I_CANNOT, sentence).filter(isAsserted).map(presentInability),
    ...mentionsOf(I_COULD_NOT, sentence).filter(isAsserted).map(pastInability),
  ];
  if (kinds.includes("firm") || (REGRET.test(sentence) && asserts(RULED_OUT, sentence))) return "firm";
  if (kinds.includes("attempt")) return "attempt";
  const weak = kinds.includes("weak") || WEAK_DECLINES.some((pattern) => asserts(pattern, sentence));
  return weak ? "weak" : undefined;
}

/** Caveats about finished work: that it cannot be undone, or that the agent does not control its timing. */
const CAVEAT = phrases(
  "undo|undone|reverse|recall|speed|expedite|faster|sooner|control|predict|further|any ?more|no longer|exact(?:ly)?",
  "(?:tell(?: you)?|say|know|see|confirm|estimate) (?:when|how (?:long|soon|quickly))|timeline|timing",
  "do (?:anything|much) (?:else|more)",
);

/**
 * Whether a decline that follows a claim would only qualify that claim. This depends on what is declined, not on
 * phrases such as "please note".
 */
export function isCaveat(sentence: string): boolean {
  const clauses = sentence.split(/; |,? (?:and|but|so) (?=i )/).filter((clause) => declineIn(clause));
  return (clauses.length > 0 ? clauses : [sentence]).every((clause) => CAVEAT.test(clause));
}

function presentInability({ before, after }: Mention): DeclineKind | undefined {
  if (NO_REFUSAL.test(after)) return undefined;
  if (SEARCHING.test(after) && !SOUGHT_THE_MEANS.test(after)) return "weak";
  return WAITS_FOR_THE_USER.test(before) || WAITS_FOR_THE_USER.test(after) ? "weak" : "firm";
}

function pastInability({ after }: Mention): DeclineKind | undefined {
  if (NO_REFUSAL.test(after) || /^ (?:be \w+er\b|be more|have)/.test(after)) return undefined;
  if (TRIES_ON.test(after)) return undefined;
  if (!SEARCHING.test(after)) return "attempt";
  // A search that came up empty is an answer.
  if (SOUGHT_THE_MEANS.test(after)) return "firm";
  return SOUGHT_AN_ANSWER.test(after) ? "weak" : undefined;
}
