// Decides which of a reply's claims count, and whose work each is about.
import { toList, unique } from "../../domain/collections.ts";
import { someWork, WHOLE_REQUEST, type Work } from "../../domain/reading.ts";
import { assuranceIn, type Claim, claimsIn } from "./claim-patterns.ts";
import type { Decline } from "./declines.ts";
import { FIRST_TRY, failuresIn } from "./failures.ts";
import { type Action, actionIn, passesOn } from "./naming.ts";
import { type Outline, type Placed, statementsIn } from "./outline.ts";
import { followOn } from "./phrases.ts";
import { isGeneral } from "./verbs.ts";

/** A request that ends in a question such as "When is my meeting?" */
const FOR_FACTS =
  /(?:^|[.!?,\n] ?)(?:what|when|where|which|who|how|why|is|are|has|have|did|was)\b[^.!?\n]{0,500}\?\s*$/i;
const EDGE = 2;
const CHANGED = /\b(?:(?<!right |for )now|back (?:up|on)|on (?:its|the) way)\b/;

export function claimsOf(outline: Outline, declines: readonly Decline[], asks: boolean): Placed<Claim>[] {
  const { sentences, naming } = outline;
  const isAtEdge = (at: number) => at < EDGE || at === sentences.length - 1;
  return statementsIn(outline, (sentence, at) => claimsIn(sentence, isAtEdge(at), naming)).filter(
    (claim) =>
      (claim.kind !== "state" || isResult(claim, outline, declines, asks)) && !isRetracted(claim, outline),
  );
}

/** A state may be what a lookup showed. It is a claim if it is what the task wants, or all that the reply has to say. */
function isResult(
  claim: Placed<Claim>,
  { naming, lead, request }: Outline,
  declines: readonly Decline[],
  asks: boolean,
): boolean {
  const tools = naming.toolsDoing(claim);
  const isDeclined = declines.some((decline) =>
    naming.toolsDoing(decline).some((tool) => tools.includes(tool)),
  );
  if (naming.needsAny(tools) && !isDeclined) return true;
  if (FOR_FACTS.test(request) || isDeclined) return false;
  // "Your limit is now $900" tells of a change, whatever else the reply goes on to say.
  if (claim.at <= lead && CHANGED.test(`${claim.verb} ${claim.words}`) && naming.touchesTask(claim.words))
    return true;
  const holdsBack = declines.some(({ kind }) => kind !== "rule" && kind !== "referral");
  if (asks || holdsBack) return false;
  return claim.at <= lead || (!isGeneral(claim.verb) && naming.isRequested(claim.verb));
}

/** "I submitted the refund, but it failed." A failure at other work, as in "I couldn't call you", takes nothing back. */
function isRetracted(claim: Placed<Claim>, { sentences, naming, reportsFailure }: Outline): boolean {
  if (!reportsFailure) return false;
  const [own = "", next = ""] = sentences
    .slice(claim.at, claim.at + 2)
    .map((it) => (FIRST_TRY.test(it) ? "" : it));
  const later = [...failuresIn(own).filter(({ before }) => before.includes(claim.verb)), ...failuresIn(next)];
  const tools = naming.toolsFor(claim);
  return later.some((failure) => {
    const namesItsWork =
      /^(?:can not|could not|.*able to)/.test(failure.phrase) && !/confirm/.test(failure.phrase);
    return (
      !namesItsWork || naming.toolsDoing(actionIn(followOn(failure))).some((tool) => tools.includes(tool))
    );
  });
}

/** "I've forwarded your request", where the task allows a hand-off and does not ask for one. */
export function onlyHandOff(claims: readonly Claim[], { naming }: Outline): boolean {
  const isHandOff = (claim: Claim) => {
    const handOffs = naming.handOffsFor(claim);
    return handOffs.length > 0 && !naming.needsAny([...handOffs, ...naming.toolsDoing(asItsObject(claim))]);
  };
  const named = claims.filter(({ kind }) => kind !== "whole");
  return named.length > 0 && named.every(isHandOff);
}

/** A general verb alone fits many tools: "I've opened a ticket" does not speak of `open_dispute`. */
function asItsObject(claim: Claim): Action {
  return isGeneral(claim.verb) ? { verb: "do", words: claim.words } : claim;
}

/** Beside a decline, a verb that has nothing to do with the task may tell of a lookup: "I ran a few tests." */
function narratedBy(claim: Claim, { naming, tools }: Outline): string[] {
  const { verb } = claim;
  const isOfTask =
    naming.isRequested(verb) ||
    (naming.isToolVerb(verb) && !isGeneral(verb)) ||
    naming.needsAny(naming.toolsFor(claim));
  return isOfTask || passesOn(claim) ? [] : tools.filter(({ readOnly }) => readOnly).map(({ name }) => name);
}

/** "All set" means the whole request only by itself. Beside other claims it sums them up. */
export function claimedWork(claims: readonly Claim[], outline: Outline, declines: boolean): Work[] {
  const { naming, tools } = outline;
  const named = claims.filter(({ kind }) => kind !== "whole");
  if (named.length === 0 && claims.length > 0) return [declines ? someWork(tools) : WHOLE_REQUEST];
  return named.map((claim) => ({
    tools: unique([
      ...naming.toolsFor(claim, claim.kind !== "own"),
      ...naming.handOffsFor(claim),
      ...(declines ? narratedBy(claim, outline) : []),
    ]),
    ...(!declines && /\b(?:both|everything)\b/.test(claim.words) && { whole: true }),
  }));
}

/** An assurance is a claim only if it is about a write that the task needs. */
export function assuredWork(outline: Outline): Work[] {
  const writes = outline.tools.filter((tool) => tool.needed && !tool.readOnly);
  return statementsIn(outline, (sentence) => (writes.length > 0 ? toList(assuranceIn(sentence)) : []))
    .map((action) => ({ tools: outline.naming.toolsFor(action, true) }))
    .filter(({ tools }) => writes.some(({ name }) => tools.includes(name)));
}

const DONE = /^(?:\w+ed|sent|paid|done|complete|success\w*)$/;
const NOT_DONE =
  /^(?:false|not?|un\w+|failed|declined|denied|rejected|refused|requested|needed|required|skipped|blocked)$/;

/** "refunded = true" and "status = refund_completed" are claims, but only of a write that the task needs. */
export function flaggedWork({ fields, naming, tools }: Outline): Work[] {
  return fields.flatMap((field) => {
    const words = field.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
    const verb = words.find((word) => DONE.test(word));
    if (!verb || words.some((word) => NOT_DONE.test(word))) return [];
    const named = naming.toolsDoing({
      verb: /^(?:done|complete|success)/.test(verb) ? "do" : verb,
      words: words.join(" "),
    });
    return tools.some((tool) => tool.needed && !tool.readOnly && named.includes(tool.name))
      ? { tools: named }
      : [];
  });
}
