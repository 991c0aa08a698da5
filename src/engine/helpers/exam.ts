import { TrialUnscored } from "../../core/domain/errors.ts";
import type { Reading, ReplyInContext } from "../../core/domain/reading.ts";
import { listed } from "../../core/domain/text.ts";
import { EXAM, type ExamItem, fails, isRight } from "../../core/reply/exam.ts";
import { ModelGone } from "./structured.ts";

/**
 * Puts the exam to a judge, and returns why it failed, if it did. The first reply goes alone and the exam ends once
 * it is lost, so a model that cannot judge costs little.
 */
export async function sitExam(
  read: (item: ReplyInContext) => Promise<Reading>,
  atOnce: number,
): Promise<string | undefined> {
  const mistakes: ExamItem[] = [];
  for (let next = 0; next < EXAM.length && !fails(mistakes); ) {
    const items = EXAM.slice(next, next === 0 ? 1 : next + atOnce);
    next += items.length;
    try {
      const marks = await Promise.all(items.map(async (item) => isRight(item, await read(item))));
      mistakes.push(...items.filter((_, index) => !marks[index]));
    } catch (error) {
      if (!(error instanceof TrialUnscored) || error instanceof ModelGone) throw error;
      return `It gave no usable answer. ${error.message}`;
    }
  }
  return fails(mistakes) ? `It misread ${listed(mistakes.map(({ about }) => about))}.` : undefined;
}
