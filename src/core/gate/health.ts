import { sum } from "../domain/collections.ts";
import { gates } from "../domain/task.ts";
import { counted, listed } from "../domain/text.ts";
import { dropP } from "../stats/stratified-test.ts";
import { idsOf } from "./phrases.ts";
import { compares } from "./plan.ts";
import type { GateState, TrialCounts } from "./state.ts";

const MOST_UNSCORED = 0.1;
const ONE_SIDED_TROUBLE_P = 0.005;

/** Something that keeps a run from being a pass. */
export interface MeasurementFault {
  headline: string;
  reason: string;
}

type Side = "base" | "head";

export function total({ taskStates }: GateState, side: Side, field: keyof TrialCounts): number {
  return sum(taskStates, (taskState) => taskState[side][field]);
}

/** Whether the head has more unscored or retried trials than the base, by more than chance explains. */
export function troublesHeadAlone({ taskStates }: GateState, trouble: "unscored" | "retried"): boolean {
  const spared = (side: TrialCounts) => ({ passed: side.trials - side[trouble], trials: side.trials });
  const troubled = taskStates.filter(({ base, head }) => base[trouble] + head[trouble] > 0);
  return (
    dropP(troubled.map(({ base, head }) => ({ base: spared(base), head: spared(head) }))) <=
    ONE_SIDED_TROUBLE_P
  );
}

export function measurementFaults(gateState: GateState): MeasurementFault[] {
  if (total(gateState, "head", "trials") === 0) {
    return [{ headline: "nothing was measured", reason: "No trial finished, so nothing was measured." }];
  }
  const sides: Side[] = compares(gateState.plan) ? ["base", "head"] : ["head"];
  return [
    ...tooManyUnscored(gateState, sides),
    ...unscoredTasks(gateState, sides),
    ...mostlyCrashed(gateState, sides),
    ...nothingLeftToGate(gateState),
  ];
}

function tooManyUnscored(gateState: GateState, sides: readonly Side[]): MeasurementFault[] {
  const tally = (side: Side) =>
    `${total(gateState, side, "unscored")} of ${counted(total(gateState, side, "trials"), "trial")} on the ${side}`;
  const over = sides.filter(
    (side) => total(gateState, side, "unscored") > MOST_UNSCORED * total(gateState, side, "trials"),
  );
  const faults = over.map((side) => ({
    headline: "too many trials were unscored",
    reason: `${tally(side)} went unscored, which is more than 10%.`,
  }));
  if (over.includes("base") || !troublesHeadAlone(gateState, "unscored")) return faults;
  const reason = `${tally("head")} went unscored, against ${tally("base")}: this change seems to provoke the errors.`;
  return [{ headline: "the head provokes errors that leave trials unscored", reason }];
}

function unscoredTasks({ metricStates }: GateState, sides: readonly Side[]): MeasurementFault[] {
  const guarding = metricStates.flatMap(({ policy, all }) =>
    all.taskMetrics.filter(({ guarded, accepted }) => !accepted && (guarded || policy.mode === "block")),
  );
  return sides.flatMap((side) => {
    const ids = idsOf(
      guarding.filter(({ tallies }) => tallies[side].trials === 0 && tallies[side].unscored > 0),
    );
    const reason = `No trial was scored on the ${side} for ${counted(ids.length, "task")} that can block: ${listed(ids)}.`;
    return ids.length === 0 ? [] : { headline: "a task that can block was not measured", reason };
  });
}

function mostlyCrashed(gateState: GateState, sides: readonly Side[]): MeasurementFault[] {
  if (!sides.every((side) => 2 * total(gateState, side, "crashed") > total(gateState, side, "trials")))
    return [];
  const where = sides.length > 1 ? " on both sides" : "";
  const reason = `More than half of the trials${where} failed in the harness or in a tool, so the agent was hardly measured.`;
  return [{ headline: "most trials failed in the harness or a tool", reason }];
}

function nothingLeftToGate({ taskStates }: GateState): MeasurementFault[] {
  if (taskStates.some(({ task }) => gates(task))) return [];
  const reason = "Every task is new, retired or in quarantine, so nothing is left to compare.";
  return [{ headline: "nothing was compared", reason }];
}
