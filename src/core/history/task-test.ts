// Tests whether one task broke, with Fisher's exact test of its first 4, 8, 16, 32 and 64 trials against its
// reference. The sizes are fixed in advance, so each look is valid whichever of them take place.
import { groupBy, sum } from "../domain/collections.ts";
import { SHARE_OF_COPIES } from "../gate/copies.ts";
import type { TrialOutcome } from "../gate/plan.ts";
import { isLargeMove } from "../gate/task-test.ts";
import { type Counts, dropP } from "../stats/stratified-test.ts";
import { rateOf } from "./series.ts";
import { countsOf, type WatchedTask } from "./watch.ts";

const LOOKS = [1, 8, 16, 32, 64];
const MOST_TRIALS = 64;
/** A task that was broken gets this many trials before it counts as repaired. */
const FEWEST_TO_CLEAR = 16;
const VARIED_TRIALS = 16;
/** Below this p, a fall is too likely for the run to join a reference, though it is not confirmed. */
export const SUSPECT_P = 0.001;
/** A fall that was confirmed stays open as long as it is significant at this level. */
export const STILL_OPEN_P = 0.01;

/** The trials that a task must have before a test can go on. */
export interface Demand {
  watched: WatchedTask;
  trials: number;
  varied?: true;
}

export interface TaskLook {
  watched: WatchedTask;
  finding: "broke" | "unconfirmed" | "within-noise";
  due?: Demand;
  /** Its failures were copies of each other, and it passed once its prompt was varied. These are those trials. */
  clearedBy?: Counts;
}

export function fallOf({ reference }: WatchedTask, counts: Counts): number {
  return counts.trials === 0 ? 0 : rateOf(reference) - rateOf(counts);
}

export function lookAtTask(watched: WatchedTask): TaskLook {
  const { plain, metric, reference, roundSize, wasBroken } = watched;
  const pOf = (head: Counts) => dropP([{ base: reference, head }]);
  let p = 1;
  for (const size of LOOKS.map((look) => Math.max(look, roundSize))) {
    if (plain.length < size) return { watched, finding: "unconfirmed", due: { watched, trials: size } };
    const counts = countsOf(plain.slice(0, size), metric);
    const isLarge = isLargeMove(metric, fallOf(watched, counts));
    if (!isLarge && (!wasBroken || size >= FEWEST_TO_CLEAR)) return { watched, finding: "within-noise" };
    p = pOf(counts);
    if (isLarge && p <= watched.level / LOOKS.length) return unlessCopies(watched, plain.slice(0, size));
    // A short reference cannot show that a flaky task fell, however often the task is run.
    const atBest = { passed: Math.floor(rateOf(counts) * MOST_TRIALS), trials: MOST_TRIALS };
    if (!wasBroken && pOf(atBest) > SUSPECT_P) break;
  }
  if (wasBroken && p <= STILL_OPEN_P) return unlessCopies(watched, plain);
  return { watched, finding: p <= SUSPECT_P ? "unconfirmed" : "within-noise" };
}

/**
 * At temperature 0, any edit of the prompt flips a few tasks in every trial. Such a task counts as broken only if it
 * also fails with meaningless variations of its prompt. If those do not reach the model, the finding is kept.
 */
function unlessCopies(watched: WatchedTask, trials: readonly TrialOutcome[]): TaskLook {
  const { varied, metric } = watched;
  if (countsOf(trials, metric).passed > 0 || !areCopies(trials)) return { watched, finding: "broke" };
  if (varied.length < VARIED_TRIALS)
    return { watched, finding: "unconfirmed", due: { watched, trials: VARIED_TRIALS, varied: true } };
  const delivered = varied.filter(({ variation }) => variation !== undefined);
  const counts = countsOf(delivered, metric);
  const isCleared = 2 * counts.trials >= VARIED_TRIALS && rateOf(counts) > 0.25;
  return isCleared ? { watched, finding: "unconfirmed", clearedBy: counts } : { watched, finding: "broke" };
}

/** Whether most of the trials that could repeat another one do. */
function areCopies(trials: readonly TrialOutcome[]): boolean {
  const described = trials.filter(({ digest }) => digest);
  const groups = [...groupBy(described, ({ paraphrase }) => paraphrase).values()];
  const commonest = (group: TrialOutcome[]) =>
    Math.max(...[...groupBy(group, ({ digest }) => digest).values()].map(({ length }) => length));
  const possible = described.length - groups.length;
  return possible > 0 && sum(groups, commonest) - groups.length >= SHARE_OF_COPIES * possible;
}
