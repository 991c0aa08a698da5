import type { TaskResult } from "../../domain/result.ts";
import { counted } from "../../domain/text.ts";
import { countsPhrase, FAILURE_WORDS } from "../../gate/phrases.ts";
import { totalOf } from "../../history/series.ts";

/** "passed 27/28 in 7 tracked runs up to 2026-03-14 (4, 4, 3, 4, 4, 4, 4 of 4)". */
export function pastPhrase({ metric, past = [] }: TaskResult): string | undefined {
  const latest = past.at(-1);
  if (!latest) return undefined;
  const word = FAILURE_WORDS[metric];
  const isEven = past.every(({ trials }) => trials === latest.trials);
  const each = past.map(
    ({ passed, trials }) => `${word ? trials - passed : passed}${isEven ? "" : `/${trials}`}`,
  );
  const runs = past.length > 1 ? ` (${each.join(", ")}${isEven ? ` of ${latest.trials}` : ""})` : "";
  const total = `${word ? "" : "passed "}${countsPhrase(metric, [totalOf(past)])}`;
  return `${total} in ${counted(past.length, "tracked run")} up to ${latest.date.slice(0, 10)}${runs}`;
}
