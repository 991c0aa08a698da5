import { withHollowPassesFailed } from "./hollow-passes.ts";
import type { GateTask, Plan, TrialOutcome } from "./plan.ts";

/** For each task of the plan: its outcomes by the side's position, then by trial. */
export type Log = Map<GateTask, (TrialOutcome | undefined)[][]>;

export function indexLog(plan: Plan, outcomes: Iterable<TrialOutcome>): Log {
  const log: Log = new Map();
  const byId = { base: new Map<string, GateTask>(), head: new Map<string, GateTask>() };
  for (const task of plan.tasks) {
    byId[task.wording].set(task.id, task);
    log.set(
      task,
      plan.sides.map(() => []),
    );
  }
  for (const outcome of withHollowPassesFailed([...outcomes], plan.sides)) {
    const task = byId[outcome.wording].get(outcome.task);
    const trials = task && log.get(task)?.[plan.sides.indexOf(outcome.side)];
    // If a trial was logged twice, the scored entry counts.
    if (trials && (trials[outcome.trial]?.passed ?? null) === null) trials[outcome.trial] = outcome;
  }
  return log;
}

/** A pair's outcomes in the order of the sides, with `undefined` for a trial that has not run. */
export function pairOf(log: Log, task: GateTask, trial: number): (TrialOutcome | undefined)[] {
  return log.get(task)?.map((trials) => trials[trial]) ?? [];
}

/** Every outcome of the side at a position, in the order of `tasks`. */
export function sideOutcomes(log: Log, tasks: readonly GateTask[], position: number): TrialOutcome[] {
  const outcomes: TrialOutcome[] = [];
  for (const task of tasks) {
    for (const outcome of log.get(task)?.at(position) ?? []) if (outcome) outcomes.push(outcome);
  }
  return outcomes;
}
