import { type Budget, namedJudge } from "../../core/domain/config.ts";
import { RunStopped, UsageError } from "../../core/domain/errors.ts";
import { type DraftCost, draftCost } from "../../core/draft/cost.ts";
import type { DraftOutcome } from "../../core/draft/outcome.ts";
import { type Brief, planDrafts } from "../../core/draft/plan.ts";
import { settingOf } from "../../core/draft/question.ts";
import { withoutRealTools } from "../../core/draft/task.ts";
import { type Toolkit, toolkitOf } from "../../core/draft/toolkit.ts";
import { resolveTasks } from "../../core/suite/resolve.ts";
import { loadSettings } from "../config/project.ts";
import { type HelperConfig, helperConfigOf } from "../model/helper-config.ts";
import { endedBy } from "../run/scheduler.ts";
import { loadAlone } from "../session/load-alone.ts";
import type { JobRequest } from "../session/request.ts";
import { type Session, withSession } from "../session/session.ts";
import type { Side } from "../session/sides.ts";
import { type DraftFiles, draftFiles } from "./draft/files.ts";
import { type DraftedTask, TaskDraft, type Workshop } from "./draft/one-task.ts";
import { BudgetSpent, Spending } from "./draft/spending.ts";
import { draftTrials, type TryTask } from "./draft/trials.ts";
import { Writer } from "./draft/writer.ts";
import { GREETING, ownSetup } from "./own-setup.ts";

export interface DraftOptions {
  count: number;
  /** The writer, on the endpoint of the model that would write otherwise. */
  model?: string;
  /** The task file, from the current folder. */
  file?: string;
  dryRun?: boolean;
  /** Called before the first request that may cost money. */
  onPlan(plan: DraftPlan): void;
}

export interface DraftPlan {
  briefs: Brief[];
  /** The gaps that the count leaves for a later run. */
  left: number;
  writer?: string;
  cost: DraftCost;
  budget: Budget;
}

export interface Drafting extends Pick<DraftFiles, "agreed" | "undecided"> {
  outcomes: DraftOutcome[];
  spent: Spending["spent"];
  /** Why the run ended early. */
  stopped?: { reason: string; byBudget: boolean };
  notes: string[];
}

/** Has a model write tasks for what the suite lacks, and tries each. `undefined` if no draft was due. */
export async function draft(request: JobRequest, options: DraftOptions): Promise<Drafting | undefined> {
  if (options.model?.trim() === "") throw new UsageError("--model is empty. Name a model, or leave it out.");
  // The tasks go to the user's checkout, even where the trials run in a worktree.
  const files = await draftFiles(request.config, options.file);
  return withSession(request, (session) => draftIn(session, files, options), loadSettings);
}

async function draftIn(
  session: Session,
  files: DraftFiles,
  options: DraftOptions,
): Promise<Drafting | undefined> {
  const { config, request } = session;
  const loaded = await loadAlone(session);
  const [side] = loaded.sides;
  const setup = config.agent.command ? await ownSetup(session, loaded.environments) : side.agent.describe();
  if ("problem" in setup)
    throw new UsageError(
      `The agent's tools could not be listed, so there is nothing to draft from. ${setup.problem}\nTry it with: passgate check --live`,
    );
  request.secrets.keepNames((setup.tools ?? []).map(({ name }) => name));
  // Secrets are taken out before any text is cut short, since half a secret would no longer be recognised.
  const shown = request.secrets.redactAll({ ...setup, known: files.known, stubs: config.stubs });
  const { tools = [], instructions, known, stubs } = shown;
  const kit = toolkitOf({ ...config, stubs }, tools, instructions);
  if (kit.tools.length === 0)
    throw new UsageError(
      "The agent has no tools, so there is nothing to draft from. Name them under `agent.tools`.",
    );

  const located = known.map((task) => ({ task, location: { file: "", line: 1 } }));
  const tasks = resolveTasks(located, config, (name) => kit.lookups.some((tool) => tool.name === name));
  const { briefs, left } = planDrafts(kit, tasks, options.count);
  const setting = settingOf(kit, known);
  const judge = namedJudge(config);
  // An agent that uses several models names them all.
  const agent = setup.model?.split(", ")[0];
  const models = { agent, writer: options.model ?? judge?.model ?? agent };
  const cost = draftCost(briefs, setting, { ...models, greets: !judge && !side.agent.model() });
  options.onPlan({ briefs, left, writer: models.writer, cost, budget: config.budget });
  if (options.dryRun || briefs.length === 0) return undefined;

  const spending = new Spending(session, Object.values(models));
  const { tryTask, warnings } = draftTrials(session, loaded, spending, cost.trials);
  const usual = judge ? helperConfigOf(judge, session.hostEnv) : await modelOf(side, kit, tryTask);
  const access = { config: { ...usual, model: options.model ?? usual.model }, upstreams: loaded.upstreams };
  const ids = [...tasks, ...briefs].map(({ id }) => id);
  const drafted = await draftAll(session, briefs, files, {
    setting,
    writer: new Writer(session, access, spending),
    tryTask,
    ids,
  });

  const reason = drafted.find(({ stopped }) => stopped)?.stopped;
  const ended = endedBy(session.signal);
  const byBudget = ended ? ended.by === "budget" : reason instanceof BudgetSpent;
  const guess = `These tools seem to only read, so the drafts allow them. If they do, add them to \`readOnly\` in the config: ${kit.guessed.join(", ")}.`;
  return request.secrets.redactAll({
    outcomes: drafted.flatMap(({ outcomes }) => outcomes),
    agreed: files.agreed,
    undecided: files.undecided,
    spent: spending.spent,
    stopped: (ended ?? reason) && { reason: ended?.reason ?? reason?.message ?? "", byBudget },
    notes: [...warnings, ...(kit.guessed.length > 0 && files.agreed ? [guess] : [])],
  });
}

/** The model of a user's own agent, and the way to it, are known only once it has answered a request. */
async function modelOf({ agent }: Side, kit: Toolkit, tryTask: TryTask): Promise<HelperConfig> {
  const greeting = { ...GREETING, ...withoutRealTools(kit), probes: false as const };
  const trial = agent.model() ? undefined : await tryTask({ ...greeting, expect: { extraCalls: "any" } });
  const model = agent.model();
  if (model) return model;
  const cause = (trial?.unscored ?? trial?.error)?.detail ?? "Name one as `judge` in the config.";
  throw new RunStopped(`No model answered the agent, so there is none to write the drafts. ${cause}`);
}

/** Works on several tasks at once, and saves each as soon as those before it are saved. */
async function draftAll(
  { config, request, stop }: Session,
  briefs: readonly Brief[],
  files: DraftFiles,
  shop: Workshop,
): Promise<DraftedTask[]> {
  const drafted: DraftedTask[] = [];
  const waiting = briefs.entries();
  let saved = 0;
  const work = async () => {
    for (const [index, brief] of waiting) {
      drafted[index] = await new TaskDraft(brief, shop).run();
      for (let next = drafted[saved]; next; next = drafted[++saved])
        files.add(request.secrets.redactAll(next.agreed), request.secrets.redactAll(next.undecided));
    }
  };
  const workers = Array.from({ length: config.concurrency }, work);
  try {
    await Promise.all(workers);
  } catch (error) {
    stop(new RunStopped("A draft failed."));
    await Promise.allSettled(workers);
    throw error;
  }
  return drafted;
}
