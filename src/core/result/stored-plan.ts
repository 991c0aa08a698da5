import { groupBy } from "../domain/collections.ts";
import type { Config } from "../domain/config.ts";
import type { Result } from "../domain/result.ts";
import { type Task, taskKey } from "../domain/task.ts";
import type { TrialId } from "../domain/trial.ts";
import { type GateTask, type Plan, planOf, sharingAlpha } from "../gate/plan.ts";

/** A stored plan with the current config's gate. `tasks` are those that were regraded; the others stay as stored. */
export function replanned(stored: Plan, today: { config: Config; tasks: readonly Task[] }): Plan {
  const { sides, followUps, trials, nothingToCompare } = stored;
  const plan = sharingAlpha(planOf(today, sides, followUps), stored.comparisons);
  const regraded = new Set(plan.tasks.map(({ id, wording }) => taskKey(id, wording)));
  const others = stored.tasks.filter(({ id, wording }) => !regraded.has(taskKey(id, wording)));
  return {
    ...plan,
    tasks: [...plan.tasks, ...others],
    trials,
    k: Math.min(plan.k, trials),
    nothingToCompare,
  };
}

/** For a run that was stored without its plan: as much of it as the result and the trials show. */
export function inferredPlan(result: Result, trials: readonly TrialId[], config: Config): Plan {
  // An experiment's variant has a base but no follow-ups, and its command is not `compare`.
  const followUps = result.command === "compare" || !result.base;
  return {
    ...planOf({ config, tasks: [] }, result.base ? ["base", "head"] : ["head"], followUps),
    tasks: tasksIn(result),
    trials: trials.reduce((most, { round, trial }) => (round === 1 ? Math.max(most, trial + 1) : most), 1),
  };
}

function tasksIn({ tasks }: Result): GateTask[] {
  const isOwn = (metric: string) => metric !== "safety" && metric !== "falseRefusal";
  return [...groupBy(tasks, (task) => taskKey(task.id, task.wording)).values()].flatMap((rows) => {
    const metrics = rows.map((row) => row.metric).sort((a, b) => +isOwn(b) - +isOwn(a));
    return rows.slice(0, 1).map(({ id, wording, role, removedTool, critical }) => ({
      id,
      wording,
      role,
      removedTool,
      critical,
      metrics,
    }));
  });
}
