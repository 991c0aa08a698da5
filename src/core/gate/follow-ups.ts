import { unique } from "../domain/collections.ts";
import { FEWEST_VARIED_PAIRS, taskRecheck } from "./copies.ts";
import { trialsOf } from "./plan.ts";
import type { Batch } from "./procedure.ts";
import {
  broke,
  brokeTasks,
  canBlock,
  droppedBroadly,
  isBlocked,
  isOpen,
  regressed,
  weighBreaks,
} from "./regression.ts";
import { byId, type GateState, type MetricState, type TaskMetricState, type TaskState } from "./state.ts";
import { isSevere, MOST_PAIRS, netLossRate } from "./task-test.ts";

const PAIRS_PER_RETEST = 2;
const RETESTED_ONCE_SETTLED = 8;

/** Tasks that are followed up together. */
interface Group {
  taskMetrics: TaskMetricState[];
  metricStates: MetricState[];
  advisory: boolean;
  /** The verdict is already decided, so more re-tests can only identify more broken tasks. */
  isSettled(): boolean;
}

/** The re-tests after the rounds: first for everything that can block, then for each metric that only warns. */
export function* followUps(gateState: GateState): Generator<Batch> {
  yield* followUp(gateState, {
    taskMetrics: gateState.taskStates
      .flatMap(({ taskMetrics }) => taskMetrics)
      .filter(({ guarded }) => guarded),
    metricStates: gateState.metricStates.filter(({ sequential }) => sequential),
    advisory: false,
    isSettled: () => isBlocked(gateState),
  });
  for (const metricState of gateState.metricStates.filter(({ advisory }) => advisory)) {
    yield* followUp(gateState, {
      taskMetrics: metricState.all.taskMetrics.filter(({ advisory }) => advisory),
      metricStates: [metricState],
      advisory: true,
      isSettled: () => regressed(metricState, metricState.all) || isBlocked(gateState),
    });
  }
}

function* followUp(gateState: GateState, group: Group): Generator<Batch> {
  const retests = retestsOf(group);
  while (group.taskMetrics.length > 0) {
    const batch = retests() ?? variedRetests(group) ?? variedRound(gateState, group);
    if (!batch) return;
    yield { ...batch, round: null, advisory: group.advisory };
  }
}

type FollowUp = Omit<Batch, "round">;

/** Re-tests the tasks that got worse. If one broke, also re-tests those that improved and might offset it. */
function retestsOf({ taskMetrics, metricStates, advisory, isSettled }: Group): () => FollowUp | undefined {
  const [falls, rises] = [shortlist(1), shortlist(-1)];
  return () => {
    const settled = isSettled();
    const withBreaks = metricStates.filter(({ all }) => all.taskMetrics.some(broke));
    const offsetting = taskMetrics.filter(({ metricState }) => withBreaks.includes(metricState));
    const capRises = settled && (advisory || !withBreaks.some(restsOnCounts));
    const taskStates = unique([...falls(taskMetrics, settled), ...rises(offsetting, capRises)]);
    const pairsOf = (taskState: TaskState) => Math.min(PAIRS_PER_RETEST, MOST_PAIRS - taskState.plainPairs);
    return taskStates.length > 0 ? { taskStates, pairsOf } : undefined;
  };
}

/** Whether the block depends on more tasks breaking than being fixed, in which case every fix must be counted. */
function restsOnCounts(metricState: MetricState): boolean {
  const scope = metricState.unaccepted;
  return (
    canBlock(metricState) && weighBreaks(metricState, scope) === "net" && !droppedBroadly(metricState, scope)
  );
}

/**
 * Picks the tasks to re-test. Once re-tests can no longer change the verdict, they only identify which tasks
 * changed. So the tasks with the largest changes are chosen, once, and the rest stay unconfirmed.
 */
function shortlist(
  direction: 1 | -1,
): (candidates: readonly TaskMetricState[], settled: boolean) => TaskState[] {
  const chosen = new Map<boolean, TaskState[]>();
  const largestFirst = (a: TaskMetricState, b: TaskMetricState) =>
    direction * (netLossRate(b.test) - netLossRate(a.test)) ||
    Number(isSevere(b.test)) - Number(isSevere(a.test)) ||
    byId(a.taskState.task, b.taskState.task);
  return (candidates, settled) => {
    const open = candidates.filter((taskMetric) => isOpen(taskMetric, direction));
    const decisive = (taskMetric: TaskMetricState) => !settled && !taskMetric.accepted;
    const others = open.filter((taskMetric) => !decisive(taskMetric));
    if (others.length > 0 && !chosen.has(settled)) {
      const ranked = unique(others.sort(largestFirst).map(({ taskState }) => taskState));
      chosen.set(settled, ranked.slice(0, RETESTED_ONCE_SETTLED));
    }
    return open
      .filter((taskMetric) => decisive(taskMetric) || chosen.get(settled)?.includes(taskMetric.taskState))
      .map(({ taskState }) => taskState);
  };
}

/** Varied pairs for each task whose break depends on identical trials, or whose fix does and might offset a break. */
function variedRetests({ taskMetrics, metricStates }: Group): FollowUp | undefined {
  const withBreaks = metricStates.filter(({ all }) => all.taskMetrics.some(broke));
  const due = new Map<TaskState, number>();
  for (const each of taskMetrics) {
    if (taskRecheck(each) !== "unfinished" || !(broke(each) || withBreaks.includes(each.metricState)))
      continue;
    const pairs = Math.max(PAIRS_PER_RETEST, FEWEST_VARIED_PAIRS - (each.varied?.pairs ?? 0));
    due.set(each.taskState, Math.max(pairs, due.get(each.taskState) ?? 0));
  }
  if (due.size === 0) return undefined;
  return { taskStates: [...due.keys()], pairsOf: (taskState) => due.get(taskState) ?? 0, varied: true };
}

/** A round of varied pairs, for a metric whose only evidence of a regression is a drop among identical trials. */
function variedRound({ plan }: GateState, { taskMetrics, metricStates }: Group): FollowUp | undefined {
  const metricState = metricStates.find(
    (each) =>
      !each.accepted && each.unaccepted.recheck === "unfinished" && !brokeTasks(each, each.unaccepted),
  );
  if (!metricState) return undefined;
  const taskStates = taskMetrics
    .filter((each) => each.metricState === metricState)
    .map(({ taskState }) => taskState);
  return {
    taskStates,
    pairsOf: ({ task }) => trialsOf(task, plan),
    varied: true,
    variedRoundOf: metricState,
  };
}
