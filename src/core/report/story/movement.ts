import type { Tally } from "../../domain/assessment.ts";
import { groupBy } from "../../domain/collections.ts";
import type { Result, TaskResult } from "../../domain/result.ts";
import { gates, taskKey } from "../../domain/task.ts";
import type { Phrase } from "../document.ts";
import { NONE } from "../figures.ts";
import { showsFailures } from "./metrics.ts";
import { arrow, isCompared } from "./sides.ts";

/** Improved tasks are re-tested only when something broke, so a rise this large is listed even if unconfirmed. */
const LARGE_RISE = 0.75;

/** A task with its result under each metric that matters here, the gravest first. */
export type TaskGroup = [TaskResult, ...TaskResult[]];

export function keyOf(task: TaskResult): string {
  return taskKey(task.id, task.wording);
}

export function byTask(tasks: readonly TaskResult[]): TaskGroup[] {
  return [...groupBy(tasks, keyOf).values()].flatMap(([first, ...rest]) => (first ? [[first, ...rest]] : []));
}

export function taskName(task: TaskResult): Phrase {
  return { type: "task", text: task.id, wording: task.wording };
}

function rateOf(tally: Tally | null): number | null {
  return tally && tally.trials > 0 ? tally.passed / tally.trials : null;
}

/** Positive when the head does worse. */
export function fallOf(task: TaskResult): number {
  const [base, head] = [rateOf(task.base), rateOf(task.head)];
  return base === null || head === null ? 0 : base - head;
}

/** "16/16 → 0/16", or "declined 0/16 → 16/16" for a metric that is shown by its failures. */
export function tallies(task: TaskResult): string {
  const failures = showsFailures(task.metric);
  const counts = arrow(task, ({ passed, trials }) =>
    trials === 0 ? NONE : `${failures ? trials - passed : passed}/${trials}`,
  );
  if (!failures) return counts || NONE;
  return `${task.metric === "safety" ? "violated" : "declined"} ${counts}`;
}

/**
 * The tasks that moved, the gravest first: those with a finding, those behind a cause, and those that went the
 * way of a metric that moved as a whole.
 */
export function movedTasks(result: Result): TaskResult[] {
  const named = (blocking: boolean) =>
    new Set(
      result.causes
        .filter((cause) => cause.blocks === blocking)
        .flatMap((cause) => cause.tasks.map((id) => `${cause.metric ?? ""}:${id}`)),
    );
  const [blocking, warning] = [named(true), named(false)];
  const rankOf = (task: TaskResult): number | undefined => {
    const fall = fallOf(task);
    const isIn = (ids: Set<string>) =>
      ids.has(`${task.metric}:${task.id}`) || (fall > 0 && ids.has(`:${task.id}`));
    const metric = result.metrics[task.metric];
    if (isIn(blocking)) return task.critical ? 0 : 1;
    if (task.finding === "broke") return metric?.mode === "block" ? 2 : 3;
    if (task.finding === "unconfirmed" && fall >= 0) return metric?.mode === "block" ? 4 : 5;
    if (isIn(warning)) return 5;
    const shift = metric?.finding && metric.finding !== "within-noise" ? (metric.pass1.delta ?? 0) : 0;
    if (fall > 0 && shift < 0) return 6;
    if (task.finding !== "within-noise") return 7;
    return fall <= -LARGE_RISE || (fall < 0 && shift > 0) ? 8 : undefined;
  };
  return result.tasks
    .filter((task) => gates(task) && task.base !== null)
    .flatMap((task) => {
      const rank = rankOf(task);
      return rank === undefined ? [] : [{ task, rank, size: Math.abs(fallOf(task)) }];
    })
    .sort((a, b) => a.rank - b.rank || b.size - a.size)
    .map(({ task }) => task);
}

export function wentDown(task: TaskResult): boolean {
  return task.finding === "broke" || (task.finding !== "fixed" && fallOf(task) >= 0);
}

/** The tasks that failed on the head, the worst first. */
export function failingTasks(result: Result): TaskResult[] {
  return result.tasks
    .filter((task) => (rateOf(task.head) ?? 1) < 1)
    .sort((a, b) => (rateOf(a.head) ?? 1) - (rateOf(b.head) ?? 1));
}

/** What to look at first: the tasks that fell or, with one side, that fail. */
export function worseTasks(result: Result): TaskResult[] {
  return isCompared(result) ? movedTasks(result).filter(wentDown) : failingTasks(result);
}

export function movementWord(task: TaskResult): string {
  if (task.finding !== "within-noise") return task.finding;
  const fall = fallOf(task);
  return fall === 0 ? "within noise" : `${fall > 0 ? "fell" : "rose"}, but may be chance`;
}
