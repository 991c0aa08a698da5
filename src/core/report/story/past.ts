import type { TaskResult } from "../../domain/result.ts";
import { counted } from "../../domain/text.ts";
import { countsPhrase, FAILURE_WORDS } from "../../gate/phrases.ts";
import { totalOf } from "../../history/series.ts";

/** "passed 27/28 in 7 tracked runs". */
export function pastTotal({ metric, past }: TaskResult): string | undefined {
  if (!past) return undefined;
  const total = `${FAILURE_WORDS[metric] ? "" : "passed "}${countsPhrase(metric, [totalOf(past)])}`;
  return `${total} in ${counted(past.length, "tracked run")}`;
}

/** "History: passed 11/12 in 3 tracked runs up to 2026-03-14 (4, 3, 4 of 4)." */
export function pastSentence(task: TaskResult): string | undefined {
  const { metric, past = [] } = task;
  const latest = past.at(-1);
  if (!latest) return undefined;
  const isEven = past.every(({ trials }) => trials === latest.trials);
  const each = past.map(
    ({ passed, trials }) =>
      `${FAILURE_WORDS[metric] ? trials - passed : passed}${isEven ? "" : `/${trials}`}`,
  );
  const runs = past.length > 1 ? ` (${each.join(", ")}${isEven ? ` of ${latest.trials}` : ""})` : "";
  return `History: ${pastTotal(task)} up to ${latest.date.slice(0, 10)}${runs}.`;
}
