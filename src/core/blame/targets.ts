// Chooses the tasks on which to search for the cause of a block.
import type { Cause } from "../domain/assessment.ts";
import { groupBy, sum } from "../domain/collections.ts";
import type { Metric } from "../domain/metric.ts";
import type { Result, TaskResult } from "../domain/result.ts";
import { gates, taskKey, type Wording } from "../domain/task.ts";

export interface TargetTask {
  id: string;
  wording: Wording;
  metric: Metric;
  /** Its trials were copies of each other, so each new one needs a variation in order to add evidence. */
  varied: boolean;
}

/** One broken task, or the tasks that stand for a broad drop and take turns. */
export interface Target {
  tasks: TargetTask[];
  broad: boolean;
  /** The pass rates to expect from a variant that is repaired, and from one that is not. */
  repairedRate: number;
  brokenRate: number;
  /** A task that needs the agent's tools, and that both sides always pass. A repaired variant must pass it too. */
  control?: TargetTask;
}

const MOST_BROKEN_TASKS = 12;
const MOST_TASKS_OF_A_DROP = 8;
/** A run has too few trials to rule out a rare failure, so no rate is taken to be further out than this. */
const MOST_CERTAIN = 0.9;
/** No search within the limit on trials can tell closer rates apart. */
const SMALLEST_FALL = 0.1;

type Findings = Pick<Result, "verdict" | "causes" | "tasks" | "metrics">;

/** Whether a result is a block whose cause can be searched for. */
export function canBeBlamed(result: Result): boolean {
  return result.command === "compare" && !!result.base?.sha && targetsOf(result).length > 0;
}

/** The tasks that fell most come first. There are none for a block on cost, latency, steps or a head that does not load. */
export function targetsOf({ verdict, causes, tasks, metrics }: Findings): Target[] {
  const blocking = verdict === "blocked" ? causes.filter((cause) => cause.blocks) : [];
  const fallen = tasks.filter((task) => gates(task) && fallOf([task]) > 0);
  fallen.sort((a, b) => fallOf([b]) - fallOf([a]));
  const isNamed = ({ id, metric }: TaskResult) =>
    blocking.some((cause) => cause.metric === metric && cause.tasks.includes(id));
  const byTask = groupBy(fallen.filter(isNamed), ({ id, wording }) => taskKey(id, wording));
  const broken = [...byTask.values()].slice(0, MOST_BROKEN_TASKS).map((rows) => targetOf(rows.slice(0, 1)));

  // A base that is under the floor too was not put there by the change.
  const isBroadDrop = ({ kind, metric, tasks: named }: Cause) => {
    const { floor = 0, pass1 } = (metric && metrics[metric]) ?? {};
    return kind === "floor" ? (pass1?.base ?? 0) >= floor : kind === "suite" && named.length === 0;
  };
  const drops = [...groupBy(blocking.filter(isBroadDrop), ({ metric }) => metric).keys()].map((metric) => {
    const own = fallen.filter((task) => task.metric === metric && !isNamed(task));
    const most = own.filter((task) => 2 * fallOf([task]) >= fallOf(own.slice(0, 1)));
    return targetOf(most.slice(0, MOST_TASKS_OF_A_DROP), -((metric && metrics[metric]?.pass1.delta) ?? 0));
  });
  const control = controlIn(tasks);
  return [...broken, ...drops]
    .filter(({ repairedRate, brokenRate }) => repairedRate - brokenRate >= SMALLEST_FALL)
    .map((target) =>
      target.tasks.some(({ metric }) => metric === "capability") ? target : { ...target, control },
    );
}

function controlIn(tasks: readonly TaskResult[]): TargetTask | undefined {
  const isSteady = (task: TaskResult) => rateOf([task], "base") === 1 && rateOf([task], "head") === 1;
  const task = tasks.find((task) => task.metric === "capability" && gates(task) && isSteady(task));
  return task && { id: task.id, wording: task.wording, metric: task.metric, varied: false };
}

function rateOf(tasks: readonly TaskResult[], side: "base" | "head"): number {
  return sum(tasks, (task) => task[side]?.passed ?? 0) / sum(tasks, (task) => task[side]?.trials ?? 0);
}

/** Not a number for tasks that one side did not run, and so neither above nor below any limit. */
function fallOf(tasks: readonly TaskResult[]): number {
  return rateOf(tasks, "base") - rateOf(tasks, "head");
}

/** The tasks that fell most in a broad drop did so partly by chance, so their fall is averaged with the metric's. */
function targetOf(tasks: readonly TaskResult[], metricFall?: number): Target {
  const excess = metricFall === undefined ? 0 : (fallOf(tasks) - metricFall) / 2;
  return {
    tasks: tasks.map(({ id, wording, metric, varied }) => ({
      id,
      wording,
      metric,
      varied: varied?.outcome === "confirmed",
    })),
    broad: metricFall !== undefined,
    repairedRate: Math.min(MOST_CERTAIN, rateOf(tasks, "base") - excess / 4),
    brokenRate: Math.max(1 - MOST_CERTAIN, rateOf(tasks, "head") + (3 * excess) / 4),
  };
}
