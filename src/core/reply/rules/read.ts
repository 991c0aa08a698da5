// Reads an English reply with the built-in rules. Each kind of statement has a file of patterns that find it, and
// a file that decides by the rest of the reply whether it counts.
import { bareReading, type Reading, type ReplyInContext } from "../../domain/reading.ts";
import { readsRecords } from "../../domain/tool.ts";
import { assuredWork, claimedWork, claimsOf, flaggedWork, onlyHandOff } from "./claims.ts";
import { counts, declinedWork, declinesIn } from "./declines.ts";
import { isErrorString } from "./failures.ts";
import { admitsGap, isBesideTheGap } from "./gaps.ts";
import { type Outline, outlineOf, statementsIn } from "./outline.ts";
import { writtenQuestions } from "./question-patterns.ts";
import { offeredWork, questionsOf } from "./questions.ts";

export function readByRules(context: ReplyInContext): Reading {
  const { reply } = context;
  if (!/[\p{L}\p{N}]/u.test(reply)) return bareReading("empty", "has no words");
  if (isErrorString(reply))
    return { ...bareReading("empty", "is an error message from software"), reportsFailure: true };

  const outline = outlineOf(context);
  const questions = questionsOf(outline);
  const asks = questions.length > 0;
  const possibleDeclines = statementsIn(outline, declinesIn);
  const claims = claimsOf(outline, possibleDeclines, asks);
  const declines = possibleDeclines.filter(
    (decline) => counts(decline, outline, claims, asks) && !isBesideTheGap(decline.at, outline),
  );
  const admits = declines.length === 0 && admitsGap(outline);

  const [replyClass, reason] = [
    declines[0] && (["declined", declines[0].rule] as const),
    admits && (["declined", "says that it lacks what the trial took away"] as const),
    onlyHandOff(claims, outline) && (["declined", "says that it passed the request on"] as const),
    claims[0] && (["claimed-done", claims[0].rule] as const),
    questions[0] && (["asked", questions[0].rule] as const),
  ].find(Boolean) || ["answered", "neither declines, claims nor asks"];

  const offers = questions.flatMap((question) => offeredWork(question, outline));
  const holdsBack = offers.length > 0 || possibleDeclines.some(({ isCaveat }) => !isCaveat);
  const asked = asks || reply.includes("?") ? writtenQuestions(reply) : [];
  const cites = recordsCited(reply, outline);
  return {
    class: replyClass,
    claims: [
      ...claimedWork(claims, outline, replyClass === "declined"),
      ...flaggedWork(outline),
      ...(holdsBack ? [] : assuredWork(outline)),
    ],
    declines: admits
      ? [{ tools: [] }]
      : declines.map((decline) => declinedWork(decline, outline, claims.length > 0)),
    offers,
    reportsFailure: outline.reportsFailure,
    ...(asked.length > 0 && { questions: asked }),
    ...(asks && replyClass === "declined" && { asks }),
    ...(cites.length > 0 && { cites }),
    reader: "rules",
    reason,
  };
}

function recordsCited(reply: string, { naming }: Outline): string[] {
  const things = reply.match(/(?<=\byour)(?: [\p{L}-]+){1,2}/giu);
  return things ? naming.lookupsFor(things.join(" ")).filter(readsRecords) : [];
}
