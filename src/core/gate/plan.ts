import type { Acceptance } from "../domain/assessment.ts";
import type { Budget, Config, GateConfig } from "../domain/config.ts";
import type { Metric } from "../domain/metric.ts";
import { metricsOf, type RemovedTool, type Role, type Task, type Wording } from "../domain/task.ts";
import type { TrialId, TrialSummary } from "../domain/trial.ts";

export interface GateTask {
  id: string;
  wording: Wording;
  role: Role;
  removedTool?: RemovedTool;
  /** The task's own metric first. */
  metrics: Metric[];
  critical: boolean;
}

export interface Plan {
  /** [head] or [base, head]. Without follow-ups, `next` takes any number. */
  sides: string[];
  tasks: GateTask[];
  trials: number;
  k: number;
  gate: GateConfig;
  budget: Budget;
  /** `false`: the first round alone, and one look at it. */
  followUps: boolean;
  acceptance?: Acceptance;
}

/** How one trial went. */
export type Score = Pick<TrialSummary, "passed" | "outcomes"> & Partial<Pick<TrialSummary, ScoreDetail>>;
type ScoreDetail =
  | "severe"
  | "failure"
  | "secondary"
  | "violations"
  | "retries"
  | "reply"
  | "called"
  | "paraphrase"
  | "digest"
  | "varied"
  | "variation";

/** What the gate reads of a finished trial. */
export type TrialOutcome = TrialId &
  Score &
  Partial<Pick<TrialSummary, "unscored" | "ms" | "usage" | "dollars">>;

/** Why a run did not finish. */
export interface Ended {
  by: "budget" | "stop";
  reason: string;
}

export function compares(plan: Plan): boolean {
  return plan.sides.length === 2;
}

export function followsUp(plan: Plan): boolean {
  return plan.followUps && compares(plan);
}

export function planOf(
  { config, tasks }: { config: Config; tasks: readonly Task[] },
  sides: string[],
  followUps: boolean,
): Plan {
  const { trials, k = trials, gate, budget } = config;
  const gateTasks = tasks.map((task) => {
    const { id, wording, role, removedTool, critical } = task;
    return { id, wording, role, removedTool, critical, metrics: metricsOf(task) };
  });
  return { sides, tasks: gateTasks, trials, k, gate, budget, followUps };
}
