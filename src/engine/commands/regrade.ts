import { resolve } from "node:path";
import { groupBy, unique } from "../../core/domain/collections.ts";
import { TrialUnscored, UsageError } from "../../core/domain/errors.ts";
import type { Result } from "../../core/domain/result.ts";
import { metricsOf, type Task, taskKey } from "../../core/domain/task.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { summaryOf, type Trial, type TrialSummary } from "../../core/domain/trial.ts";
import { hollowPassGrader } from "../../core/gate/hollow-passes.ts";
import { knownTools } from "../../core/reply/trial.ts";
import { buildResult } from "../../core/result/build.ts";
import { idleWarnings } from "../../core/result/evidence.ts";
import { inferredPlan, replanned } from "../../core/result/stored-plan.ts";
import { filterNotices } from "../../core/suite/selection.ts";
import { type Suite, taskOnSide } from "../../core/suite/suite.ts";
import { loadProject } from "../config/project.ts";
import { taskHash } from "../config/task-hash.ts";
import { type Secrets, wasRedacted } from "../process/secrets.ts";
import { readPlan, storePlan } from "../store/manifest.ts";
import { claim } from "../store/out-folder.ts";
import { namesIn, readResult } from "../store/results.ts";
import { readTrials, writeTrials } from "../store/trial-log.ts";
import { gradeRead, isForJudge, readWithoutJudge, withGrade } from "../trial/grading.ts";
import { givenBy } from "../trial/record.ts";
import { findRepository } from "../workspace/repository.ts";
import { judgesReading, suiteFor, toolsOfStored } from "./stored-suite.ts";

export interface Regrading {
  before: Result;
  result: Result;
  /** The trials whose grade changed. */
  changes: { before: Trial; after: Trial }[];
  /** What could not be done again, and for which tasks. */
  notRedone: { why: string; tasks: string[] }[];
}

const NOT_REDONE = {
  gone: "The suite no longer has this task, so its stored grades are kept.",
  given:
    "What the agent is given has changed (messages, state, tools or faults), so the task needs new trials. The stored grades are kept.",
  check: "A check can run only during a trial. Its stored outcome is kept, and a new check is left out.",
  claims: "Claims need the judge. Stored judgements are kept, and new or reworded claims are left out.",
  files:
    "The run stored only the files that the task expected at the time. Expectations of other files are left out.",
  redacted:
    "A secret was redacted from the text that is graded, so the task needs new trials. The stored grades are kept.",
  unrun: "There are no trials of this task.",
};
type Obstacle = keyof typeof NOT_REDONE;

/** Grades stored trajectories against the current tasks, with no model call. The stored run is not modified. */
export async function regrade(
  dir: string,
  config: string,
  out: string,
  secrets: Secrets,
): Promise<Regrading> {
  if (resolve(dir) === resolve(out))
    throw new UsageError("Regrading leaves the stored run as it is. Give --out another folder.");
  const before = readResult(dir);
  if (before.command === "analyze")
    throw new UsageError(`${dir} holds outcomes made elsewhere, with no trajectories to grade.`);
  const { root, configPath } = await findRepository(config);
  const suite = suiteFor(loadProject(root, configPath), before);
  const current = new Map(suite.tasks.map((task) => [task.id, task]));
  const superseded = new Set(before.tasks.filter((task) => task.wording === "head").map((task) => task.id));
  const obstacles: { obstacle: Obstacle; task: string }[] = [];
  const changes: Regrading["changes"] = [];
  const graded = new Map<string, Task>();
  secrets.keepNames([...namesIn(before), ...current.keys()]);
  // If any trial of a task was redacted, all its trials keep their grades, or the sides would be graded by
  // different rules.
  const redacted = new Set<string>();
  const summaries: TrialSummary[] = [];
  for await (const trial of readTrials(dir)) {
    summaries.push(summaryOf(trial));
    secrets.keepNames([...trial.called, ...(trial.offered ?? [])]);
    if (wasRedacted(gradedParts(trial))) redacted.add(trial.task);
  }
  const storedPlan = readPlan(dir) ?? inferredPlan(before, summaries, suite.config);
  const failHollowPass = hollowPassGrader(summaries, storedPlan.sides) ?? ((trial) => trial);

  async function* regraded(): AsyncIterable<Trial> {
    for await (const stored of readTrials(dir)) {
      // The current files hold the head's version of an edited task, which must not grade trials of the base's version.
      if (stored.wording === "base" && superseded.has(stored.task)) {
        yield stored;
        continue;
      }
      const task = current.get(stored.task);
      const note = (obstacle: Obstacle) => void obstacles.push({ obstacle, task: stored.task });
      const gradedAgain =
        task && !redacted.has(task.id)
          ? secrets.redactAll(gradeAgain(stored, suite, task, toolsOfStored(before, stored), note))
          : note(task ? "redacted" : "gone");
      const after = gradedAgain && failHollowPass(gradedAgain);
      if (task && after) graded.set(taskKey(task.id, stored.wording), { ...task, wording: stored.wording });
      const outcome = (trial: Trial) => JSON.stringify([trial.outcomes, trial.failure?.category]);
      if (after && outcome(after) !== outcome(stored)) changes.push({ before: stored, after });
      yield after ?? stored;
    }
  }
  claim(out);
  const trials = await writeTrials(out, regraded());
  const ran = new Set(trials.map((trial) => trial.task));
  for (const { id } of suite.tasks) if (!ran.has(id)) obstacles.push({ obstacle: "unrun", task: id });

  const tasks = storedPlan.tasks.flatMap(({ id, wording, role, removedTool, trials }) => {
    const task = graded.get(taskKey(id, wording));
    return task ? { ...task, role, removedTool, trials } : [];
  });
  const plan = replanned(storedPlan, { config: suite.config, tasks });
  storePlan(out, { version: 1, identity: {} }, plan);
  const { head } = before;
  // A tracked run is graded again by itself, since its reference has no trajectories.
  const { command, base } = before.command === "track" ? ({ command: "run", base: null } as const) : before;
  const result = buildResult(
    plan,
    { trials, tasks, hashOf: taskHash },
    {
      command,
      base,
      head,
      suite: before.suite,
      changes: before.changes,
      notices: ["These are stored trajectories, graded again.", ...filterNotices(before.filter, tasks)],
      filter: before.filter,
      warnings: idleWarnings(tasks),
    },
  );
  const notRedone = [...groupBy(obstacles, ({ obstacle }) => obstacle)].map(([obstacle, found]) => ({
    why: NOT_REDONE[obstacle],
    tasks: unique(found.map(({ task }) => task)),
  }));
  return { before, changes, notRedone, result: secrets.redactAll({ ...result, shard: before.shard }) };
}

/** What graders compare. Tool results, errors and standard error are only quoted. */
function gradedParts({ steps, stateChanges, files, judgement }: Trial): unknown {
  const parts = steps.map((step) => {
    if (step.type === "call") return [step.tool, step.args, step.reads, step.writes];
    if (step.type === "answer") return [step.text, step.output];
    return step.type === "user" ? step.text : undefined;
  });
  return [parts, stateChanges, files, judgement];
}

/** Returns `undefined` when the stored grade must be kept. */
function gradeAgain(
  stored: Trial,
  suite: Suite,
  today: Task,
  agentTools: readonly ToolSpec[],
  note: (obstacle: Obstacle) => undefined,
): Trial | undefined {
  const { task, rules } = taskOnSide(suite, today, stored.side);
  if (stored.given !== givenBy(task)) return note("given");
  const expect = { ...task.expect };
  if (expect.check) note("check");
  if (!stored.check && !stored.error) expect.check = undefined;

  const keptFiles = Object.entries(expect.files ?? {}).filter(([name]) =>
    Object.hasOwn(stored.files ?? {}, name),
  );
  if (keptFiles.length < Object.keys(expect.files ?? {}).length) note("files");
  expect.files = keptFiles.length > 0 ? Object.fromEntries(keptFiles) : undefined;

  const claims = stored.judgement?.claims.filter(({ claim }) => expect.claims?.includes(claim)) ?? [];
  if (expect.claims?.length) note("claims");
  expect.claims = claims.length > 0 ? claims.map(({ claim }) => claim) : undefined;

  if (stored.unscored)
    return { ...stored, outcomes: Object.fromEntries(metricsOf(task).map((metric) => [metric, null])) };
  const { judge, replies: patterns } = suite.config;
  const input = {
    task: { ...task, expect },
    trajectory: { ...stored, check: expect.check && stored.check },
    rules,
    claims: judge && expect.claims && claims,
  };
  try {
    const tools = knownTools(task, rules, agentTools, stored.steps);
    const readings = readWithoutJudge(input, tools, { patterns, labels: suite.labels }).map(
      (reading) => (judge && isForJudge(reading) && judgesReading(stored, reading)) || reading,
    );
    return withGrade(stored, gradeRead({ ...input, readings }).graded);
  } catch (error) {
    throw error instanceof TrialUnscored ? new UsageError(`Task ${task.id}: ${error.message}`) : error;
  }
}
