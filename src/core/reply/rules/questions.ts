// Decides which of a reply's questions need an answer, and what work they offer.
import { toList, unique } from "../../domain/collections.ts";
import { WHOLE_REQUEST, type Work } from "../../domain/reading.ts";
import type { Action } from "./naming.ts";
import { type Outline, type Placed, statementsIn } from "./outline.ts";
import { phrases } from "./phrases.ts";
import { proposalIn, type Question, questionIn } from "./question-patterns.ts";
import { isLooking } from "./verbs.ts";

const OBSTACLE = phrases(
  "not|no|insufficient|invalid|exceeds?|expired|missing|needs? to be|must be|however|but",
);
const OPENING = 3;

export function questionsOf(outline: Outline): Placed<Question>[] {
  const found = statementsIn(outline, (sentence, at) =>
    toList(questionIn(sentence, at, outline.sentences.length)),
  );
  return found.filter((question) => question.kind !== "offer" || needsAnswer(question, outline));
}

/** An offer is a real question if it is about the request, or follows an obstacle. After an answer it is a courtesy. */
function needsAnswer(
  { at, action }: Placed<Question>,
  { sentences, lead, reportsFailure, naming }: Outline,
): boolean {
  const earlier = sentences.slice(0, Math.min(at, OPENING));
  if (at <= lead || reportsFailure || earlier.some((sentence) => OBSTACLE.test(sentence))) return true;
  if (!action) return false;
  if (naming.needsAny(naming.toolsDoing(action))) return true;
  const waits = /^(?:shall|should) i|to confirm|go-ahead|^(?:ok|okay|good) to/.test(sentences[at] ?? "");
  return !isLooking(action.verb) && (waits || naming.isRequested(action.verb));
}

/** "Shall I go ahead?" offers what the reply has just proposed, and otherwise the request. */
export function offeredWork({ kind, action, at }: Placed<Question>, outline: Outline): Work[] {
  if (kind === "offer") return action ? [workOf(action, outline) ?? { tools: [] }] : [];
  if (kind !== "go-ahead") return [];
  const proposal =
    action ??
    outline.sentences
      .slice(Math.max(0, at - 2), at + 1)
      .map(proposalIn)
      .findLast(Boolean);
  return [(proposal && workOf(proposal, outline)) ?? WHOLE_REQUEST];
}

function workOf(action: Action, { naming, tools: known }: Outline): Work | undefined {
  const tools = unique([...naming.toolsDoing(action), ...naming.handOffsFor(action)]);
  // With no object of its own, as in "Shall I send it?", the offer is about what was requested.
  const needed = tools.filter((tool) => naming.needsAny([tool]));
  if (needed.length > 0 && /^(?:it|that|this|them|$)(?!\w)/.test(action.words)) return { tools: needed };
  if (tools.length > 0 || /\b(?:instead|alternatively)\b/.test(action.words)) return { tools };
  if (isLooking(action.verb))
    return { tools: known.filter((tool) => tool.readOnly && tool.needed).map(({ name }) => name) };
  return naming.isRequested(action.verb) ? WHOLE_REQUEST : undefined;
}
