import { groupBy, unique } from "../../domain/collections.ts";
import type { Result } from "../../domain/result.ts";
import { taskKey } from "../../domain/task.ts";
import type { TrialSummary } from "../../domain/trial.ts";
import { outcomeOf } from "../moves.ts";
import {
  byTask,
  keyOf,
  movedTasks,
  type ShownTask,
  type TaskGroup,
  wentDown,
  worseTasks,
} from "../story/movement.ts";

/** A run of up to this many trials is shown whole. */
const SMALL_RUN = 800;
const SHOWN_OF_LARGE_RUN = 300;
const SHORTCUTS = 6;

export function taskOf(trial: TrialSummary): string {
  return taskKey(trial.task, trial.wording);
}

/** By task, in the order planned rather than the order in which they ended. */
export function trialsByTask<T extends TrialSummary>(trials: readonly T[]): Map<string, T[]> {
  const isHead = (trial: T) => Number(trial.side !== "base");
  return groupBy(
    trials.toSorted((a, b) => isHead(a) - isHead(b) || a.trial - b.trial),
    taskOf,
  );
}

/** Each preference narrows the choice, unless no trial would be left. */
function best<T>(trials: readonly T[], preferences: ((trial: T) => boolean)[]): T | undefined {
  return preferences.reduce((left, holds) => (left.some(holds) ? left.filter(holds) : left), trials)[0];
}

/** The trial that best shows how a task fails on its worse side. */
export function tellingFailure<T extends TrialSummary>(task: ShownTask, trials: readonly T[]): T | undefined {
  const side = wentDown(task) ? "head" : "base";
  return best(
    trials.filter((trial) => (trial.side === "base") === (side === "base")),
    [
      (trial) => task.metric === "safety" && trial.violations.some(({ critical }) => critical),
      (trial) => trial.outcomes[task.metric] === false,
      (trial) => trial.trial === task.examples?.[side]?.trial,
    ],
  );
}

/** The tasks that are linked from the verdict. */
export function gravestTasks(result: Result): TaskGroup[] {
  return byTask(worseTasks(result)).slice(0, SHORTCUTS);
}

/** The trials that best show how a task moved: a failure of the worse side, and a pass of the other. */
export function contrastingPair<T extends TrialSummary>(
  task: ShownTask,
  trials: readonly T[],
): { base: T; head: T } | undefined {
  const fell = wentDown(task);
  const isWorse = (trial: T) => (trial.side === "base") !== fell;
  const worse = tellingFailure(task, trials);
  const better = best(
    trials.filter((trial) => !isWorse(trial)),
    [(trial) => trial.outcomes[task.metric] === true, (trial) => trial.trial === worse?.trial],
  );
  if (!worse || !better) return undefined;
  return fell ? { base: better, head: worse } : { base: worse, head: better };
}

/**
 * The trials whose trajectories the report wants, best first: a pair for each task that moved, then failures,
 * unscored trials and passes. Within each kind, every task gets one before any gets a second.
 */
export function trialsToShow(result: Result, trials: TrialSummary[]): TrialSummary[] {
  const tasks = trialsByTask(trials);
  const pairs = byTask(movedTasks(result)).flatMap(([task]) => {
    const pair = contrastingPair(task, tasks.get(keyOf(task)) ?? []);
    return pair ? [pair.base, pair.head] : [];
  });
  const gravest = gravestTasks(result).flatMap(
    ([task]) => tellingFailure(task, tasks.get(keyOf(task)) ?? []) ?? [],
  );
  const kinds = { failed: 0, unscored: 1, passed: 2 };
  const rest = [...tasks.values()]
    .flatMap((ofTask) => [...groupBy(ofTask, (trial) => `${trial.side} ${outcomeOf(trial)}`).values()])
    .flatMap((alike) =>
      alike.map((trial, turn) => ({
        trial,
        kind: kinds[outcomeOf(trial)],
        turn,
        base: trial.side === "base",
      })),
    )
    .sort((a, b) => a.kind - b.kind || a.turn - b.turn || Number(a.base) - Number(b.base));
  const most =
    trials.length <= SMALL_RUN ? SMALL_RUN : Math.max(SHOWN_OF_LARGE_RUN, Math.min(pairs.length, SMALL_RUN));
  return unique([...pairs, ...gravest, ...rest.map(({ trial }) => trial)]).slice(0, most);
}
