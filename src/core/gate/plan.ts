import * as z from "zod";
import { acceptanceSchema } from "../domain/assessment.ts";
import { budgetSchema, type Config, gateSchema } from "../domain/config.ts";
import { metricSchema } from "../domain/metric.ts";
import { metricsOf, removedToolSchema, roleSchema, type Task, wordingSchema } from "../domain/task.ts";
import type { TrialId, TrialSummary } from "../domain/trial.ts";

const gateTaskSchema = z.object({
  id: z.string(),
  wording: wordingSchema,
  role: roleSchema,
  removedTool: removedToolSchema.optional(),
  /** The task's own metric first. */
  metrics: z.array(metricSchema),
  critical: z.boolean(),
  /** In place of the plan's. */
  trials: z.int().optional(),
});
export type GateTask = z.infer<typeof gateTaskSchema>;

/** What a run measures and how it is judged. The plan and the trials determine the verdict. Stored in run.json. */
export const planSchema = z.object({
  /** [head] or [base, head]. Without follow-ups, `next` takes any number. */
  sides: z.array(z.string()),
  tasks: z.array(gateTaskSchema),
  trials: z.int(),
  k: z.int(),
  gate: gateSchema,
  budget: budgetSchema,
  /** `false`: run only the first round, and test it once. */
  followUps: z.boolean(),
  /** In an experiment: how many comparisons share the config's alpha. `gate.alpha` is already this one's share. */
  comparisons: z.int().optional(),
  /** Why the head runs alone although a comparison was asked for. */
  nothingToCompare: z.string().optional(),
  acceptance: acceptanceSchema.optional(),
});
export type Plan = z.infer<typeof planSchema> & {
  /** The outcomes were recorded elsewhere, so each task gets an exact test. Such a plan is never stored. */
  recorded?: true;
};

/** How one trial went. */
export type Score = Pick<TrialSummary, "passed" | "outcomes"> & Partial<Pick<TrialSummary, ScoreDetail>>;
type ScoreDetail =
  | "severe"
  | "failure"
  | "secondary"
  | "violations"
  | "retries"
  | "reply"
  | "replyDecides"
  | "notEnglish"
  | "judgeTrouble"
  | "doubt"
  | "called"
  | "paraphrase"
  | "digest"
  | "firstRequest"
  | "varied"
  | "variation";

/** What the gate reads of a finished trial. */
export type TrialOutcome = TrialId &
  Score &
  Partial<Pick<TrialSummary, "unscored" | "ms" | "requests" | "usage" | "dollars">>;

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

/** The trials of a task on each side in one round. */
export function trialsOf(task: Pick<GateTask, "trials">, plan: Pick<Plan, "trials">): number {
  return task.trials ?? plan.trials;
}

export function planOf(
  { config, tasks }: { config: Config; tasks: readonly Task[] },
  sides: string[],
  followUps: boolean,
): Plan {
  const { trials, k = trials, gate, budget } = config;
  const gateTasks = tasks.map((task) => {
    const { id, wording, role, removedTool, critical, trials } = task;
    return { id, wording, role, removedTool, critical, trials, metrics: metricsOf(task) };
  });
  return { sides, tasks: gateTasks, trials, k, gate, budget, followUps };
}

/** The plan for one of several comparisons that are made with the same trials. */
export function sharingAlpha(plan: Plan, comparisons: number | undefined): Plan {
  if (comparisons === undefined) return plan;
  return { ...plan, comparisons, gate: { ...plan.gate, alpha: plan.gate.alpha / comparisons } };
}
