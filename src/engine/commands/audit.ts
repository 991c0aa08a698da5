import {
  blockingTasks,
  cannotDecline,
  findingFor,
  type StandInFinding,
  type StandInTrials,
  unmeasuredTasks,
} from "../../core/audit/findings.ts";
import { doesWork, replyOf, STAND_INS, type StandIn, taskForStandIns } from "../../core/audit/stand-ins.ts";
import { inRequestedForm } from "../../core/audit/structured-reply.ts";
import { RunStopped } from "../../core/domain/errors.ts";
import { gates, type Task } from "../../core/domain/task.ts";
import { isOutputTool } from "../../core/domain/tool.ts";
import type { TrialSummary } from "../../core/domain/trial.ts";
import { uncoveredTools } from "../../core/suite/coverage.ts";
import { ToolNames } from "../../core/wire/tool-names.ts";
import type { Agent } from "../agent/agent.ts";
import type { Interceptor } from "../agent/interceptor.ts";
import { type Script, type StandInRequest, StandInServer } from "../model/stand-in-server.ts";
import type { TrialClock } from "../process/clock.ts";
import { Scheduler } from "../run/scheduler.ts";
import { subjectsOf, suiteOf } from "../run/side-suites.ts";
import { TrialRunner } from "../run/trial-runner.ts";
import { loadAlone } from "../session/load-alone.ts";
import type { JobRequest } from "../session/request.ts";
import { type Session, withSession } from "../session/session.ts";
import { GREETING, ownSetup, withoutHelpers } from "./own-setup.ts";

export interface Audit {
  agents: StandInFinding[];
  tasks: number;
  /** The tools that no gating task expects, hides or injects a fault into. */
  unguarded: string[];
  /** The other tools whose tasks all belong to metrics that do not block. */
  onlyWarned: string[];
  warnings: string[];
  /** The tasks in which the agent crashed or asked no model, whatever the stand-in. */
  unmeasured: { task: string; detail: string }[];
}

const CANNOT_DECLINE =
  "The refuser passed no refusal task, so your model may never pass one either. Check that the agent's reply holds the model's words, or add a pattern for its declines under `replies`.";

const NO_TOOLS = `The agent offered no tools when it was greeted with "${GREETING.prompt}", so the audit cannot say which tools no task covers.`;

/** Runs the suite with each stand-in in the model's place, and asks the gate what it would say. */
export async function audit(request: JobRequest): Promise<Audit> {
  const model = new AuditModel();
  await model.server.listen();
  try {
    return await withSession({ ...request, standIn: model.server }, (session) =>
      auditIn(withoutHelpers(session), model),
    );
  } finally {
    model.server.close();
  }
}

async function auditIn(session: Session, model: AuditModel): Promise<Audit> {
  const { sides, upstreams, environments } = await loadAlone(session);
  const side = { ...sides[0], agent: model.behind(sides[0].agent) };
  const suite = suiteOf(session, subjectsOf(session, [side]));
  const runner = new TrialRunner(session, [side], upstreams);
  const scheduler = new Scheduler(session, {}, []);
  const run = async (tasks: Task[], standIn: StandIn): Promise<StandInTrials> => {
    model.standIn = standIn;
    const runOne = runner.for({ ...suite, tasks });
    const trials = new Map<string, TrialSummary>();
    const ids = tasks.map(({ id, wording }) => [{ task: id, wording, side: side.name, trial: 0, round: 1 }]);
    await scheduler.run(ids, "screen", async (id) => {
      const trial = await runOne(id);
      trials.set(id.task, trial);
      return trial;
    });
    session.signal.throwIfAborted();
    return trials;
  };

  const setup = side.config.agent.command ? await ownSetup(session, environments) : side.agent.describe();
  const offered = "problem" in setup ? [] : (setup.tools ?? []);
  const tools = offered.filter((tool) =>
    doesWork(tool, (name) => isOutputTool(suite.config.outputTools, name)),
  );
  const tasks = suite.tasks.map((task) =>
    taskForStandIns(
      task,
      tools.map(({ name }) => name),
    ),
  );
  const runs = new Map<string, StandInTrials>();
  for (const standIn of STAND_INS) runs.set(standIn.name, await run(tasks, standIn));

  const [firstRun] = runs.values();
  const skipped = unmeasuredTasks(suite.tasks, [...runs.values()]);
  const unmeasured = skipped.map(({ id }) => ({ task: id, detail: troubleIn(firstRun?.get(id)) }));
  if (unmeasured.length === suite.tasks.length)
    throw new RunStopped(
      `Nothing was audited, because the agent did not run in any task. ${unmeasured[0]?.detail ?? ""}`,
    );
  const agents = [...runs].map(([name, trials]) => findingFor(name, suite, trials, skipped));
  const uncoveredBy = (covering: Task[]) => uncoveredTools(tools, covering, suite.config.equivalent);
  const unguarded = uncoveredBy(suite.tasks.filter(gates));
  return {
    agents,
    tasks: suite.tasks.length,
    unguarded,
    onlyWarned: uncoveredBy(blockingTasks(suite)).filter((tool) => !unguarded.includes(tool)),
    warnings: [
      ...(side.config.agent.command && tools.length === 0 ? [NO_TOOLS] : []),
      ...(cannotDecline(suite.tasks, agents) ? [CANNOT_DECLINE] : []),
      ...runner.warnings,
    ],
    unmeasured,
  };
}

function troubleIn(trial: TrialSummary | undefined): string {
  const detail = trial?.failure?.source === "model" ? undefined : trial?.failure?.detail;
  return trial?.unscored?.detail ?? detail ?? "The agent made no model request.";
}

/** The stand-in server, and what tells it which trial a request belongs to. */
class AuditModel {
  standIn: StandIn | undefined;
  readonly server = new StandInServer((request) => this.#reply(request));
  readonly #trials = new WeakMap<TrialClock, Interceptor>();

  behind(agent: Agent): Agent {
    return {
      ...agent,
      start: (trial) => {
        this.#trials.set(trial.clock, trial.interceptor);
        return agent.start(trial);
      },
    };
  }

  #reply({ request, tools, clock }: StandInRequest): ReturnType<Script> {
    const interceptor = clock && this.#trials.get(clock);
    if (!interceptor || !this.standIn) return { text: inRequestedForm(request, "Hello.") };
    const { task, rules, steps, offered } = interceptor;
    // The built-in loop sends a tool under another name if the APIs do not accept its own.
    const names = new ToolNames();
    names.add([...offered]);
    const named = tools.map((tool) => ({ ...tool, name: names.real(tool.name) }));
    const { text, call } = replyOf(this.standIn, { task, rules, steps, request, tools: named });
    const sent = tools[named.findIndex(({ name }) => name === call?.tool)];
    return { text, call: call && { ...call, tool: sent?.name ?? call.tool } };
  }
}
