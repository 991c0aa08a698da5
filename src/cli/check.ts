import type { Command } from "commander";
import { groupBy, sum } from "../core/domain/collections.ts";
import { tokensIn } from "../core/domain/cost.ts";
import { EXIT_CODES } from "../core/domain/result.ts";
import { expectedCalls, metricsOf, type Task } from "../core/domain/task.ts";
import { counted, listed } from "../core/domain/text.ts";
import { callsOf } from "../core/domain/trajectory.ts";
import type { Trial } from "../core/domain/trial.ts";
import { trialsOf } from "../core/gate/plan.ts";
import { probeKindOf } from "../core/probes/table.ts";
import { type Block, paragraph, sentences, table } from "../core/report/document.ts";
import { terminalBlocks } from "../core/report/terminal-layout.ts";
import { renderTrajectory } from "../core/report/trajectory-text.ts";
import { uncoveredTools } from "../core/suite/coverage.ts";
import type { AgentSetup } from "../engine/agent/agent.ts";
import { type Inspection, inspect } from "../engine/commands/inspect.ts";
import { runSingleTrial } from "../engine/commands/single-trial.ts";
import { loadAlone } from "../engine/session/load-alone.ts";
import { withSession } from "../engine/session/session.ts";
import {
  type FilterOptions,
  type WorkingTreeOptions,
  withExamples,
  withFilters,
  withWorkingTree,
} from "./options.ts";
import { print, printJson, secrets, terminalOptions } from "./output.ts";
import { withRequest } from "./request.ts";

type Options = WorkingTreeOptions & FilterOptions & { live?: boolean; json?: boolean };

interface Live {
  trial: Trial;
  agent: AgentSetup;
}

export function registerCheck(program: Command): void {
  const command = program
    .command("check")
    .description("validate the config, tools and tasks, and list the suite, with no model call");
  withFilters(withWorkingTree(command))
    .option("--live", "also run one trial against the model, and print what happened")
    .option("--json", "print the listing as JSON");
  withExamples(command, ["passgate check", "passgate check --live --task refund-duplicate"]).action(check);
}

async function check(options: Options): Promise<void> {
  const { found, live } = await withRequest(options, (request) =>
    withSession(request, async (session) => {
      const { sides, upstreams } = await loadAlone(session);
      const [side] = sides;
      const { suite, ...found } = inspect(session, side);
      const task = options.live && (suite.tasks.find((it) => it.kind === "capability") ?? suite.tasks[0]);
      const trial = task && (await runSingleTrial(session, side, upstreams, suite, task));
      return { found, live: trial ? secrets.redactAll({ trial, agent: side.agent.describe() }) : undefined };
    }),
  );
  const tools = found.tools ?? live?.agent.tools;
  const filtered = options.task || options.tag;
  const uncovered = tools && !filtered ? uncoveredTools(tools, found.tasks, found.config.equivalent) : [];
  if (live?.trial.unscored || live?.trial.requests === 0) process.exitCode = EXIT_CODES.inconclusive;

  if (options.json) {
    const tasks = found.tasks.map((task) => {
      const { id, derivedFrom, tags, location } = task;
      return { id, metrics: metricsOf(task), derivedFrom, hides: task.refusal?.hidden, tags, location };
    });
    return printJson({
      tasks,
      tools: tools?.map((tool) => tool.name),
      uncovered,
      warnings: found.warnings,
      live,
    });
  }
  print(terminalBlocks(listing(found, tools?.length, uncovered), terminalOptions()));
  if (!live) return;
  print(`\n${renderTrajectory(live.trial, terminalOptions())}\n`);
  print(terminalBlocks(sentences("list", observations(live), 20), terminalOptions()));
}

function purposeOf(task: Task): string {
  const kind = probeKindOf(task);
  if (kind) return kind.purpose(task);
  const calls = expectedCalls(task).map((call) => call.tool);
  const others = Object.keys(task.expect).filter((key) => /^(state|files|answer|claims|check)$/.test(key));
  return `expects ${listed([...calls, ...others]) || "replies"}`;
}

function listing(
  { tasks, config, warnings }: Inspection,
  toolCount: number | undefined,
  uncovered: string[],
): Block[] {
  const derived = tasks.filter((task) => task.derivedFrom).length;
  const kinds = [...groupBy(tasks, (task) => task.kind)].map(([kind, ofKind]) => `${ofKind.length} ${kind}`);
  const size = `${counted(tasks.length - derived, "task")} and ${counted(derived, "derived probe")} (${kinds.join(", ")})`;
  const tools =
    toolCount === undefined
      ? "The agent's tools are known only from its traffic: add --live to see them."
      : `The agent has ${counted(toolCount, "tool")}.`;
  const gaps = uncovered.length > 0 ? [`No task or probe covers ${uncovered.join(", ")}.`] : [];
  return [
    ...table(
      ["Task", "Metric", ""],
      tasks.map((task) => [
        task.id,
        task.kind,
        purposeOf(task) +
          (task.role === "quarantined" ? `; in quarantine until ${task.quarantine?.until}` : ""),
      ]),
    ),
    ...sentences("alert", [...gaps, ...warnings], 20),
    paragraph(
      `The suite is valid: ${size}. ${tools} One round of a comparison is ${counted(2 * sum(tasks, (task) => trialsOf(task, config)), "trial")}.`,
    ),
  ];
}

function observations({ trial, agent }: Live): string[] {
  const names = agent.tools?.map((tool) => tool.name) ?? [];
  const calls = callsOf(trial.steps).map(({ tool, status }) => `${tool} (${status})`);
  const usage = trial.usage ? `${counted(tokensIn(trial.usage), "token")} reported` : "no usage reported";
  const problem = trial.unscored?.detail ?? trial.error?.detail;
  return [
    `Agent: ${agent.command ?? "the built-in loop"}, with ${counted(agent.instructions?.length ?? 0, "character")} of instructions.`,
    `Tools: ${listed(names, 20) || "none offered"}. Called: ${listed(calls, 20) || "none"}.`,
    trial.requests === 0
      ? "Endpoint: no model request succeeded."
      : `Endpoint: ${agent.endpoint} (${agent.api}). Asked for ${agent.model}; ${listed(trial.models) || "an unnamed model"} answered ${counted(trial.requests, "request")}, with ${counted(trial.retries, "retry", "retries")} and ${usage}.`,
    ...(problem ? [problem] : []),
  ];
}
