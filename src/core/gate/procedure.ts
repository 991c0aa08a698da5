import { gates } from "../domain/task.ts";
import { lookAtVariedRound } from "./copies.ts";
import { enterPair } from "./enter-pair.ts";
import { followUps } from "./follow-ups.ts";
import { type Log, pairOf } from "./log.ts";
import { compares, type GateTask, type Score, trialsOf } from "./plan.ts";
import { lookAt } from "./regression.ts";
import type { GateState, MetricState, TaskState } from "./state.ts";

/**
 * Pairs that run together: either a round, or follow-ups (`round` is `null`), which do not count toward the rates.
 */
export interface Batch {
  round: number | null;
  taskStates: TaskState[];
  /** How many pairs a task gets in it. */
  pairsOf(taskState: TaskState): number;
  /** Its pairs carry a variation. */
  varied?: boolean;
  /** Set if the batch is a whole round of varied pairs for this metric. */
  variedRoundOf?: MetricState;
  /** The batch is run for a metric that only warns. */
  advisory?: boolean;
}

/** The scores of a pair, in the order of the sides. */
export type PairSource = (task: GateTask, trial: number) => readonly (Score | undefined)[];

/** Yields the batches to run, in order. The caller must call `enterBatch` on each before it asks for the next. */
export function* batches(gateState: GateState): Generator<Batch> {
  for (
    let taskStates = gateState.taskStates;
    taskStates.length > 0;
    taskStates = dueAnotherRound(gateState)
  ) {
    yield { round: gateState.rounds + 1, taskStates, pairsOf: ({ task }) => trialsOf(task, gateState.plan) };
  }
  yield* followUps(gateState);
}

function dueAnotherRound({ metricStates, taskStates, rounds }: GateState): TaskState[] {
  const due = metricStates.filter(
    (metricState) => metricState.rounds === rounds && metricState.unaccepted.look === "another-round",
  );
  return taskStates.filter(
    ({ task, taskMetrics }) =>
      gates(task) && taskMetrics.some(({ metricState }) => due.includes(metricState)),
  );
}

export function enterBatch(gateState: GateState, batch: Batch, source: PairSource): void {
  const { round, varied, variedRoundOf, advisory } = batch;
  const included = new Set(round === null || round === 1 ? [] : batch.taskStates);
  // Metrics share tasks, so a round that one metric asked for can also be a whole round for another.
  const whole = gateState.metricStates.filter(
    ({ rounds, all: { taskMetrics } }) =>
      round === rounds + 1 &&
      (round === 1 ||
        (taskMetrics.length > 0 && taskMetrics.every(({ taskState }) => included.has(taskState)))),
  );
  const purpose = { rated: variedRoundOf ? [variedRoundOf] : whole, varied, advisory };
  const twoSides = compares(gateState.plan);
  for (const taskState of batch.taskStates) {
    for (let due = batch.pairsOf(taskState); due > 0; due--) {
      const pair = source(taskState.task, taskState.pairs);
      enterPair(taskState, twoSides ? pair[0] : undefined, pair[pair.length - 1], purpose);
    }
  }
  if (round !== null) gateState.rounds = round;
  for (const metricState of whole) lookAt(metricState);
  if (variedRoundOf) lookAtVariedRound(variedRoundOf);
}

/** Replays the gate's steps over a log, and returns the first batch that is not completely in the log. */
export function replay(gateState: GateState, log: Log): Batch | undefined {
  for (const batch of batches(gateState)) {
    if (!batch.taskStates.every((taskState) => isLogged(log, taskState, batch.pairsOf(taskState))))
      return batch;
    enterBatch(gateState, batch, (task, trial) => pairOf(log, task, trial));
  }
  return undefined;
}

function isLogged(log: Log, { task, pairs }: TaskState, due: number): boolean {
  for (const trials of log.get(task) ?? []) {
    for (let trial = pairs; trial < pairs + due; trial++) if (!trials[trial]) return false;
  }
  return true;
}
