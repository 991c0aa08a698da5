// Outcomes from another harness are neither paired nor re-tested, so the sequential task test cannot serve them.
// Each task gets one exact test of its counts instead.
import { counted } from "../domain/text.ts";
import { fisherP, sharedLevel } from "../stats/fisher-tests.ts";
import { type Stratum, swapped } from "../stats/stratified-test.ts";
import { differsByCopies } from "./copies.ts";
import { excludeUnmeasuredTasks } from "./measurable.ts";
import { METRIC_NAMES } from "./phrases.ts";
import { isTested } from "./regression.ts";
import type { GateState, MetricState, TaskMetricState } from "./state.ts";

/** The tasks' part of a metric's share of alpha. If none of them can be significant, the suite test gets it too. */
const TASKS_PART = 0.5;

/** Marks the tasks that broke or were fixed, and sets aside the part of alpha that this used. */
export function testTasksExactly(metricState: MetricState): void {
  excludeUnmeasuredTasks(metricState);
  const tested = testedTasks(metricState);
  const budget = TASKS_PART * metricState.share;
  const [falls, rises] = [sharedLevel(tested, budget), sharedLevel(tested.map(swapped), budget)];
  metricState.spentOnTasks = falls > 0 ? budget : 0;
  for (const taskMetric of tested.filter((each) => !differsByCopies(each))) {
    const { base, head, test } = taskMetric;
    const fall = base.passed / base.trials - head.passed / head.trials;
    if (fall > 0 && fisherP(taskMetric) <= falls) test.confirmed = "broke";
    if (fall < 0 && fisherP(swapped(taskMetric)) <= rises) test.confirmed = "fixed";
  }
}

function testedTasks({ policy, all }: MetricState): TaskMetricState[] {
  return policy.mode === "off" ? [] : all.taskMetrics.filter(isTested);
}

/** Says so where a task could fall from passing every trial to failing every trial, and still not be named. */
export function tooFewTrialsNotices({ metricStates }: GateState): string[] {
  return metricStates.flatMap((metricState) => {
    const tested = testedTasks(metricState);
    const budget = TASKS_PART * metricState.share;
    const isNameable = new Map<string, boolean>();
    const short = tested.filter((taskMetric, index) => {
      const { base, head, test } = taskMetric;
      const key = `${base.trials} ${head.trials}`;
      if (!isNameable.has(key)) {
        const fallen = collapse(base.trials, head.trials);
        const strata: Stratum[] = tested;
        isNameable.set(key, fisherP(fallen) <= sharedLevel(strata.with(index, fallen), budget));
      }
      return !isNameable.get(key) && !test.confirmed;
    });
    if (short.length === 0) return [];
    let enough = 1;
    while (tested.length * fisherP(collapse(enough, enough)) > budget) enough++;
    const name = METRIC_NAMES[metricState.metric];
    const which =
      short.length === tested.length
        ? `any ${name} task`
        : `${short.length} of the ${counted(tested.length, `${name} task`)}`;
    return `There are too few trials to name ${which} as broken, even after a fall from always passing to always failing. Run more: ${enough} trials of each task on each side are enough, however flaky the other tasks are.`;
  });
}

function collapse(baseTrials: number, headTrials: number): Stratum {
  return { base: { passed: baseTrials, trials: baseTrials }, head: { passed: 0, trials: headTrials } };
}
