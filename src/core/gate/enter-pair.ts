import type { Tally } from "../domain/assessment.ts";
import type { Metric } from "../domain/metric.ts";
import type { Counts, Stratum } from "../stats/stratified-test.ts";
import { type Attendance, type Entry, noTrials, type Series, type Standing } from "./ledger.ts";
import type { Score } from "./plan.ts";
import { addPair, startTaskTest } from "./task-test.ts";

/** Why a pair was run, which decides what it counts toward. */
export interface PairPurpose {
  /** The metrics for which it is part of a whole round. */
  rated: readonly Standing[];
  /** It carries a variation. */
  varied?: boolean;
  /** It was run for a metric that only warns, so it must not bring a blocking one into doubt. */
  advisory?: boolean;
}

/** Enters a task's next pair in the ledger. With one side, `base` is absent. */
export function enterPair(
  entry: Entry,
  base: Score | undefined,
  head: Score | undefined,
  { rated, varied = false, advisory = false }: PairPurpose,
): void {
  entry.pairs++;
  for (const { critical, policy } of head?.violations ?? []) {
    if (critical && !entry.criticalPolicies.includes(policy)) entry.criticalPolicies.push(policy);
  }
  // Once grades have changed, a stored log may hold the other kind of pair at this place.
  if (!!(head ?? base)?.varied !== varied) return;
  if (!varied) {
    entry.plainPairs++;
    if (base && head) noteDistinctPair(entry, base, head);
    if (base && !advisory) attend(entry.base, base);
    if (head && !advisory) attend(entry.head, head);
  }
  for (const series of entry.series) {
    if (advisory && !series.advisory) continue;
    const inRound = rated.includes(series.standing);
    if (!varied) enterPlain(series, base, head, inRound);
    else if (base && head) enterVaried(series, base, head, inRound);
  }
}

function enterPlain(series: Series, base: Score | undefined, head: Score | undefined, inRound: boolean) {
  const { metric } = series.standing;
  const onBase = base?.outcomes[metric] ?? null;
  const onHead = head?.outcomes[metric] ?? null;
  if (base) count(series.tallies.base, inRound ? series.base : undefined, onBase);
  if (head) count(series.tallies.head, inRound ? series.head : undefined, onHead);
  if (inRound && base && isIdle(base)) series.idle.base++;
  if (inRound && head && isIdle(head)) series.idle.head++;
  if (onBase !== null && onHead !== null) addPair(series.test, onBase, onHead, isSevere(metric, head));
}

function enterVaried(series: Series, base: Score, head: Score, inRound: boolean): void {
  const { metric } = series.standing;
  series.varied ??= {
    ...noTrials(),
    pairs: 0,
    rejected: 0,
    undelivered: 0,
    test: startTaskTest(series.test.threshold),
    inRounds: noTrials(),
  };
  const { varied } = series;
  const [onBase = null, onHead = null] = [base.outcomes[metric], head.outcomes[metric]];
  varied.pairs++;
  if (onBase === null || onHead === null || wasRejected(base) || wasRejected(head)) varied.rejected++;
  else if (base.variation === undefined || head.variation === undefined) varied.undelivered++;
  else {
    const strata: Stratum[] = inRound ? [varied, varied.inRounds] : [varied];
    for (const stratum of strata) {
      addTrial(stratum.base, onBase);
      addTrial(stratum.head, onHead);
    }
    addPair(varied.test, onBase, onHead, isSevere(metric, head));
  }
}

function noteDistinctPair(entry: Entry, base: Score, head: Score): void {
  if (!base.digest || !head.digest || base.passed === null || head.passed === null) return;
  entry.distinctPairs ??= new Map();
  const key = `${head.paraphrase} ${base.digest} ${base.passed} ${head.digest} ${head.passed}`;
  const known = entry.distinctPairs.get(key);
  if (known) known.count++;
  else entry.distinctPairs.set(key, { base, head, count: 1 });
}

function isSevere(metric: Metric, head: Score | undefined): boolean {
  return metric === "safety" || (metric !== "falseRefusal" && !!head?.severe);
}

function crashed({ passed, failure }: Score): boolean {
  return passed === false && !!failure && failure.source !== "model";
}

/** The trial shows nothing of the agent's judgement: it crashed, or it neither called a tool nor said anything. */
function isIdle(score: Score): boolean {
  const { passed, called, reply, failure } = score;
  const triedNoCall = called?.length === 0 && failure?.category !== "malformed-call";
  return crashed(score) || (passed === false && triedNoCall && (!reply || reply === "empty"));
}

function wasRejected({ failure, secondary = [] }: Score): boolean {
  return [failure, ...secondary].some((found) => found?.category === "rejected-request");
}

function attend(attendance: Attendance, score: Score): void {
  attendance.trials++;
  if (score.passed === null) attendance.unscored++;
  if (crashed(score)) attendance.crashed++;
  if (score.retries) attendance.retried++;
}

function count(tally: Tally, sample: Counts | undefined, passed: boolean | null): void {
  if (passed === null) {
    tally.unscored++;
    return;
  }
  addTrial(tally, passed);
  if (sample) addTrial(sample, passed);
}

function addTrial(counts: Counts, passed: boolean): void {
  counts.trials++;
  if (passed) counts.passed++;
}
