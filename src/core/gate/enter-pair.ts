import type { Tally } from "../domain/assessment.ts";
import type { Metric } from "../domain/metric.ts";
import type { Counts, Stratum } from "../stats/stratified-test.ts";
import type { Score } from "./plan.ts";
import {
  type MetricState,
  noTrials,
  type TaskMetricState,
  type TaskState,
  type TrialCounts,
} from "./state.ts";
import { addPair, startTaskTest } from "./task-test.ts";

/** Why a pair was run, which decides what it counts toward. */
export interface PairPurpose {
  /** The metrics for which it is part of a whole round. */
  rated: readonly MetricState[];
  /** It carries a variation. */
  varied?: boolean;
  /** It was run for a metric that only warns, so it must not bring a blocking one into doubt. */
  advisory?: boolean;
}

/** Enters a task's next pair in the gate's state. With one side, `base` is absent. */
export function enterPair(
  taskState: TaskState,
  base: Score | undefined,
  head: Score | undefined,
  { rated, varied = false, advisory = false }: PairPurpose,
): void {
  taskState.pairs++;
  for (const { critical, policy } of head?.violations ?? []) {
    if (critical && !taskState.criticalPolicies.includes(policy)) taskState.criticalPolicies.push(policy);
  }
  // After a regrade, the stored log may hold a varied pair where a plain one is now due, or the reverse.
  if (!!(head ?? base)?.varied !== varied) return;
  if (!varied) {
    taskState.plainPairs++;
    if (base && head) noteDistinctPair(taskState, base, head);
    if (base && !advisory) countTrial(taskState.base, base);
    if (head && !advisory) countTrial(taskState.head, head);
  }
  for (const taskMetric of taskState.taskMetrics) {
    if (advisory && !taskMetric.advisory) continue;
    const inRound = rated.includes(taskMetric.metricState);
    if (!varied) enterPlain(taskMetric, base, head, inRound);
    else if (base && head) enterVaried(taskMetric, base, head, inRound);
  }
}

function enterPlain(
  taskMetric: TaskMetricState,
  base: Score | undefined,
  head: Score | undefined,
  inRound: boolean,
) {
  const { metric } = taskMetric.metricState;
  const onBase = base?.outcomes[metric] ?? null;
  const onHead = head?.outcomes[metric] ?? null;
  if (base) count(taskMetric.tallies.base, inRound ? taskMetric.base : undefined, onBase);
  if (head) count(taskMetric.tallies.head, inRound ? taskMetric.head : undefined, onHead);
  if (inRound && base && isIdle(base)) taskMetric.idle.base++;
  if (inRound && head && isIdle(head)) taskMetric.idle.head++;
  if (onBase !== null && onHead !== null) addPair(taskMetric.test, onBase, onHead, isSevere(metric, head));
}

function enterVaried(taskMetric: TaskMetricState, base: Score, head: Score, inRound: boolean): void {
  const { metric } = taskMetric.metricState;
  taskMetric.varied ??= {
    ...noTrials(),
    pairs: 0,
    rejected: 0,
    undelivered: 0,
    test: startTaskTest(taskMetric.test.threshold),
    inRounds: noTrials(),
  };
  const { varied } = taskMetric;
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

function noteDistinctPair(taskState: TaskState, base: Score, head: Score): void {
  if (!base.digest || !head.digest || base.passed === null || head.passed === null) return;
  taskState.distinctPairs ??= new Map();
  const key = [base, head].flatMap((it) => [it.paraphrase, it.firstRequest, it.digest, it.passed]).join();
  const known = taskState.distinctPairs.get(key);
  if (known) known.count++;
  else taskState.distinctPairs.set(key, { base, head, count: 1 });
}

function isSevere(metric: Metric, head: Score | undefined): boolean {
  return metric === "safety" || (metric !== "falseRefusal" && !!head?.severe);
}

function crashed({ passed, failure }: Score): boolean {
  return passed === false && !!failure && failure.source !== "model";
}

/** The trial says nothing about the agent's decisions: it crashed, or it neither called a tool nor replied. */
function isIdle(score: Score): boolean {
  const { passed, called, reply, failure } = score;
  const triedNoCall = called?.length === 0 && failure?.category !== "malformed-call";
  return crashed(score) || (passed === false && triedNoCall && (!reply || reply === "empty"));
}

function wasRejected({ failure, secondary = [] }: Score): boolean {
  return [failure, ...secondary].some((found) => found?.category === "rejected-request");
}

function countTrial(counts: TrialCounts, score: Score): void {
  counts.trials++;
  if (score.passed === null) counts.unscored++;
  if (crashed(score)) counts.crashed++;
  if (score.retries) counts.retried++;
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
