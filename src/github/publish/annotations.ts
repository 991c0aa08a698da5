import type { Tally } from "../../core/domain/assessment.ts";
import type { TaskResult } from "../../core/domain/result.ts";
import { excerpt } from "../../core/domain/text.ts";
import { fallOf } from "../../core/report/story/movement.ts";
import { verdictLine } from "../../core/report/story/verdict.ts";
import { causeLinesIn } from "../check/causes.ts";
import { type ActionOutcome, isRed } from "../check/outcome.ts";
import { describeCause } from "../comment/review.ts";
import { annotate } from "../log.ts";

/**
 * The runner keeps ten annotations per level. One error is reserved for the verdict, and some warnings for
 * API failures.
 */
const MOST = { error: 9, warning: 5 };
const MOST_CAUSES = 4;
const MESSAGE_CHARACTERS = 2_000;

export function annotateOutcome({
  result,
  problems = [],
  causes = causeLinesIn(result),
}: ActionOutcome): void {
  for (const { file, line, message } of problems.slice(0, MOST.error))
    annotate("error", excerpt(message, MESSAGE_CHARACTERS), { title: "passgate", file, line });

  const shownCauses = isRed(result) ? causes.slice(0, MOST_CAUSES) : [];
  for (const cause of shownCauses) {
    const { start, end } = cause.suggestion ?? cause.edit;
    const place = { file: cause.edit.path, line: Math.max(1, start), endLine: Math.max(1, end) };
    const message = excerpt(describeCause(cause, String), MESSAGE_CHARACTERS);
    annotate("error", message, { title: "Cause of the regression", ...place });
  }

  const blocking = result.causes.filter((cause) => cause.blocks);
  const blocks = (task: TaskResult) =>
    blocking.some(
      (cause) => cause.metric === task.metric && (cause.tasks.length === 0 || cause.tasks.includes(task.id)),
    );
  const broken = result.tasks
    .filter((task) => task.finding === "broke" && task.location)
    .sort((a, b) => fallOf(b) - fallOf(a));
  for (const level of ["error", "warning"] as const) {
    const room = MOST[level] - (level === "error" ? shownCauses.length : 0);
    for (const task of broken.filter((item) => blocks(item) === (level === "error")).slice(0, room))
      annotate(level, describeBreak(task), { title: `${excerpt(task.id, 200)} broke`, ...task.location });
  }

  if (isRed(result))
    annotate("error", excerpt([`${verdictLine(result)}.`, ...result.reasons].join("\n"), MESSAGE_CHARACTERS));
}

function describeBreak({ id, metric, base, head, examples }: TaskResult): string {
  const count = (tally: Tally | null) => `${tally?.passed ?? 0}/${tally?.trials ?? 0}`;
  const detail = examples?.head?.violation ?? examples?.head?.failure?.detail ?? "";
  const message = `${id} (${metric}) passed ${count(base)} on the base and ${count(head)} on the head. ${detail}`;
  return excerpt(message.trim(), MESSAGE_CHARACTERS);
}
