import { unique } from "../domain/collections.ts";
import { gates } from "../domain/task.ts";
import { byId, type Entry, enterPair, type Ledger, type Series, type Standing } from "./ledger.ts";
import { type Log, pairOf } from "./log.ts";
import { compares, type GateTask, type Score } from "./plan.ts";
import {
  broke,
  canBlock,
  droppedBroadly,
  isBlocked,
  isOpen,
  lookAt,
  MOST_PAIRS,
  weighBreaks,
} from "./regression.ts";
import { fallOf, isSevere } from "./task-test.ts";

const PAIRS_PER_RETEST = 2;
const RETESTED_ONCE_BLOCKED = 8;

/** Pairs that run together: a round, or (`null`) re-tests. */
export interface Batch {
  round: number | null;
  entries: Entry[];
}

/** The scores of a pair, in the order of the sides. */
export type PairSource = (task: GateTask, trial: number) => readonly (Score | undefined)[];

/** The gate's steps. The caller enters each batch before it asks for the next. */
export function* batches(ledger: Ledger): Generator<Batch> {
  for (let entries = ledger.entries; entries.length > 0; entries = dueAnotherRound(ledger)) {
    yield { round: ledger.rounds + 1, entries };
  }
  const falls = shortlist(1);
  const rises = shortlist(-1);
  const guarded = ledger.entries.flatMap(({ series }) => series).filter((series) => series.guarded);
  while (guarded.length > 0) {
    const blocked = isBlocked(ledger);
    const withBreaks = ledger.standings.filter(({ sequential, all }) => sequential && all.series.some(broke));
    const offsetting = withBreaks.flatMap(({ all }) => all.series);
    const capRises = blocked && !withBreaks.some(restsOnCounts);
    const entries = unique([...falls(guarded, blocked), ...rises(offsetting, capRises)]);
    if (entries.length === 0) return;
    yield { round: null, entries };
  }
}

/** "More broke than were fixed" needs all the fixes counted. */
function restsOnCounts(standing: Standing): boolean {
  const scope = standing.unaccepted;
  return canBlock(standing) && weighBreaks(standing, scope) === "net" && !droppedBroadly(standing, scope);
}

function dueAnotherRound({ standings, entries, rounds }: Ledger): Entry[] {
  const due = standings.filter(
    (standing) => standing.rounds === rounds && standing.unaccepted.look === "another-round",
  );
  return entries.filter(
    ({ task, series }) => gates(task) && series.some(({ standing }) => due.includes(standing)),
  );
}

/**
 * Picks the tasks to re-test. Where they can no longer change the verdict, the re-tests only serve to name them,
 * so the largest moves are chosen, once, and the rest are left open.
 */
function shortlist(direction: 1 | -1): (candidates: readonly Series[], blocked: boolean) => Entry[] {
  const chosen = new Map<boolean, Entry[]>();
  const largestFirst = (a: Series, b: Series) =>
    direction * (fallOf(b.test) - fallOf(a.test)) ||
    Number(isSevere(b.test)) - Number(isSevere(a.test)) ||
    byId(a.entry.task, b.entry.task);
  return (candidates, blocked) => {
    const open = candidates.filter((series) => isOpen(series, direction));
    const decisive = (series: Series) => !blocked && !series.accepted;
    const others = open.filter((series) => !decisive(series));
    if (others.length > 0 && !chosen.has(blocked)) {
      const ranked = unique(others.sort(largestFirst).map(({ entry }) => entry));
      chosen.set(blocked, ranked.slice(0, RETESTED_ONCE_BLOCKED));
    }
    return open
      .filter((series) => decisive(series) || chosen.get(blocked)?.includes(series.entry))
      .map(({ entry }) => entry);
  };
}

export function pairsDue(ledger: Ledger, batch: Batch, entry: Entry): number {
  return batch.round === null ? Math.min(PAIRS_PER_RETEST, MOST_PAIRS - entry.pairs) : ledger.plan.trials;
}

export function enterBatch(ledger: Ledger, batch: Batch, source: PairSource): void {
  const { round } = batch;
  const included = new Set(round === null || round === 1 ? [] : batch.entries);
  // Metrics share tasks, so a round that one asked for can be a whole round of another too.
  const whole = ledger.standings.filter(
    ({ rounds, all: { series } }) =>
      round === rounds + 1 &&
      (round === 1 || (series.length > 0 && series.every(({ entry }) => included.has(entry)))),
  );
  const twoSides = compares(ledger.plan);
  for (const entry of batch.entries) {
    for (let due = pairsDue(ledger, batch, entry); due > 0; due--) {
      const pair = source(entry.task, entry.pairs);
      enterPair(entry, twoSides ? pair[0] : undefined, pair[pair.length - 1], whole);
    }
  }
  if (round !== null) ledger.rounds = round;
  for (const standing of whole) lookAt(standing);
}

/** Takes the steps again over a log, up to the first batch that the log does not hold in full, which it returns. */
export function replay(ledger: Ledger, log: Log): Batch | undefined {
  for (const batch of batches(ledger)) {
    if (!batch.entries.every((entry) => isLogged(log, entry, pairsDue(ledger, batch, entry)))) return batch;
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
