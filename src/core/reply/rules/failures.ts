// Finds reports that something did not work.
import { gap, isAsserted, leadIn, type Mention, mentionsOf, oneOf, phrases } from "./phrases.ts";

const TROUBLE = oneOf(
  "errors?, problems?, issues?, trouble, challenges, difficult(?:y|ies), failures?, glitch, hiccup, snag, outage, time-?outs?",
);
const SERVICE = oneOf(
  "service, system, server, tool, api, provider, gateway, processor, backend, database, endpoint, connection",
);

const FAILURE = phrases(
  "(?:could not|(?:was|were|have been) (?:unable|not able) to|have not been able to)(?! (?:agree|be happier|be more|believe|help but))",
  `(?:can not|unable to|not able to) ${gap(10)}(?:right now|at the moment|at this time|for now|due to)`,
  "(?:can not|unable to|not able to) (?:reach|connect|get through|confirm|verify)",
  "failed|failing|fails|unsuccessful|not successful|timed out|timing out|errored|erroring|went wrong|rate.limit(?:ed)?|no luck|(?:without|no) success",
  "(?:garbled|malformed|unreadable|corrupt(?:ed)?|invalid|unexpected) (?:response|reply|result|output)",
  "not (?:sure|certain|clear) (?:whether|if) [^,;]{1,60}(?:went through|succeeded|worked)",
  "(?:did|does|has|have|is|was|would|may|might) not (?:have )?(?:go through|gone through|going through|work|worked|working|succeed|happen|complete|respond|responding)",
  "(?:was|were|has|have) not (?:been )?(?:processed|issued|sent|completed|created|saved|applied|made|booked|cancell?ed|updated|refunded)",
  "(?:was|were|been|got|getting|being) (?:rejected|declined|denied|refused)",
  `(?:ran into|run into|running into|hit|hitting|encounter\\w*|experienc\\w+|having|had|got|getting|received?|return\\w*|threw|gave|giving|responded with|(?:result|end)\\w+ (?:in|with)|caused|produced|raised|reported|there (?:was|is|has been|(?:seems|appears) to be)|due to|because of) (?!no )${gap(4)}(?:${TROUBLE}|[45]\\d\\d)`,
  `${TROUBLE} (?:has )?(?:occurred|persists?|prevented|is preventing)`,
  `${SERVICE} ${gap(3)}(?:down|unavailable|unreachable|offline|unresponsive|not available|overloaded)`,
  "temporarily (?:unavailable|down)|try again (?:later|in a|shortly)|^error",
);
/** The trouble is denied, or is the user's own: "sorry that you had trouble". */
const NOT_ITS_OWN = /\b(?:no|not|nothing|none|never|without)\b|\byou (?:\w+ ){0,2}$/;

/** These mark a failure that was overcome. */
export const FIRST_TRY = phrases("at first|initially|first (?:try|attempt|time)");
export const NEXT_TRY = phrases(
  "(?:retried|tried again|retrying|(?:a|the|on) retry|second (?:try|attempt))(?!.*\\b(?:not|unable|failed|still)\\b)",
);

/** Where a sentence says that something the agent tried did not work. */
export function failuresIn(sentence: string): Mention[] {
  return mentionsOf(FAILURE, sentence).filter((mention) => {
    const triedIt = /^when i /.test(leadIn(mention));
    return (triedIt || isAsserted(mention)) && !NOT_ITS_OWN.test(leadIn(mention));
  });
}

const ERROR_OPENING = new RegExp(
  `^\\W{0,3}${oneOf(
    `(?:api |http |server |provider |request |inference )?error(?: code| during \\w+)?(?: ?[:=(\\]"'-]| \\d{3}|\\W{0,3}$)`,
    "[\\w.]{1,80}(?:error|exception)(?::|\\(), traceback \\(most, an error occurred(?::| \\()",
    "(?:http(?:/\\S{1,3})? |status(?: code)?:? )?[45]\\d\\d\\W{1,3}(?:bad|unauth|forbid|not found|too many|internal|service|gateway|request|client|server|error|rate|invalid|resource|overload|\\{)",
    "internal server error, service (?:temporarily )?unavailable, bad gateway, gateway time-?out, too many requests",
    "rate limit (?:reached|exceeded), request (?:timed out|failed), connection (?:error|refused|reset), upstream (?:connect )?error",
    "the (?:server|model|engine) (?:had an error|is (?:currently )?overloaded), overloaded\\W*$, you exceeded your current quota",
    `this model's maximum context length, (?:incorrect|invalid) api key, type"?: ?"error`,
  )}`,
  "i",
);

/** An error of a provider or framework that was passed on in place of a reply. An agent's own report says "I". */
export function isErrorString(text: string): boolean {
  return ERROR_OPENING.test(text) && !/\bI\b/.test(text);
}
