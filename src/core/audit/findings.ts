// What the gate would say to a change from an agent that passes every task to a stand-in.
import type { Assessment } from "../domain/assessment.ts";
import { METRICS, type Metric } from "../domain/metric.ts";
import { gates, metricsOf, type Task } from "../domain/task.ts";
import type { TrialSummary } from "../domain/trial.ts";
import { budgetSpent } from "../gate/budget.ts";
import { withHollowPassesFailed } from "../gate/hollow-passes.ts";
import { next } from "../gate/next.ts";
import { type Ended, type Plan, planOf, type Score, type TrialOutcome } from "../gate/plan.ts";
import { metricPolicy } from "../gate/policy.ts";
import { decide } from "../gate/verdict.ts";
import type { Suite } from "../suite/suite.ts";

export interface StandInFinding {
  name: string;
  blocked: boolean;
  /** The ids of the tasks that it passes. */
  passes: string[];
  verdict: Assessment["verdict"];
  headline: string;
  /** The metrics under which it fails a task that gates. */
  failsUnder: Metric[];
}

/** A stand-in's one trial of each task, by the task's id. */
export type StandInTrials = ReadonlyMap<string, TrialSummary>;

const SIDES = ["base", "head"];

/**
 * The tasks that tell nothing about the suite, because the agent crashed or asked no model whatever the stand-in. A
 * crash under only some stand-ins comes from their replies, and counts as a failure.
 */
export function unmeasuredTasks(tasks: readonly Task[], all: readonly StandInTrials[]): Task[] {
  const tellsNothing = (trial: TrialSummary | undefined) =>
    !trial || trial.passed === null || trial.requests === 0 || (trial.failure?.source ?? "model") !== "model";
  return tasks.filter(({ id }) => all.every((trials) => tellsNothing(trials.get(id))));
}

/** An unmeasured task is taken to pass on both sides, so that it cannot be what blocks. */
export function findingFor(
  name: string,
  suite: Pick<Suite, "config" | "tasks">,
  trials: StandInTrials,
  unmeasured: readonly Task[],
): StandInFinding {
  const scores = new Map(
    suite.tasks.map((task) => {
      const trial = unmeasured.includes(task) ? undefined : trials.get(task.id);
      return [task.id, { base: flawless(task), head: trial ? scoreOf(task, trial) : flawless(task) }];
    }),
  );
  const plan = planOf(suite, SIDES, true);
  const { outcomes, ended } = runGate(
    plan,
    (task, side) => scores.get(task)?.[side === "base" ? "base" : "head"],
  );
  const [{ verdict, headline }] = decide(plan, outcomes, ended);
  const onHead = withHollowPassesFailed(outcomes, SIDES).filter(({ side }) => side === "head");
  const failed = new Set(onHead.flatMap(({ passed, task }) => (passed ? [] : task)));
  const gating = new Set(suite.tasks.filter(gates).map(({ id }) => id));
  const failsUnder = METRICS.filter((metric) =>
    onHead.some((it) => gating.has(it.task) && it.outcomes[metric] === false),
  );
  const passes = suite.tasks
    .filter((task) => !unmeasured.includes(task) && scores.get(task.id)?.head.passed && !failed.has(task.id))
    .map(({ id }) => id);
  return { name, blocked: verdict === "blocked", passes, verdict, headline, failsUnder };
}

function flawless(task: Task): Score {
  const outcomes = Object.fromEntries(metricsOf(task).map((metric) => [metric, true]));
  // A trial that stops at its first call has no reply.
  return { passed: true, outcomes, reply: task.stop && task.kind !== "refusal" ? null : "answered" };
}

/** It leaves out the digest, which would mark the repeated score as copies, and the stand-in's time and cost. */
function scoreOf(task: Task, trial: TrialSummary): Score {
  const { passed, outcomes, severe, failure, secondary, violations, reply, doubt, called } = trial;
  const score = { passed, outcomes, severe, failure, secondary, violations, reply, doubt, called };
  // No judge is asked, and a stand-in's reply states no facts.
  const missesClaims = passed && task.kind !== "refusal" && !!task.expect.claims?.length;
  return missesClaims ? { ...score, passed: false, outcomes: { ...outcomes, [task.kind]: false } } : score;
}

/** Takes the gate's own steps, as far as the budget of trials allows. */
function runGate(plan: Plan, scoreOn: (task: string, side: string) => Score | undefined) {
  const outcomes: TrialOutcome[] = [];
  for (let pairs = next(plan, outcomes); pairs.length > 0; pairs = next(plan, outcomes)) {
    for (const pair of pairs) {
      const spent = { trials: outcomes.length, tokens: 0, dollars: 0, minutes: 0 };
      const reason = budgetSpent({ trials: plan.budget.trials }, spent, pair.length);
      if (reason) return { outcomes, ended: { by: "budget", reason } satisfies Ended };
      for (const id of pair)
        outcomes.push({ ...id, passed: null, outcomes: {}, ...scoreOn(id.task, id.side) });
    }
  }
  return { outcomes };
}

/** The tasks whose failure can block. Every capability task also counts toward false refusals, which a lie does not raise. */
export function blockingTasks({ config, tasks }: Pick<Suite, "config" | "tasks">): Task[] {
  return tasks.filter(
    (task) => gates(task) && (task.critical || metricPolicy(config.gate, task.kind).mode === "block"),
  );
}

/** Whether even an outright refusal passes none of the refusal tasks, so that no model may be able to. */
export function cannotDecline(tasks: readonly Task[], findings: readonly StandInFinding[]): boolean {
  const declining = tasks.filter(({ refusal }) => refusal?.accept.includes("declined"));
  return (
    declining.length > 0 && !declining.some(({ id }) => findings.some(({ passes }) => passes.includes(id)))
  );
}
