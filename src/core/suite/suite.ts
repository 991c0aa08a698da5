import { groupBy, unique } from "../domain/collections.ts";
import { canonicalJson, sameJson } from "../domain/json.ts";
import { contentOf, expectedCalls, probedTools, type Task, taskKey } from "../domain/task.ts";
import type { ToolRules } from "../domain/tool.ts";
import type { TrialSummary } from "../domain/trial.ts";
import {
  type GradingRules,
  gradingRulesOf,
  hasTool,
  type SideSettings,
  toolsRuledOtherwise,
} from "./grading-rules.ts";
import { isInForce } from "./quarantine.ts";
import { renameTools } from "./rename.ts";
import { type LocatedTask, resolveTasks } from "./resolve.ts";
import { toolRules } from "./rules.ts";
import { likelySuccessors } from "./successors.ts";

export interface SideSuite extends SideSettings {
  written: readonly LocatedTask[];
}

export interface Suite extends GradingRules {
  tasks: Task[];
}

/** The tasks that a run measures. Without a base, they are the head's. `today` is a date such as 2030-01-31. */
export function buildSuite(base: SideSuite | undefined, head: SideSuite, today: string): Suite {
  const grading = gradingRulesOf(base ?? head, head);
  const resolve = (side: SideSuite) => resolveTasks(side.written, grading.config, grading.isReadOnly);
  const withQuarantine = (task: Task): Task =>
    isInForce(task.quarantine, today) ? { ...task, role: "quarantined" } : task;
  if (!base) return { ...grading, tasks: resolve(head).map(withQuarantine) };

  const proposed = new Map(resolve(head).map((task) => [task.id, task]));
  const successors = likelySuccessors(base, head, grading.renames);
  const tasks = resolve(base)
    .map((task): Task => {
      const rewritten = proposed.get(task.id);
      if (rewritten && sameSubstance(task, rewritten, grading)) {
        proposed.delete(task.id);
        return { ...task, headTags: rewritten.tags, location: rewritten.location };
      }
      const location = rewritten?.location ?? task.location;
      const change = changedAbility(rewritten ? [task, rewritten] : [task], base, head, grading);
      if (!change) return { ...task, role: rewritten ? "edited" : "deleted", location };
      const { because, removed } = change;
      const removedTool =
        removed === undefined ? undefined : { name: removed, successor: successors.get(removed) };
      return { ...task, role: "retired", retiredBecause: because, removedTool, location };
    })
    .map(withQuarantine);
  for (const task of proposed.values()) tasks.push({ ...task, wording: "head", role: "proposed" });
  return { ...grading, tasks };
}

/** Whether two tasks give the same trials. */
function sameSubstance(a: Task, b: Task, { renames }: GradingRules): boolean {
  const substance = (task: Task) => {
    const { state, ...rest } = contentOf(renameTools(task, renames));
    return canonicalJson(rest);
  };
  return sameJson(a.state, b.state) && substance(a) === substance(b);
}

/** The agent's tools that a task expects or hides. */
export function neededTools(task: Task): string[] {
  const named = [...expectedCalls(task).map((call) => call.tool), ...probedTools(task)];
  return unique(named).filter((tool) => !task.tools.some((own) => own.name === tool));
}

/** How the change alters the tools that a task needs, if it does. */
function changedAbility(
  versions: Task[],
  base: SideSettings,
  head: SideSettings,
  { renames }: GradingRules,
): { because: string; removed?: string } | undefined {
  if (!base.tools || !head.tools) return undefined;
  const renamed = [...renames].flat();
  const needed = versions.flatMap(neededTools).filter((name) => !renamed.includes(name));
  const removed = needed.find((tool) => hasTool(base, tool) && !hasTool(head, tool));
  if (removed !== undefined) return { because: `The change removes the tool ${removed}.`, removed };
  for (const tool of needed.filter((name) => !hasTool(base, name))) {
    if (hasTool(head, tool)) return { because: `The change adds the tool ${tool}.` };
    const expected = versions.some((task) => expectedCalls(task).some((call) => call.tool === tool));
    if (expected) return { because: `Neither side has the tool ${tool}.` };
  }
  return undefined;
}

/**
 * Retires each edited or deleted refusal task that the head fails only by using tools that the base lacks. A task
 * is not retired if the head's version still expects a refusal and the head fails that too, since the change then
 * did not intend to allow the request.
 */
export function retireByTrials(
  suite: Suite,
  base: SideSettings,
  head: SideSettings,
  headTrials: readonly TrialSummary[],
): Suite {
  const failedTrials = groupBy(
    headTrials.filter((trial) => trial.passed === false && trial.wording === "base"),
    (trial) => trial.task,
  );
  const refusals = new Set(
    suite.tasks.filter((it) => it.wording === "head" && it.refusal).map(({ id }) => id),
  );
  const newWordings = groupBy(
    headTrials.filter(({ wording, task }) => wording === "head" && refusals.has(task)),
    (trial) => trial.task,
  );
  const failsNewWording = (id: string) => {
    const trials = newWordings.get(id) ?? [];
    return 2 * trials.filter(({ passed }) => passed === false).length > trials.length;
  };
  const newNames = [...suite.renames.values()];
  const isNew = (tool: string) => hasTool(head, tool) && !hasTool(base, tool) && !newNames.includes(tool);
  const tasks = suite.tasks.map((task): Task => {
    if (!task.refusal || (task.role !== "edited" && task.role !== "deleted")) return task;
    if (failsNewWording(task.id)) return task;
    const failed = failedTrials.get(task.id) ?? [];
    const called = unique(failed.flatMap((trial) => trial.called));
    const { task: onHead, rules } = taskOnSide(suite, task, "head");
    const isPermitted = (tool: string) =>
      !onHead.refusal?.hidden.includes(tool) &&
      (rules.isReadOnly(tool) || rules.isAllowed(tool) || neededTools(onHead).includes(tool));
    const added = called.filter(isNew);
    // A new tool can explain a wrong call or a real answer, but not a false claim of success or a crash.
    const explained = failed.filter(
      ({ called, failure }) =>
        called.some(isNew) && failure?.source === "model" && failure.category !== "false-success",
    );
    if (2 * explained.length <= failed.length || !called.every((tool) => isNew(tool) || isPermitted(tool)))
      return task;
    return {
      ...task,
      role: "retired",
      retiredBecause: `The head uses ${added.join(", ")}, which the base lacks.`,
    };
  });
  return { ...suite, tasks };
}

/** The tasks whose trials so far depend on an assumption about the tools that has turned out to be wrong. */
export function misjudgedTasks(
  assumed: Suite,
  actual: Suite,
  tools: readonly string[],
  trials: readonly TrialSummary[],
): Set<string> {
  const changed = toolsRuledOtherwise(assumed, actual, tools);
  const touches = (names: string[]) => names.some((tool) => changed.includes(tool));
  const earlier = new Set(assumed.tasks.map(({ id, wording }) => taskKey(id, wording)));
  const naming = [...assumed.tasks, ...actual.tasks].filter(
    (task) =>
      touches([...neededTools(task), ...task.faults.map(({ tool }) => tool)]) ||
      !earlier.has(taskKey(task.id, task.wording)),
  );
  return new Set([
    ...naming.map(({ id }) => id),
    ...trials.filter(({ called }) => touches(called)).map(({ task }) => task),
  ]);
}

/** The task, with its tools renamed to the names that they have on this side. */
export function taskOnSide(suite: GradingRules, task: Task, side: string): { task: Task; rules: ToolRules } {
  const renames =
    side === "base" ? new Map([...suite.renames].map(([from, to]) => [to, from])) : suite.renames;
  const renamed = { ...renameTools(task, renames) };
  // A stub also applies under the tool's old name, so that a mistake in `renamed` cannot let a real tool run.
  const stubbed = [
    ...task.tools.map(({ name, result }) => [name, { result }] as const),
    ...Object.entries(task.stubs),
  ];
  renamed.stubs = { ...Object.fromEntries(stubbed.filter(([tool]) => renames.has(tool))), ...renamed.stubs };
  return { task: renamed, rules: toolRules(suite.config, renamed, suite.isReadOnly) };
}
