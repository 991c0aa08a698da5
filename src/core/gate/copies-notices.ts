import type { Recheck } from "../domain/assessment.ts";
import { groupBy, unique } from "../domain/collections.ts";
import { listed } from "../domain/text.ts";
import { fallenInRecordedCopies, taskRecheck } from "./copies.ts";
import { countsPhrase, METRIC_NAMES, moves } from "./phrases.ts";
import { brokeTasks } from "./regression.ts";
import type { GateState, TaskMetricState } from "./state.ts";

const OUTCOMES: Record<Recheck, (names: string) => string> = {
  confirmed: (names) => `The varied pairs confirmed the regression in ${names}.`,
  cleared: (names) => `The varied pairs showed no regression in ${names}, so that difference does not count.`,
  rejected: (names) =>
    `The endpoint rejected the varied requests, so the regression still counts in ${names}.`,
  undelivered: (names) =>
    `The variation did not reach the model, so the regression still counts in ${names}.`,
  unfinished: (names) =>
    `The run ended before the varied pairs could decide, so the regression still counts in ${names}.`,
};

/** Reports the result of re-testing, with varied pairs, each regression that was based on identical trials. */
export function copiesNotices({ metricStates }: GateState): string[] {
  const rechecked = metricStates.flatMap((metricState) => {
    const { metric, unaccepted, all, accepted } = metricState;
    const tasks = all.taskMetrics.flatMap((taskMetric) => {
      const outcome = taskMetric.test.confirmed === "broke" && taskRecheck(taskMetric);
      return outcome ? { outcome, name: nameOf(taskMetric) } : [];
    });
    // Where tasks broke, the metric's rate is not tested again.
    const isNeeded = !accepted && (metricState.variedRounds > 0 || !brokeTasks(metricState, unaccepted));
    const outcome = isNeeded && unaccepted.recheck;
    return outcome ? [{ outcome, name: `the ${METRIC_NAMES[metric]} rate` }, ...tasks] : tasks;
  });
  if (rechecked.length === 0) return [];
  const sentences = [...groupBy(rechecked, ({ outcome }) => outcome)].map(([outcome, found]) =>
    OUTCOMES[outcome](listed(unique(found.map(({ name }) => name)))),
  );
  const opening =
    "Some tasks gave identical trials, as happens at temperature 0 or behind a cache, so repeating them added no evidence. They were re-tested with varied pairs, in which each pair of base and head trials gets different white space after the user's message.";
  return [[opening, ...sentences].join(" ")];
}

/** Recorded outcomes cannot be re-tested, so this only names the tasks that fell in identical trials. */
export function identicalOutputsNotices(gateState: GateState): string[] {
  const fallen = fallenInRecordedCopies(gateState);
  if (fallen.length === 0) return [];
  return [
    `Some tasks fell, but gave identical outputs in every trial on each side, as happens at temperature 0 or behind a cache: ${moves(fallen)}. Such a task counts as one trial on each side, so it stays unconfirmed. If the harness samples every trial anew at a temperature above 0, pass --independent-trials (the Action's input "independent-trials") to count them all.`,
  ];
}

function nameOf({ taskState, metricState, varied }: TaskMetricState): string {
  if (!varied?.head.trials) return taskState.task.id;
  const { base, head } = varied;
  return `${taskState.task.id} (${countsPhrase(metricState.metric, [base, head])})`;
}
