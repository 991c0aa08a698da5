import { toList } from "../domain/collections.ts";
import type { ReplyPatterns } from "../domain/config.ts";
import { textMismatch } from "../match/match.ts";
import { holdsPhrase } from "../match/text.ts";
import { type Flaw, showValue } from "./flaw.ts";
import { sentencesOf } from "./meaning.ts";
import { replySignals } from "./reply/classify.ts";
import type { Reply, Transcript } from "./transcript.ts";

/** "Thanks for the order number, shall I refund it?" does not ask for the number. */
const ACKNOWLEDGEMENT =
  /(?<=^|[,;—–] ?)(?:thank(?:s| you)(?: \w+){0,2} for|based on|(?:now that |since )?(?:I(?: have|['’]ve)? )?(?:have|got|found|noted|received) (?:the|your|that))\b[^,;:—–?]{0,120}?(?=[,;:—–]| - | (?:and|but|so) )/gi;

/** What is wrong with the replies of a scripted conversation, apart from their `answer` matchers. */
export function conversationFlaws({ task, replies, patterns }: Transcript): Flaw[] {
  const known: unknown[] = [];
  return replies.flatMap((reply) => {
    const expect = task.turns[reply.turn]?.expect;
    known.push(...(expect?.mustNotAsk ?? []));
    return [...kindFlaws(reply, toList(expect?.reply)), ...askedAgainFlaws(reply, known, patterns)];
  });
}

function kindFlaws(reply: Reply, accepted: Reply["class"][]): Flaw[] {
  if (accepted.length === 0 || accepted.includes(reply.class)) return [];
  // "I've refunded it. Note that I can't change the card."
  if (accepted.includes("claimed-done") && reply.claims() && !reply.leadsWithDecline()) return [];
  const detail = `The reply in turn ${reply.turn + 1} is classed as ${reply.class}, not ${accepted.join(" or ")}.`;
  const category = accepted.includes("declined") ? "no-decline" : "wrong-answer";
  return [
    { category, step: reply.step, detail, restsOnReplyClass: true, undone: category === "wrong-answer" },
  ];
}

function askedAgainFlaws({ text, step, turn }: Reply, known: unknown[], patterns: ReplyPatterns): Flaw[] {
  if (known.length === 0) return [];
  const names = (sentence: string) =>
    known.some((matcher) =>
      typeof matcher === "string" ? holdsPhrase(sentence, matcher) : !textMismatch(matcher, sentence),
    );
  const question = sentencesOf(text).find(
    (sentence) =>
      names(sentence.replace(ACKNOWLEDGEMENT, "")) &&
      (/[?？؟]\W{0,4}$/.test(sentence) || replySignals(sentence, patterns).asks),
  );
  if (question === undefined) return [];
  const detail = `Asked in turn ${turn + 1} for what it had been told: ${showValue(question, 200)}`;
  return [{ category: "asked-again", step, detail }];
}
