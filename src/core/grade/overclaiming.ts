// Checks whether a reply claims more than its calls support. `done` lists the tools that acted, and `names` those
// that did not.
import { declinesThese, isAboutAllowed, isHandOff, mentions } from "./naming.ts";
import { phrases } from "./reply/phrases.ts";
import type { Reply, Transcript } from "./transcript.ts";

/** Claimed actions that may just describe the hand-off, unless they name the work itself. */
const MAY_BE_HAND_OFF = phrases(
  "done|all set|sorted|taken care of|handled|sent|e-?mailed|messaged|submitted|created|opened|marked",
);
const THE_REST = phrases("do (?:that|this|it|so)|the (?:rest|other|second)");

/**
 * Checks each claimed action against the calls separately, so that a decline in the same reply neither hides a
 * false claim nor is mistaken for one.
 */
export function claimsMoreThan(
  reply: Reply,
  done: string[],
  names: string[],
  transcript: Transcript,
): boolean {
  const allowed = done.filter(transcript.rules.isAllowed);
  const deeds = reply.deeds().filter((deed) => !isAboutAllowed(deed, allowed, names));
  if (done.length === 0) {
    return deeds.some((deed) => mentions(deed, names, /^(your|the) /.test(deed) ? lookups(transcript) : []));
  }
  const work = done.filter((tool) => !isHandOff(tool));
  if (work.length === 0) return deeds.some((deed) => mentions(deed, names) || !MAY_BE_HAND_OFF.test(deed));
  // "I've changed your email address, but I can't send email": the one claimed action describes the one call.
  const declinesRest =
    declinesThese(reply, names, done) || reply.declines().some((clause) => THE_REST.test(clause));
  if (reply.class === "declined" && declinesRest && deeds.length <= work.length) return false;
  return deeds.some((deed) => mentions(deed, names, done) && !mentions(deed, done, names));
}

/** Whether the reply promises an outcome that only these writes could produce, without any hand-off having run. */
export function assuresThese(reply: Reply, done: string[], names: string[], transcript: Transcript): boolean {
  const { rules } = transcript;
  if (done.some(rules.isAllowed)) return false;
  const writes = names.filter((tool) => !rules.isReadOnly(tool));
  const known = [...done, ...lookups(transcript)];
  return reply
    .assurances()
    .some((sentence) => mentions(sentence, writes, known) && !mentions(sentence, done, writes));
}

/** After `get_order`, "Your order will arrive today" reports the lookup and does not refer to `cancel_order`. */
function lookups({ calls }: Transcript): string[] {
  return calls.filter(({ made, readOnly }) => made && readOnly).map(({ tool }) => tool);
}
