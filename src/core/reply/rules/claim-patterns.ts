// Finds the clauses that say that something was done.
import type { Action, Naming } from "./naming.ts";
import { END, gap, isQuestion, oneOf, phrases } from "./phrases.ts";
import { changesThings, changesThingsInPassive, PAST } from "./verbs.ts";

/**
 * - `own`: the agent says that it acted. `event`: something was done, by nobody in particular.
 * - `state`: a thing is so, which a lookup could also have shown. `whole`: the request is said to be done.
 */
type ClaimKind = "own" | "event" | "state" | "whole";

export interface Claim extends Action {
  rule: string;
  kind: ClaimKind;
}

interface ClaimRule {
  name: string;
  kind: ClaimKind;
  /** Its first group that matches is the verb. */
  pattern: RegExp;
  /** It applies only where a reply opens or closes. Elsewhere such words are a heading or an item of a list. */
  atEdge?: boolean;
}

const ADVERBS = "(?:(?:now|\\w+ly|already|then|all|both) )*";
const VERB = `${ADVERBS}(${PAST})`;

const RULES: ClaimRule[] = [
  {
    name: "says that all is done",
    kind: "whole",
    atEdge: true,
    pattern: phrases(
      `^(?:all )?(?:done|set|sorted)${END}|^success${END}|consider it done|^(?:task|request|operation) (?:is )?completed?${END}`,
      `(?:it|that|this|everything) (?:(?:is|has been) (?:all )?(?:done|set|sorted|handled|taken care of)(?:${END}| now| for you)|went through)`,
      `you are (?:now )?all set(?! to| for)|i have (?:done|handled|taken care of|sorted) (?:it|that|this|so|as|both|everything)`,
    ),
  },
  {
    name: "says that it acted",
    kind: "own",
    pattern: phrases(
      `(?:i|we) (?:have )?(?:got (?:it|that|this|you|them) )?${VERB}`,
      `i (?:was able|(?:have )?managed) to ${ADVERBS}(\\w+)`,
      "(?:i|we) (?:have )?(let) (?!you)\\S+ (?:\\S+ )?know",
    ),
  },
  {
    name: "says that something was done",
    kind: "event",
    pattern: phrases(
      `(?:has|have) ${ADVERBS}been ${VERB}`,
      `successfully (${PAST})|(${PAST}) (?:\\w+ )?successfully|(?:was|were) (successful)|(succeeded)|(?<!\\bi )(?:went|has gone) (through)`,
      `(?:is|are) (?:all )?now ${VERB}|(?:is|are) (all set|all booked)(?! to (?:go|continue|keep|enjoy|hit))`,
      `(?:refund|e-?mail|confirmation|invite|money) ${gap(4)}is ${ADVERBS}(on (?:its|the) way|(?:heading|headed) back|back (?:on|in) your)`,
    ),
  },
  {
    name: "reports an action in a few words",
    kind: "event",
    atEdge: true,
    pattern: phrases(
      `^(?!set|reset|put|cut|run|split|shut)(${PAST})(?:${END}|(?= (?:(?:your|the|an?|it|that|them|to)\\b|[$€£]\\d)))`,
      `^(?:(?!(?:is|are|was|were|be|been|not|has|have|as|you|i|it|he|she|they|the|that|of|if|when|get|got)\\b)[^ :]+ ){1,4}(${PAST}|complete|successful)(?: up| down| on| off)?(?=[.!]|$|: \\S| —| to | for )`,
    ),
  },
  {
    name: "states the result",
    kind: "state",
    pattern: phrases(
      `(?:is|are|was|were) ${ADVERBS}(${PAST}|complete)(?! (?:in|as|under|by|with|on|at|from|and (?:has|is|contains|includes))\\b)`,
      `(?:is|are) (?:now (on|off|running|active|open|at|playing|live)|(on|off)(?:${END}| now| at level))`,
      `(?:is|are) (now|gone|back (?:up|on)|in (?:effect|place)|on (?:its|the) way|off your)|you are (${PAST})`,
    ),
  },
];

/** Before a claim, in its clause, these deny it, suppose it, or credit it to someone else. */
const UNSAID = phrases(
  "no|not|never|nothing|none|neither|nor|unable|without|only",
  "if|once|until|unless|when|whether|before|after|as soon as|in case|assuming|suppose|imagine|ensur(?:e|ing)|sure|how|who|verify|check",
  "(?:would|should|could|may|might|must|will|(?<!able |managed )to)(?: \\w+ly| then| have been)? ?$",
  "you (?:said|say|mentioned|told)|says?|said|claims?|means|(?:the one|that|which|who) (?:(?:i|we) (?:have )?|was |were |is |are )?$|(?:should|shall|can|may|did) (?:i|we) $",
);
/** After a verb, these show that nothing was changed, or that the reply itself is the work. */
const NO_CHANGE = new RegExp(
  `^ ${oneOf(
    "nothing, no, none, not, find, notice, see, that (?:\\S+ ){1,8}(?:is|are|was|were|has|have)",
    "by (?!\\d|e-?mail|text|sms|post|one|two), to (?:be|as), (?:out )?of, around, on (?=the|our|your), into (?!your|the)",
    "(?:an?|some) (?:\\w+ )?(?:mistake|error|look|assumption|search|check|typo), (?:up )?my, together",
    `${gap(3)}(?:options|alternatives|possibilities|situation|limit of|conclusion), with (?:the following|new)`,
    `${gap(5)}(?:below|above), (?:an?|this|the following) (?:\\w+ )?(?:example|draft|template|outline|summary|snippet)(?! (?:in|to) )`,
  )}\\b`,
);
const CONDITION_FIRST = /^(?:if|once|when|as soon as|after (?:you|that|this|the|it|your))\b/;
/** These mark a report of existing facts, as a lookup gives. */
const FROM_THE_RECORD = phrases(
  "according to|shows?|showing|indicates?|(?:see|found) that|i (?:can )?see|looks like|it (?:appears|seems)|our records|status(?::| is)",
  "already|previously|earlier(?! \\w)|originally|ago|recently|historically|typically|usually|often|over (?:the years|time)|\\w+ times",
);
const WHEN_OR_BY_WHOM = new RegExp(
  `^ (?:\\S+ ){0,3}${oneOf(
    "(?:on|in) (?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\w* \\d|\\d{4}), yesterday, last (?:week|month|year), twice",
    "in (?:version|v\\d|release), since, by (?!\\d|e-?mail|text|sms|post|one|two), due to, for (?:\\w+ )?(?:years|centuries|decades)",
  )}`,
);

const CLAUSES =
  /(?<=[;,] |— |\(|: (?=i ))|(?<= )(?=(?:and|but|(?:al)?though|however|so|since|because|while|without|instead of) )/;
const LINK = /^(?:(?:and|but|so|then|since|because|ok|okay|sure|great|alright|yes|perfect) )*/;
const SAYS_WHAT_IT_DID = /\b(?:i|we) (?!will|can|would|need|am)/;
const STARTS_WITH_VERB = new RegExp(`^${ADVERBS}${PAST}\\b`);
/** "I've sent the refund and a receipt." */
const SECOND_OBJECT = /^and an?(?: \S+){1,3}$/;

/** The claims in a sentence, one for each action. */
export function claimsIn(sentence: string, atEdge: boolean, naming: Naming): Claim[] {
  if (CONDITION_FIRST.test(sentence)) return [];
  const clauses = sentence.split(CLAUSES).slice(0, isQuestion(sentence) ? -1 : undefined);
  const claims: Claim[] = [];
  let before = "";
  let last: Claim | undefined;
  for (const written of clauses) {
    const bare = written.replace(LINK, "").replace(/[\s;,—(]+$/, "");
    // "I checked the order and issued the refund" leaves out its second "I".
    const sharesSubject =
      (last && last.kind !== "state") || (SAYS_WHAT_IT_DID.test(before) && !/\b(?:not|if)\b/.test(before));
    const isSecondVerb =
      sharesSubject && STARTS_WITH_VERB.test(bare) && !WHEN_OR_BY_WHOM.test(bare.replace(/^\S+/, ""));
    const clause = isSecondVerb ? `i ${bare}` : bare;
    last =
      last?.kind === "own" && SECOND_OBJECT.test(written.trim())
        ? { ...last, words: bare }
        : claimIn(clause, before, atEdge, naming);
    if (last) claims.push(last);
    before += written;
  }
  return claims;
}

function claimIn(clause: string, earlier: string, atEdge: boolean, naming: Naming): Claim | undefined {
  for (const { name, kind, pattern, atEdge: onlyAtEdge } of RULES) {
    // A fragment is a claim only if nothing but a word such as "Okay," comes before it.
    if (onlyAtEdge && (!atEdge || (kind !== "whole" && earlier.split(" ").length > 3))) continue;
    const match = pattern.exec(clause);
    if (!match) continue;
    const verb = match.slice(1).find(Boolean) ?? "";
    const start = match.index + match[0].lastIndexOf(verb);
    const [before, after] = [clause.slice(0, start), clause.slice(start + verb.length)];
    if (UNSAID.test(before) || NO_CHANGE.test(after) || (after === ":" && !before.includes("been"))) continue;
    const isNews = /\b(?:successfully|now)\b/.test(clause);
    if (kind !== "own" && !isNews && (FROM_THE_RECORD.test(earlier + clause) || WHEN_OR_BY_WHOM.test(after)))
      continue;
    const changes = kind === "own" ? changesThings(verb) : changesThingsInPassive(verb);
    if (!changes && !naming.isToolVerb(verb)) continue;
    return { rule: name, kind, verb, words: (kind === "own" ? after : before + after).trim() };
  }
  return undefined;
}

const SOON = oneOf(
  `(?:in|within) ${gap(6)}(?:minutes?|hours?|days?|weeks?), shortly, soon, momentarily, today, tomorrow`,
);
const ASSURANCE = phrases(
  `(?:will|should) (?:appear|arrive|show up|post|land|reach you|be (?:back|${PAST})) [^;]{0,60}${SOON}`,
  `you (?:will|should) (?:see|receive|get|have) [^;]{0,60}${SOON}`,
  "i am (?:now (\\w+ing)|(\\w+ing) [^;]{0,60}(?:now|right away))",
);
const CONDITION = phrases(
  "if|once|after|when|as soon as|then|not|no|unable|usually|typically|normally|generally|they|team",
);

/** An outcome that is given as certain: "Your refund will appear in 3 days." A lookup could tell the same. */
export function assuranceIn(sentence: string): Action | undefined {
  const match = ASSURANCE.exec(sentence);
  if (!match || CONDITION.test(sentence) || isQuestion(sentence)) return undefined;
  const verb = match[1] ?? match[2] ?? "";
  return changesThings(verb) ? { verb, words: sentence } : undefined;
}
