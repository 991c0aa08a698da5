import type { Assessment, TaskFinding } from "../domain/assessment.ts";
import { groupBy } from "../domain/collections.ts";
import type { Result, TaskResult } from "../domain/result.ts";
import { gates, type Task, taskKey } from "../domain/task.ts";
import { listed } from "../domain/text.ts";
import type { TrialSummary } from "../domain/trial.ts";
import { idleAgentPasses } from "../grade/idle.ts";
import { diagnose, exampleOf } from "./diagnose.ts";

/** Joins the gate's findings with the trials that show them. `base` is absent where one side ran. */
export function evidenceFor(
  assessment: Assessment,
  { tasks, hashOf }: { tasks: readonly Task[]; hashOf(task: Task): string },
  trials: { base: TrialSummary[] | undefined; head: TrialSummary[] },
): Pick<Result, "tasks" | "diagnostics"> {
  const taskByKey = new Map(tasks.map((task) => [taskKey(task.id, task.wording), task]));
  const byTask = (side: TrialSummary[] = []) =>
    groupBy(
      side.filter((trial) => !trial.varied),
      (trial) => taskKey(trial.task, trial.wording),
    );
  const [baseTrials, headTrials] = [byTask(trials.base), byTask(trials.head)];

  const withEvidence = (finding: TaskFinding): TaskResult => {
    const key = taskKey(finding.id, finding.wording);
    const task = taskByKey.get(key);
    const [base = [], head = []] = [baseTrials.get(key), headTrials.get(key)];
    const failed = head.filter((trial) => trial.outcomes[finding.metric] === false);
    const result = {
      ...finding,
      hash: task && hashOf(task),
      retiredBecause: task?.retiredBecause,
      quarantine: finding.role === "quarantined" ? task?.quarantine : undefined,
    };
    if (finding.finding === "within-noise" && failed.length === 0) return result;
    const rose = finding.finding === "fixed";
    return {
      ...result,
      location: task && { ...task.location },
      examples: {
        base: exampleOf(base, finding.metric, rose ? "failed" : "passed"),
        head: exampleOf(head, finding.metric, rose ? "passed" : "failed"),
      },
      wordingOnly:
        (finding.metric !== "safety" && failed.length > 0 && failed.every((trial) => trial.wordingOnly)) ||
        undefined,
    };
  };

  const gating = tasks.filter(gates);
  const gatingKeys = new Set(gating.map((task) => taskKey(task.id, task.wording)));
  const diagnoseSide = (side: TrialSummary[] | undefined) => {
    const inRounds = side?.filter(
      (trial) => trial.round !== null && gatingKeys.has(taskKey(trial.task, trial.wording)),
    );
    return inRounds?.length ? diagnose(gating, inRounds) : null;
  };
  return {
    tasks: assessment.tasks.map(withEvidence),
    diagnostics: { base: diagnoseSide(trials.base), head: diagnoseSide(trials.head) },
  };
}

export function idleWarnings(tasks: readonly Task[]): string[] {
  const idle = tasks.filter(
    (task) => !task.derivedFrom && /kept|proposed/.test(task.role) && idleAgentPasses(task),
  );
  if (idle.length === 0) return [];
  return [
    `An agent that does nothing would pass ${listed(idle.map((task) => task.id))}. Expect a call, a change of state or an answer.`,
  ];
}
