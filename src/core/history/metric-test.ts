// Tests one metric against its reference: first the tasks that fell, and then all its tasks for a broad drop.
import { exceeds, MOST_ROUNDS, sequentialLook } from "../gate/suite-test.ts";
import { isLargeMove } from "../gate/task-test.ts";
import { mean, pass1Margin } from "../stats/rates.ts";
import { dropP, type Stratum } from "../stats/stratified-test.ts";
import { rateOf } from "./series.ts";
import { type Demand, fallOf, lookAtTask, STILL_OPEN_P, SUSPECT_P, type TaskLook } from "./task-test.ts";
import { countsOf, type WatchedMetric, type WatchedTask } from "./watch.ts";

/** Once this many tasks have broken, the others that fell are not re-tested. */
const MOST_BROKEN = 8;
const FROM_95_TO_99_PERCENT = 2.576 / 1.96;

export interface BroadLook {
  finding: "regressed" | "unconfirmed" | "within-noise";
  rounds: number;
  strata: (Stratum & { id: string })[];
  /** In pass^1. */
  drop: number;
  p: number;
}

export interface MetricLook extends WatchedMetric {
  taskLooks: TaskLook[];
  broad: BroadLook;
  /** Tasks broke, and the others show no drop. */
  onlyBreaks: boolean;
  /** The trials that its tests are waiting for. */
  due: Demand[];
}

export function lookAtMetric(watched: WatchedMetric, tolerance: number): MetricLook {
  const taskLooks = lookAtTasks(watched);
  const { due, ...broad } = lookAtRounds(watched, taskLooks, tolerance);
  const taskDemands = taskLooks.flatMap((look) => look.due ?? []);
  const broken = new Set(
    taskLooks.filter(({ finding }) => finding === "broke").map((look) => look.watched.id),
  );
  const onlyBreaks = broken.size > 0 && dropP(broad.strata.filter(({ id }) => !broken.has(id))) > 0.05;
  return { ...watched, taskLooks, broad, onlyBreaks, due: taskDemands.length > 0 ? taskDemands : due };
}

/** The largest falls are re-tested first. */
function lookAtTasks({ tasks, policy, metric }: WatchedMetric): TaskLook[] {
  const firstFall = (task: WatchedTask) =>
    fallOf(task, countsOf(task.plain.slice(0, task.roundSize), metric));
  let taken = 0;
  return tasks
    .map((watched) => ({ watched, fall: firstFall(watched) }))
    .sort((a, b) => b.fall - a.fall)
    .map(({ watched, fall }): TaskLook => {
      if (policy.mode === "off" && !watched.critical) return { watched, finding: "within-noise" };
      if (taken >= MOST_BROKEN && !watched.wasBroken && !watched.critical)
        return { watched, finding: isLargeMove(metric, fall) ? "unconfirmed" : "within-noise" };
      const look = lookAtTask(watched);
      if (look.due || look.finding === "broke") taken++;
      return look;
    });
}

/**
 * A drop is confirmed when the gate's suite test is significant and the drop's whole 99% interval lies beyond the
 * tolerance. A drop that is already open needs less evidence to stay so, or noise would turn it green on some days.
 */
function lookAtRounds(
  { policy, share, wasFallen, tasks, metric }: WatchedMetric,
  taskLooks: readonly TaskLook[],
  tolerance: number,
): BroadLook & { due: Demand[] } {
  for (let rounds = 1; ; rounds++) {
    const strata = taskLooks
      .map(({ watched: { id, reference, plain, roundSize }, clearedBy }) => ({
        id,
        base: reference,
        head: clearedBy ?? countsOf(plain.slice(0, rounds * roundSize), metric),
      }))
      .filter(({ head }) => head.trials > 0);
    const drop = meanDrop(strata);
    const p = dropP(strata);
    const ending = (finding: BroadLook["finding"], due: Demand[] = []) => ({
      finding,
      rounds,
      strata,
      drop,
      p,
      due,
    });
    if (policy.mode === "off" || strata.length === 0) return ending("within-noise");

    const tolerated = Math.max(tolerance, policy.tolerance);
    const isBeyond = exceeds(drop, tolerated);
    const look = sequentialLook(p, rounds, share);
    if (look === "met" && isBeyond && isClearlyBeyond(drop, strata, tolerance)) return ending("regressed");
    const isInDoubt = wasFallen
      ? exceeds(drop + pass1Margin(strata), tolerated)
      : isBeyond && look !== "not-met";
    if (!isInDoubt || rounds === MOST_ROUNDS) {
      if (wasFallen && isBeyond && p <= STILL_OPEN_P) return ending("regressed");
      return ending(isBeyond && p <= SUSPECT_P ? "unconfirmed" : "within-noise");
    }
    const due = tasks
      .map((watched) => ({ watched, trials: (rounds + 1) * watched.roundSize }))
      .filter(({ watched, trials }) => watched.plain.length < trials);
    if (due.length > 0) return ending("unconfirmed", due);
  }
}

export function meanDrop(strata: readonly Stratum[]): number {
  return mean(strata, ({ base, head }) => rateOf(base) - rateOf(head)) ?? 0;
}

/** Whether the whole 99% interval of a change in pass^1 lies beyond the tolerance. */
export function isClearlyBeyond(change: number, strata: readonly Stratum[], tolerance: number): boolean {
  return exceeds(change - FROM_95_TO_99_PERCENT * pass1Margin(strata), tolerance);
}
