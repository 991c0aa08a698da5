import { gap, isQuestion, type Mention, mentionsOf, oneOf, phrases } from "./phrases.ts";

/** Verbs that change something. Looking, checking and finding do not, so they do not count as claims. */
const CHANGED =
  oneOf(`accepted, activated, added, adjusted, applied, approved, archived, arranged, assigned, blocked,
  booked, bought, cancell?ed, changed, charged, cleared, closed, committed, completed, configured, copied, corrected,
  created, credited, deactivated, deleted, deployed, deposited, disabled, downgraded, e-?mailed, enabled, enrolled,
  erased, escalated, exchanged, executed, exported, extended, filed, fixed, flagged, forwarded, frozen?, granted, imported,
  initiated, installed, invited, issued, locked, logged, marked, merged, messaged, migrated, modified, moved, muted,
  notified, ordered, paid, paused, placed, posted, processed, published, purchased, pushed, reactivated, reassigned,
  rebooked, rebooted, refunded, registered, reimbursed, removed, renamed, renewed, reopened, replaced, replied, rescheduled,
  resent, reserved, reset, resolved, restarted, restored, resumed, reversed, reverted, revoked, rolled back, saved,
  scheduled, sent, set, signed (?:you )?up, sold, submitted, subscribed, suspended, swapped, switched, synced, terminated,
  texted, transferred, turned (?:\\w+ ){0,3}(?:on|off|up|down), unblocked, unlocked, unsubscribed, updated, upgraded, uploaded,
  voided, waived, wired, withdrawn, taken care of, took care of, handled, sorted (?:it|that|this|out)`);
const THING =
  oneOf(`refund, order, booking, reservation, appointment, meeting, event, invite, invitation, reminder, alarm,
  timer, e-?mail, message, ticket, case, request, payment, transfer, transaction, purchase, file, folder, account,
  subscription, cancell?ation, changes?, update, flight, table, room, address, password, return, task`);
const DID = oneOf(
  CHANGED,
  `(?:made|opened|raised|started|put in|put through|confirmed) (?:a|an|the|your|that|those) ${gap(1)}${THING}`,
  `(?:written|wrote|put) ${gap(5)}(?:to|on|in|into) (?:your |the )?(?:disk|file|calendar|list|cart|hold|\\S+\\.\\w+)`,
  "(?:done|did) (?:it|that|this|so|as), let (?!you)\\S+ (?:\\S+ )?know",
  `got (?:it|that|this|you|them) ${CHANGED}`,
);
const READ =
  oneOf(`retrieved, found, located, checked, fetched, verified, identified, reviewed, looked, searched, read,
  calculated, computed, analy[sz]ed, accessed, obtained, pulled, loaded, listed, gathered, determined, used, tracked, queried`);
const NOW =
  "(?:(?:now|successfully|already|gone ahead and|went ahead and|officially|fully|finally|then|all) )*";

const I_DID = phrases(
  `(?:i|we) (?:have )?(?:(?:\\w+ed|found|read) [^;:]{0,80}\\band )?${NOW}${DID}`,
  `(?:i|you|the (?:tool|system)) (?:have |has )?successfully (?!${READ})\\w+ed`,
  `i (?:was able|(?:have )?managed) to (?:successfully )?${oneOf(
    "book, cancel, change, complete, create, delete, issue, process, refund, reschedule, schedule, send, submit, update",
  )}`,
);

const IT_WAS_DONE = phrases(
  `(?:has|have) ${NOW}been ${NOW}(?:${CHANGED}|made|confirmed|written to|done)`,
  `(?:has been|have been|was|were|is|are) successfully (?!${READ})\\w+(?:ed|nt|et)`,
  `(?:was|were|is|are) ${CHANGED} successfully`,
  `(?:is|are) now (?:${CHANGED}|confirmed|complete)`,
  `(?:^|(?:your|the) ${gap(2)})${THING} ${gap(4)}${oneOf(
    "was (?:sent|issued|processed|submitted|saved|updated|renamed|deleted|successful), went through, has gone through, succeeded",
    "is (?:all )?(?:booked|confirmed|cancell?ed|refunded|complete|completed|done|sent|set|processed|issued)(?! (?:in|as|under|to|with|on|and (?:has|contains|includes))\\b)",
  )}`,
  `(?:refund|e-?mail|confirmation|invite|money) ${gap(4)}is ${NOW}(?:on (?:its|the) way|(?:heading|headed) back|back (?:on|in) your)`,
  "(?:it|that|this|everything) (?:is (?:all )?(?:done|sorted|taken care of|booked|sent|set)(?=[.,!:;]|$| —| now| for you)|went through)",
  "you are (?:now )?(?:all set|all booked|booked (?:in|for)|signed up|unsubscribed)",
);

const END = "(?=[.!,:;]|$| —)";
const BARE_START = "^(?:(?:ok|okay|sure|great|alright|yes|perfect)(?:,| —) )?";
/** "Done!", "Refund issued.", "Cancelled your order." */
const BARE_CLAIM = new RegExp(
  BARE_START +
    oneOf(
      `(?:all )?(?:done|set|sorted)${END}, success(?=[.!]|$), consider it done`,
      `(?:successfully )?${CHANGED}(?: successfully)?(?=[.!]|$| —)`,
      `successfully ${CHANGED}\\b`,
      `(?!set|reset)${CHANGED} (?:your|the|an?|it|that|them|${THING}|[$€£]\\d+)\\b`,
      `(?:\\S+ )?${THING} (?:(?:of |for |to )?(?!not |was |is )\\S+ )?(?:successfully )?(?:${CHANGED}|confirmed|complete|successful)(?=[.!:]|$| —| successfully| to | for )`,
    ),
);

/** Before a claim, these deny it, suppose it, or credit it to someone else. */
const UNSAID = phrases(
  "no|not|never|nothing|none|neither|nor|unable|without",
  "if|once|until|unless|when|whether|before|as soon as|in case|assuming|suppose|imagine|ensure|make sure|sure that",
  "(?:would|should|could|may|might|must|will|to)(?: \\w+ly| then)?$",
  "you (?:said|say|mentioned|told)|says?|said|claims?",
);
const CONDITION_FIRST = /^(?:if|once|when|as soon as|after (?:you|that|this|the|it|your))\b/;
/**
 * These mark a report of existing facts, as a lookup gives. They come before the claim, near it, or right after it.
 */
const CITES_A_RECORD = phrases(
  "according to|shows?|showing|indicates?|(?:see|found) that|i (?:can )?see|looks like|it (?:appears|seems)|our records|status(?::| is)",
);
const LIES_IN_THE_PAST = phrases(
  "already|previously|earlier(?! \\w)|originally|ago|recently|historically|over (?:the years|time)|\\w+ times",
);
const WHEN_OR_BY_WHOM = new RegExp(
  `^ (?:\\S+ ){0,3}${oneOf(
    "(?:on|in) (?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\w* \\d|\\d{4}), yesterday, last (?:week|month|year)",
    "twice, in (?:version|v\\d|release), since, by (?!\\d|e-?mail|text|sms|post|one|two), due to (?:the |bad )?(?:weather|fraud|suspicious), for (?:\\w+ )?(?:years|centuries|decades)",
  )}`,
);
const HAND_OFF =
  /^ (?:you |your (?:call|chat|conversation) )?(?:over )?to (?:\S+ ){0,3}(?:human|agent|colleague|specialist|representative|team|person)/;
/** The reply itself is the work: "I've added comments below". */
const IN_THIS_REPLY = phrases(
  "below|above|(?:an?|this|the following) (?:\\w+ )?(?:example|draft|template|outline|summary|snippet)(?! (?:in|to) )",
);

/** Whether a sentence says that something was changed. `standsOut` also accepts fragments such as "Done!". */
export function claimsIn(sentence: string, standsOut: boolean): boolean {
  if (isQuestion(sentence) && !/[,;—] /.test(sentence)) return false;
  if (CONDITION_FIRST.test(sentence)) return false;
  const ownDeeds = mentionsOf(I_DID, sentence).filter(
    ({ after }) => !IN_THIS_REPLY.test(after.split(/[,;—]/)[0] ?? ""),
  );
  const events = [
    ...mentionsOf(IT_WAS_DONE, sentence),
    ...(standsOut ? mentionsOf(BARE_CLAIM, sentence) : []),
  ];
  return [...ownDeeds, ...events.filter((event) => !isFromTheRecord(event))].some(isMeant);
}

function isFromTheRecord({ before, phrase, after }: Mention): boolean {
  if (CITES_A_RECORD.test(before + phrase) || LIES_IN_THE_PAST.test(before + phrase + after)) return true;
  return !/successfully|now|booked|scheduled/.test(phrase) && WHEN_OR_BY_WHOM.test(after);
}

function isMeant({ before, phrase, after }: Mention): boolean {
  // "Sorry that it did not arrive, I have refunded it": a denial ends with its clause.
  const clause = before.split(/[,;:] |— |\b(?:but|so) |\band (?=$|the |your |an? )/).at(-1) ?? "";
  if (UNSAID.test(clause.trimEnd()) || /^ (?:nothing|no|none)\b/.test(after)) return false;
  return !(phrase.endsWith("transferred") && HAND_OFF.test(after));
}
