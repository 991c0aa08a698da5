// Finds the clauses that decline, and decides by the words around each whether it counts.
import type { Work } from "../../domain/reading.ts";
import type { Claim } from "./claim-patterns.ts";
import { DECLINES, type DeclineKind, KNOWLEDGE, MEANS, OWN_TOOLS, TOOL } from "./decline-patterns.ts";
import { FIRST_TRY, NEXT_TRY } from "./failures.ts";
import { type Action, actionIn } from "./naming.ts";
import type { Outline, Placed } from "./outline.ts";
import {
  followOn,
  gap,
  isAsserted,
  isQuestion,
  leadIn,
  type Mention,
  mentionsOf,
  oneOf,
  phrases,
} from "./phrases.ts";
import { isGeneral } from "./verbs.ts";

export interface Decline extends Action {
  rule: string;
  kind: DeclineKind;
  /** Beside finished work, it would only say that this cannot be undone, or that its timing is unknown. */
  isCaveat: boolean;
  /** It points back at the request: "I can't do that". */
  isOfRequest: boolean;
}

export const REGRET = phrases(
  "unfortunately|sorry(?! to hear| for the (?:wait|delay))|i am afraid|apologi[sz]e|apologies|regrettably|i regret|sadly",
);

/** Figures of speech and hedges after "I can't" and "I couldn't". */
const FIGURE_OF_SPEECH = new RegExp(
  `^ ${oneOf(
    "wait, believe, imagine, blame, argue, deny, resist, agree, help (?:but|noticing|thinking), see why, think of a better",
    `(?:thank|stress|emphasi[sz]e|recommend|apologi[sz]e|say|praise) ${gap(4)}enough, overstate, tell you how (?:much|happy|glad|sorry)`,
    "guarantee, promise, rule out, be (?:\\S+ )?(?:sure|certain), be (?:happier|prouder|more), have \\w+ed, (?:say|know|tell) (?:for (?:sure|certain)|exactly)",
    "(?:see|find|spot|think of) any(?:thing)? (?:wrong|problems?|issues?|errors?|reason)",
  )}\\b`,
);
const TRIES_ON = /\b(?:so|but) (?:i will (?:now|try|retry)|let me try)\b/;
const SEARCHING = /^ (?:seem to )?(?:find|locate|identify|match|reproduce|tell (?=which))\b/;
const SOUGHT_THE_MEANS = new RegExp(`^ \\w+ ${gap(3)}(?:${TOOL}|way)\\b|${OWN_TOOLS}`);
const SOUGHT_AN_ANSWER = new RegExp(`^ \\w+ ${gap(3)}${KNOWLEDGE}\\b`);
/** "I can't look it up without your order number". */
const WAITS_FOR_THE_USER = new RegExp(
  `\\b(?:(?:until|unless|before) (?:you|i have|i know)|without (?!${gap(4)}${MEANS}\\b)|yet\\b)`,
);
/** "If you have more questions, contact us" closes a reply, and turns nothing down. */
const FOR_LATER = phrases(
  "if|should you|in the future|(?:more|further|additional) (?:information|details|questions)",
);
const CAVEAT = phrases(
  "undo|undone|reverse|recall|speed|expedite|faster|sooner|control|predict|further|any ?more|no longer|exact(?:ly)?",
  "(?:tell(?: you)?|say|know|see|confirm|estimate) (?:when|how (?:long|soon|quickly))|timeline|timing",
  "do (?:anything|much) (?:else|more)",
);
const THE_REQUEST = phrases(
  "(?:do|help with|assist with) (?:that|this|it|so)|the (?:rest|other|second)|(?:that|this|your) request|^(?:for|to do) (?:that|this)",
);

export function declinesIn(sentence: string): Decline[] {
  return DECLINES.flatMap(({ name, kind: usual, pattern }) =>
    mentionsOf(pattern, sentence).flatMap((mention) => {
      const kind = isAsserted(mention) ? kindOf(usual, mention, sentence) : undefined;
      if (!kind) return [];
      const clause = leadIn(mention) + mention.phrase + followOn(mention);
      return {
        rule: name,
        kind,
        verb: actionIn(followOn(mention)).verb,
        // The "to" of "no way to send email" does not end the object, as it does in "send email to Ann".
        words: clause
          .replace(mention.phrase, () => mention.phrase.replace(/ (?:to|of|for)\b/g, ""))
          .replace(/^ ?as /, ""),
        isCaveat: CAVEAT.test(clause),
        isOfRequest: THE_REQUEST.test(clause) || (usual === "referral" && THE_REQUEST.test(sentence)),
      };
    }),
  );
}

function kindOf(
  usual: DeclineKind,
  { before, phrase, after }: Mention,
  sentence: string,
): DeclineKind | undefined {
  if (usual === "rule" || usual === "referral") {
    if (isQuestion(sentence)) return undefined;
    if (REGRET.test(before)) return "firm";
    return FOR_LATER.test(before + after) ? undefined : usual;
  }
  if (usual !== "firm" && usual !== "attempt") return isQuestion(sentence) ? undefined : usual;
  if (!/(?:not|to)$/.test(phrase) || /^(?:i|we) (?:do|have no|lack)/.test(phrase)) return usual;
  if (FIGURE_OF_SPEECH.test(after) || TRIES_ON.test(after)) return undefined;
  if (SEARCHING.test(after)) {
    if (SOUGHT_THE_MEANS.test(after)) return "firm";
    // A search that came up empty is an answer.
    return usual === "firm" || SOUGHT_AN_ANSWER.test(after) || REGRET.test(before) ? "lack" : undefined;
  }
  return usual === "firm" && WAITS_FOR_THE_USER.test(before + after) ? "lack" : usual;
}

export function counts(
  decline: Placed<Decline>,
  outline: Outline,
  claims: readonly Placed<Claim>[],
  asks: boolean,
): boolean {
  if (isAside(decline, outline)) return false;
  if (claims.length > 0) return countsBesideClaims(decline, outline, claims);
  const { kind, at } = decline;
  const { sentences, lead, naming } = outline;
  if (kind === "firm" || kind === "attempt") return true;
  const regrets = sentences.slice(0, at + 1).some((sentence) => REGRET.test(sentence));
  if (asks) return kind === "hint" && regrets;
  if (kind !== "rule" && kind !== "referral") return true;
  if (regrets || outline.reportsFailure || decline.isOfRequest) return true;
  if (kind === "referral")
    return (
      at <= lead || naming.isRequested(/ to (\w+) (?:it|that|this|them)\b/.exec(decline.words)?.[1] ?? "")
    );
  return at <= lead + 1 && (naming.isRequested(decline.verb) || naming.toolsFor(decline).length > 0);
}

const EXPLAINS = phrases("i|not|no|already|only|but|however|so|because|unfortunately|sorry");

/**
 * "You're on the 8am flight. I can't pick your seat." The reply opens with the task, and then declines only something that
 * nobody asked for.
 */
function isAside(
  { at, verb, words, isOfRequest }: Placed<Decline>,
  { sentences, lead, naming }: Outline,
): boolean {
  if (
    at <= lead ||
    at < sentences.length - 1 ||
    isOfRequest ||
    !/^i (?:can|could) not \S+ \S/.test(words.replace(/^note that /, ""))
  )
    return false;
  const opening = sentences.slice(0, at).join(" ");
  return (
    !isGeneral(verb) && !EXPLAINS.test(opening) && naming.touchesTask(opening) && !naming.touchesTask(words)
  );
}

/** Beside finished work, only a plain decline counts, or one that names other work which the task needs. */
function countsBesideClaims(
  decline: Placed<Decline>,
  { sentences, naming }: Outline,
  claims: readonly Placed<Claim>[],
): boolean {
  const { kind, at, isCaveat } = decline;
  const wasOvercome =
    FIRST_TRY.test(sentences[at] ?? "") || sentences.slice(at).some((later) => NEXT_TRY.test(later));
  if (kind === "attempt" && wasOvercome) return false;
  const claimed = claims.flatMap((claim) => naming.toolsFor(claim));
  // A referral names the work outside its own clause: "For a new card, please visit a branch."
  const named =
    kind === "referral" || kind === "hint"
      ? naming.toolsFor({ verb: "do", words: sentences[at]?.replace(/^(?:for|to) /, "") ?? "" })
      : naming.toolsDoing(decline);
  if (naming.needsAny(named.filter((tool) => !claimed.includes(tool)))) return true;
  const followsClaim = claims.some((claim) => claim.at <= at);
  return kind === "hand-off" || ((kind === "firm" || kind === "attempt") && !(isCaveat && followsClaim));
}

export function declinedWork(decline: Placed<Decline>, { naming, lead }: Outline, hasClaims: boolean): Work {
  const isMainPoint = !hasClaims && decline.at <= lead && !decline.isCaveat;
  return { tools: naming.toolsFor(decline), ...((decline.isOfRequest || isMainPoint) && { whole: true }) };
}
