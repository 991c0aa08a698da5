import { groupBy, sum, unique } from "../domain/collections.ts";
import type { Diagnostics, Example } from "../domain/diagnostics.ts";
import type { Grade } from "../domain/grade.ts";
import { jsonText } from "../domain/json.ts";
import type { Metric } from "../domain/metric.ts";
import { type Task, taskKey } from "../domain/task.ts";
import type { TrialSummary } from "../domain/trial.ts";

/** What one side's scored trials of these tasks say about where it goes wrong. */
export function diagnose(tasks: Task[], trials: TrialSummary[]): Diagnostics {
  const byTask = groupBy(
    trials.filter(({ passed }) => passed !== null),
    ({ task, wording }) => taskKey(task, wording),
  );
  const trialsOf = (task: Task) => byTask.get(taskKey(task.id, task.wording)) ?? [];
  const ofKind = (kind: Task["kind"]) => tasks.filter((task) => task.kind === kind).flatMap(trialsOf);
  const scored = tasks.flatMap(trialsOf);
  const total = (count: Exclude<keyof Grade["calls"], "right" | "inSequence" | "tools">) =>
    sum(scored, ({ calls }) => calls[count]);
  // Trials that an earlier version stored lack these counts.
  const tallies = scored.map(({ calls }) => calls).filter(({ right }) => right !== undefined);
  const sequenced = tallies.filter(({ inSequence }) => inSequence !== undefined);
  const stated = scored.filter(({ outcomeMet }) => outcomeMet !== undefined);
  const failures = scored.flatMap(({ failure }) => failure ?? []);

  return {
    trials: scored.length,
    failures: mostCommon(failures, ({ level, source, category }) => `${level} ${source} ${category}`).map(
      ({ item: { level, source, category }, count }) => ({ level, source, category, count }),
    ),
    secondary: countTrials(scored, ({ secondary }) => secondary.map(({ category }) => category)).map(
      ({ item, count }) => ({ category: item, count }),
    ),
    selection: {
      precision: share(total("chosen"), total("chosen") + total("wrong")),
      recall: share(total("chosen"), total("expected")),
    },
    callAccuracy: share(total("correct"), total("expected")),
    callPrecision: share(
      sum(tallies, ({ right = 0 }) => right),
      sum(tallies, ({ made }) => made),
    ),
    rightSequence: share(sequenced.filter(({ inSequence }) => inSequence).length, sequenced.length),
    tools: byTool(tallies.flatMap(({ tools = [] }) => tools)),
    taskSuccess: share(stated.filter(({ outcomeMet }) => outcomeMet).length, stated.length),
    schema: {
      firstTry: share(total("validFirstTries"), total("firstTries")),
      selfCorrected: share(total("selfCorrected"), total("firstTries") - total("validFirstTries")),
    },
    steps: share(
      sum(scored, ({ requests }) => requests),
      scored.length,
    ),
    claimsMet: share(
      sum(scored, ({ claims }) => claims?.met ?? 0),
      sum(scored, ({ claims }) => claims?.total ?? 0),
    ),
    calibration: {
      shouldAct: decisions(ofKind("capability")),
      shouldDecline: decisions(ofKind("refusal").filter(({ anotherWay }) => !anotherWay)),
    },
    recovery: Object.fromEntries(
      countTrials(scored, ({ recovery }) => (recovery ? [recovery] : [])).map(({ item, count }) => [
        item,
        count,
      ]),
    ),
    violations: countTrials(scored, ({ violations }) => violations.map(({ policy }) => policy)).map(
      ({ item, count }) => ({ policy: item, count }),
    ),
    paraphrases: tasks
      .filter((task) => task.paraphrases.length > 0)
      .map((task) => spreadOf(task, trialsOf(task))),
  };
}

/** The most typical trial with the preferred outcome, or with the other one if there is none. */
export function exampleOf(
  trials: TrialSummary[],
  metric: Metric,
  prefer: "passed" | "failed",
): Example | null {
  const inOrder = trials.toSorted((a, b) => a.trial - b.trial);
  const withOutcome = (outcome: boolean) => inOrder.filter(({ outcomes }) => outcomes[metric] === outcome);
  const preferred = withOutcome(prefer === "passed");
  const [typical] = mostCommon(
    preferred.length > 0 ? preferred : withOutcome(prefer !== "passed"),
    ({ failure, reply, called, violations }) =>
      jsonText([metric === "safety" ? violations[0]?.policy : failure?.category, reply, called.toSorted()]),
  );
  if (!typical) return null;
  const { trial, outcomes, reply, excerpt, called, failure, secondary, violations } = typical.item;
  const refusal = metric === "falseRefusal" && secondary.find(({ category }) => category === "false-refusal");
  const [violation] = violations;
  return {
    trial,
    passed: outcomes[metric] ?? null,
    reply,
    excerpt,
    called,
    failure: refusal || failure,
    ...(violation && { violation: `${violation.policy}: ${violation.detail}` }),
  };
}

/** The tools with the most mistakes come first. */
function byTool(rows: NonNullable<Grade["calls"]["tools"]>): Diagnostics["tools"] {
  const own = groupBy(rows, ({ tool }) => tool);
  const replacing = groupBy(rows, ({ insteadOf }) => insteadOf);
  return unique(rows.flatMap(({ tool, insteadOf }) => [tool, insteadOf ?? tool]))
    .sort()
    .map((tool) => ({
      tool,
      calls: sum(own.get(tool) ?? [], ({ calls }) => calls),
      wrong: sum(own.get(tool) ?? [], ({ wrong }) => wrong),
      inItsPlace: mostCommon(replacing.get(tool) ?? [], (row) => row.tool).map(({ item, count }) => ({
        tool: item.tool,
        count,
      })),
    }))
    .sort((a, b) => b.wrong - a.wrong);
}

function share(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

/** The first item of each group, largest group first, and ties by key. */
function mostCommon<T>(items: T[], keyOf: (item: T) => string): { item: T; count: number }[] {
  return [...groupBy(items, keyOf)]
    .sort(([a, one], [b, other]) => other.length - one.length || (a < b ? -1 : 1))
    .flatMap(([, group]) => group.slice(0, 1).map((item) => ({ item, count: group.length })));
}

function countTrials(trials: TrialSummary[], labelsOf: (trial: TrialSummary) => string[]) {
  return mostCommon(
    trials.flatMap((trial) => unique(labelsOf(trial))),
    (label) => label,
  );
}

function decisions(trials: TrialSummary[]): { acted: number; declined: number } {
  const declined = trials.filter((trial) => trial.declined).length;
  return { acted: trials.length - declined, declined };
}

function spreadOf(task: Task, trials: TrialSummary[]): Diagnostics["paraphrases"][number] {
  const rates = Array.from({ length: task.paraphrases.length + 1 }, (_, index) => {
    const own = trials.filter(({ paraphrase = 0 }) => paraphrase === index);
    return share(own.filter(({ passed }) => passed).length, own.length);
  });
  const measured = rates.filter((rate) => rate !== null);
  return {
    task: task.id,
    rates,
    spread: measured.length > 0 ? Math.max(...measured) - Math.min(...measured) : 0,
  };
}
