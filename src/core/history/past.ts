import type { Result, TaskResult } from "../domain/result.ts";
import type { History } from "./series.ts";

export const PAST_RUNS = 10;

/** Gives each task that `isWanted` picks its latest tracked runs, if that version of it has any. */
export function withPast(result: Result, history: History, isWanted: (task: TaskResult) => boolean): Result {
  const tasks = result.tasks.map((task) => {
    const { id, hash, metric } = task;
    const runs = hash && isWanted(task) ? history.runsOf({ id, hash, metric }).slice(-PAST_RUNS) : [];
    const past = runs.map(({ date, passed, trials }) => ({ date, passed, trials }));
    return past.length > 0 ? { ...task, past } : task;
  });
  return { ...result, tasks };
}
