import { gates } from "../domain/task.ts";
import { lookAtVariedRound } from "./copies.ts";
import { enterPair } from "./enter-pair.ts";
import { followUps } from "./follow-ups.ts";
import type { Entry, Ledger, Standing } from "./ledger.ts";
import { type Log, pairOf } from "./log.ts";
import { compares, type GateTask, type Score } from "./plan.ts";
import { lookAt } from "./regression.ts";

/** Pairs that run together: a round, or (`null`) follow-ups that stay out of the rates. */
export interface Batch {
  round: number | null;
  entries: Entry[];
  /** How many pairs a task gets in it. */
  pairsOf(entry: Entry): number;
  /** Its pairs carry a variation. */
  varied?: boolean;
  /** The metric of which it is a whole round of varied pairs. */
  variedRoundOf?: Standing;
  /** It serves a metric that only warns. */
  advisory?: boolean;
}

/** The scores of a pair, in the order of the sides. */
export type PairSource = (task: GateTask, trial: number) => readonly (Score | undefined)[];

/** The gate's steps. The caller enters each batch before it asks for the next. */
export function* batches(ledger: Ledger): Generator<Batch> {
  for (let entries = ledger.entries; entries.length > 0; entries = dueAnotherRound(ledger)) {
    yield { round: ledger.rounds + 1, entries, pairsOf: () => ledger.plan.trials };
  }
  yield* followUps(ledger);
}

function dueAnotherRound({ standings, entries, rounds }: Ledger): Entry[] {
  const due = standings.filter(
    (standing) => standing.rounds === rounds && standing.unaccepted.look === "another-round",
  );
  return entries.filter(
    ({ task, series }) => gates(task) && series.some(({ standing }) => due.includes(standing)),
  );
}

export function enterBatch(ledger: Ledger, batch: Batch, source: PairSource): void {
  const { round, varied, variedRoundOf, advisory } = batch;
  const included = new Set(round === null || round === 1 ? [] : batch.entries);
  // Metrics share tasks, so a round that one asked for can be a whole round of another too.
  const whole = ledger.standings.filter(
    ({ rounds, all: { series } }) =>
      round === rounds + 1 &&
      (round === 1 || (series.length > 0 && series.every(({ entry }) => included.has(entry)))),
  );
  const purpose = { rated: variedRoundOf ? [variedRoundOf] : whole, varied, advisory };
  const twoSides = compares(ledger.plan);
  for (const entry of batch.entries) {
    for (let due = batch.pairsOf(entry); due > 0; due--) {
      const pair = source(entry.task, entry.pairs);
      enterPair(entry, twoSides ? pair[0] : undefined, pair[pair.length - 1], purpose);
    }
  }
  if (round !== null) ledger.rounds = round;
  for (const standing of whole) lookAt(standing);
  if (variedRoundOf) lookAtVariedRound(variedRoundOf);
}

/** Takes the steps again over a log, up to the first batch that the log does not hold in full, which it returns. */
export function replay(ledger: Ledger, log: Log): Batch | undefined {
  for (const batch of batches(ledger)) {
    if (!batch.entries.every((entry) => isLogged(log, entry, batch.pairsOf(entry)))) return batch;
    enterBatch(ledger, batch, (task, trial) => pairOf(log, task, trial));
  }
  return undefined;
}

function isLogged(log: Log, { task, pairs }: Entry, due: number): boolean {
  for (const trials of log.get(task) ?? []) {
    for (let trial = pairs; trial < pairs + due; trial++) if (!trials[trial]) return false;
  }
  return true;
}
