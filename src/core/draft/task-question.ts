import { nearMissQuestion } from "./near-miss-question.ts";
import type { Brief } from "./plan.ts";
import type { DraftQuestion, Setting } from "./question.ts";
import { requestQuestion, type Written } from "./request-question.ts";

/** The question whose answer gives a brief's task. */
export function questionFor(brief: Brief, setting: Setting): DraftQuestion<Written> {
  return (brief.kind === "nearMiss" ? nearMissQuestion : requestQuestion)(brief, setting);
}
