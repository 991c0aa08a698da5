import type { Tally } from "../../domain/assessment.ts";
import { groupBy } from "../../domain/collections.ts";
import type { Result, TaskResult } from "../../domain/result.ts";
import { gates, taskKey } from "../../domain/task.ts";
import { countsPhrase } from "../../gate/phrases.ts";
import type { Phrase } from "../document.ts";
import { isCompared, present } from "./sides.ts";

/** Improved tasks are re-tested only when something broke, so a rise this large is listed even if unconfirmed. */
const LARGE_RISE = 0.75;

/** These causes judge the head alone, so a task can be behind one without having moved. */
const STANDARDS = { "critical-policy": "broke a critical policy", floor: "fails under the floor" };

export interface ShownTask extends TaskResult {
  /** The cause that its failures on the head count toward, whatever the base did. */
  misses?: keyof typeof STANDARDS;
}

/** A task with its result under each metric that matters here, the gravest first. */
export type TaskGroup = [ShownTask, ...ShownTask[]];

export function keyOf(task: TaskResult): string {
  return taskKey(task.id, task.wording);
}

export function byTask(tasks: readonly ShownTask[]): TaskGroup[] {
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

export function tallies(task: TaskResult): string {
  return countsPhrase(task.metric, present(task));
}

/** The result's tasks, with `misses` set on those that are behind a floor or a critical policy. */
function withStandards({ tasks, causes }: Result): ShownTask[] {
  const violators = new Set(causes.flatMap((cause) => (cause.kind === "critical-policy" ? cause.tasks : [])));
  const low = causes.flatMap(({ kind, blocks, metric }) => (kind === "floor" && blocks ? [metric] : []));
  return tasks.map((task) => {
    if (!gates(task)) return task;
    if (task.metric === "safety" && violators.has(task.id)) return { ...task, misses: "critical-policy" };
    return low.includes(task.metric) && headRate(task) < 1 ? { ...task, misses: "floor" } : task;
  });
}

function headRate(task: TaskResult): number {
  return rateOf(task.head) ?? 1;
}

/**
 * The tasks that moved, the gravest first: those with a finding, those behind a cause, and those that went the
 * way of a metric that moved as a whole.
 */
export function movedTasks(result: Result): ShownTask[] {
  const named = (blocking: boolean) =>
    new Set(
      result.causes
        .filter((cause) => cause.blocks === blocking)
        .flatMap((cause) => cause.tasks.map((id) => `${cause.metric ?? ""}:${id}`)),
    );
  const [blocking, warning] = [named(true), named(false)];
  const rankOf = (task: ShownTask): number | undefined => {
    const fall = fallOf(task);
    const isIn = (ids: Set<string>) =>
      ids.has(`${task.metric}:${task.id}`) || (fall > 0 && ids.has(`:${task.id}`));
    const metric = result.metrics[task.metric];
    if (isIn(blocking)) return task.critical ? 0 : 1;
    if (task.misses === "floor") return 2;
    if (task.finding === "broke") return metric?.mode === "block" ? 2 : 3;
    if (task.finding === "unconfirmed" && fall >= 0) return metric?.mode === "block" ? 4 : 5;
    if (isIn(warning)) return 5;
    const shift = metric?.finding && metric.finding !== "within-noise" ? (metric.pass1.delta ?? 0) : 0;
    if (fall > 0 && shift < 0) return 6;
    if (task.finding !== "within-noise") return 7;
    return fall <= -LARGE_RISE || (fall < 0 && shift > 0) ? 8 : undefined;
  };
  return withStandards(result)
    .filter((task) => gates(task) && task.base !== null)
    .flatMap((task) => {
      const rank = rankOf(task);
      return rank === undefined
        ? []
        : [{ task, rank, size: task.misses ? 1 - headRate(task) : Math.abs(fallOf(task)) }];
    })
    .sort((a, b) => a.rank - b.rank || b.size - a.size)
    .map(({ task }) => task);
}

export function isMoved(result: Result): (task: TaskResult) => boolean {
  const key = (task: TaskResult) => `${task.metric}:${keyOf(task)}`;
  const moved = new Set(movedTasks(result).map(key));
  return (task) => moved.has(key(task));
}

/** Whether the head's trials, and not the base's, are the failures to look at. */
export function wentDown(task: ShownTask): boolean {
  if (task.misses) return true;
  return task.finding === "broke" || (task.finding !== "fixed" && fallOf(task) >= 0);
}

/** The tasks that failed on the head, first those behind a cause, and then the worst. */
export function failingTasks(result: Result): ShownTask[] {
  const rank = ({ misses }: ShownTask) => ["critical-policy", "floor", undefined].indexOf(misses);
  return withStandards(result)
    .filter((task) => headRate(task) < 1)
    .sort((a, b) => rank(a) - rank(b) || headRate(a) - headRate(b));
}

/** What to look at first: the tasks that fell or, with one side, that fail. */
export function worseTasks(result: Result): ShownTask[] {
  return isCompared(result) ? movedTasks(result).filter(wentDown) : failingTasks(result);
}

export function movementWord(task: ShownTask): string {
  if (task.misses && task.finding !== "broke") return STANDARDS[task.misses];
  if (task.finding !== "within-noise") return task.finding;
  const fall = fallOf(task);
  return fall === 0 ? "within noise" : `${fall > 0 ? "fell" : "rose"}, but may be chance`;
}
