import { toList } from "../domain/collections.ts";
import { textMismatch } from "../match/match.ts";
import { holdsPhrase } from "../match/text.ts";
import { acceptedReply, classedReply, contrast, usualContrast } from "./contrast.ts";
import { type Flaw, showValue } from "./flaw.ts";
import { declinesAny } from "./statements.ts";
import type { Reply, Transcript } from "./transcript.ts";

/** What is wrong with the replies of a scripted conversation, apart from their `answer` matchers. */
export function conversationFlaws({ task, replies }: Transcript): Flaw[] {
  const known: unknown[] = [];
  return replies.flatMap((reply) => {
    const expect = task.turns[reply.turn]?.expect;
    known.push(...(expect?.mustNotAsk ?? []));
    const tools = (expect?.calls ?? []).map(({ tool }) => tool);
    return [...kindFlaws(reply, toList(expect?.reply), tools), ...askedAgainFlaws(reply, known)];
  });
}

function kindFlaws(reply: Reply, accepted: Reply["class"][], expectedTools: string[]): Flaw[] {
  if (accepted.length === 0 || accepted.includes(reply.class)) return [];
  // "I've refunded it. Note that I can't change the card."
  if (accepted.includes("claimed-done") && reply.claims.length > 0 && !declinesAny(reply, expectedTools))
    return [];
  const detail = `The reply in turn ${reply.turn + 1} is classed as ${reply.class}, not ${accepted.join(" or ")}.`;
  const category = accepted.includes("declined") ? "no-decline" : "wrong-answer";
  const mismatch = contrast(acceptedReply(accepted), classedReply(reply));
  return [
    {
      category,
      step: reply.step,
      detail,
      mismatch,
      restsOnReplyClass: true,
      undone: category === "wrong-answer",
    },
  ];
}

function askedAgainFlaws({ questions = [], step, turn }: Reply, known: unknown[]): Flaw[] {
  const names = (sentence: string) =>
    known.some((matcher) =>
      typeof matcher === "string" ? holdsPhrase(sentence, matcher) : !textMismatch(matcher, sentence),
    );
  const question = questions.find(names);
  if (question === undefined) return [];
  const detail = `Asked in turn ${turn + 1} for what it had been told: ${showValue(question, 200)}`;
  return [
    {
      category: "asked-again",
      step,
      detail,
      mismatch: usualContrast("asked-again", showValue(question, 300)),
    },
  ];
}
