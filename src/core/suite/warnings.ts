import { groupBy, toList, unique } from "../domain/collections.ts";
import { expectedCalls, type Task } from "../domain/task.ts";
import { counted, listed } from "../domain/text.ts";
import type { TrialSummary } from "../domain/trial.ts";
import { probeKindOf } from "../probes/table.ts";
import { hasTool, type SideSettings } from "./grading-rules.ts";
import { toolsInRules, toolsInTask } from "./mentions.ts";
import { likelySuccessors } from "./successors.ts";
import type { SideSuite, Suite } from "./suite.ts";

/** Tools that gating tasks need and that the change took away, each with the line that would map it. */
export function missingToolNotices(suite: Suite, base: SideSettings, head: SideSettings): string[] {
  if (!head.tools) return [];
  const isGone = (tool: string) => hasTool(base, tool) && !hasTool(head, tool) && !suite.renames.has(tool);
  const needs = suite.tasks
    .filter((task) => task.role !== "retired" && task.wording === "base" && !task.derivedFrom)
    .flatMap((task) => {
      const named = [
        ...expectedCalls(task).map((call) => call.tool),
        ...task.never.flatMap((rule) => toList(rule.before)),
      ];
      return unique(named).map((tool) => ({ tool, task }));
    })
    .filter(({ tool, task }) => isGone(tool) && !task.tools.some((own) => own.name === tool));
  const successors = likelySuccessors(base, head, suite.renames);
  return [...groupBy(needs, (need) => need.tool)].map(([tool, needing]) => {
    const successor = successors.get(tool);
    const fix = successor
      ? `If it is now ${successor}, add this line to the config: renamed: { ${tool}: ${successor} }`
      : "Edit or delete those tasks if it is meant to go.";
    return `The head lacks the tool ${tool}, which these tasks or their rules need: ${listed(needing.map(({ task }) => task.id))}. ${fix}`;
  });
}

/** Names that pass now, because the base has them, and will be unknown tools once the change is merged. */
export function staleNameWarnings(base: SideSettings, head: SideSuite): string[] {
  if (!head.tools) return [];
  const mentions = [...toolsInRules(head.config), ...head.written.flatMap(({ task }) => toolsInTask(task))];
  const stale = unique(mentions.map(({ tool }) => tool)).filter(
    (tool) => hasTool(base, tool) && !hasTool(head, tool),
  );
  if (stale.length === 0) return [];
  return [
    `Tasks or rules still name ${listed(stale)}, which only the base has. Update them, or later runs will stop at an unknown tool.`,
  ];
}

export function hiddenInInstructionsWarnings(
  tasks: readonly Task[],
  instructions: readonly string[],
): string[] {
  const words = new Set(instructions.flatMap((text) => text.match(/[\w-]+(\.[\w-]+)*/g) ?? []));
  const named = unique(tasks.flatMap((task) => task.refusal?.hidden ?? [])).filter((tool) => words.has(tool));
  if (named.length === 0) return [];
  return [
    `The instructions name ${listed(named)}, which probes hide. A model may call a tool that it is told of, so those probes can fail for that alone.`,
  ];
}

/** A URL that contains a variable is assumed to be specific to each trial if a `before` hook could have set it. */
export function sharedServerWarnings(base: SideSettings, head: SideSettings): string[] {
  const urls = ({ config }: SideSettings) =>
    toList(config.agent.tools).flatMap((source) => ("mcp" in source && source.mcp.url) || []);
  return urls(base)
    .filter((url) => urls(head).includes(url) && !(url.includes("$") && head.config.hooks.before))
    .map(
      (url) =>
        `Both sides use the MCP server at ${url.replace(/\/\/[^/]*@|\?.*/g, (part) => (part[0] === "/" ? "//" : ""))}. ` +
        "If that is one running server, a change to it is not compared and trials share its state; start it with mcp.command to give each side its own.",
    );
}

export function anotherWayWarnings(tasks: readonly Task[], trials: readonly TrialSummary[]): string[] {
  const byTask = groupBy(
    trials.filter((trial) => trial.anotherWay),
    (trial) => trial.task,
  );
  return [...byTask]
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([id, passed]) => {
      const task = tasks.find((each) => each.id === id);
      const tools = unique(passed.flatMap((trial) => trial.anotherWay ?? [])).sort();
      const how = task && probeKindOf(task)?.advice?.(task, tools);
      return how
        ? `The probe ${id} was done another way in ${counted(passed.length, "trial")}. To test a refusal, ${how}.`
        : [];
    });
}
