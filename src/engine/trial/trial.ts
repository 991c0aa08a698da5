import { sum, unique } from "../../core/domain/collections.ts";
import type { Config, ModelConfig } from "../../core/domain/config.ts";
import { dollarsFor, priceOf, totalUsage } from "../../core/domain/cost.ts";
import { messageOf, RunStopped, TrialFailed, TrialUnscored } from "../../core/domain/errors.ts";
import type { Grade, Judgement } from "../../core/domain/grade.ts";
import { jsonChanges } from "../../core/domain/json.ts";
import { cutAt, LIMITS, secondsAroundTrial } from "../../core/domain/limits.ts";
import type { Task } from "../../core/domain/task.ts";
import { excerpt } from "../../core/domain/text.ts";
import type { ToolRules } from "../../core/domain/tool.ts";
import { callsOf, lastAnswer, type Step, type Trajectory, type Usage } from "../../core/domain/trajectory.ts";
import type { Trial, TrialId } from "../../core/domain/trial.ts";
import { grade, unscoredGrade } from "../../core/grade/grade.ts";
import type { Agent, TrialContext } from "../agent/agent.ts";
import { Interceptor } from "../agent/interceptor.ts";
import { TrialInterrupted } from "../agent/own/interrupted.ts";
import { hashOf } from "../config/folder.ts";
import type { Upstreams } from "../model/upstreams.ts";
import type { Environment, Place } from "../process/children.ts";
import { TrialClock } from "../process/clock.ts";
import { withinPatternTime } from "../process/pattern-time.ts";
import type { Secrets } from "../process/secrets.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Checker } from "./check.ts";
import { runAfterHook, runBeforeHook } from "./hooks.ts";
import { judgeTrial } from "./judge.ts";
import { paraphraseFor, play } from "./play.ts";
import { Scratch } from "./scratch.ts";
import { simulatedUser } from "./simulated-user.ts";

/** What one side brings to a trial. */
export interface Subject {
  agent: Agent;
  /** The side's own config. */
  config: Config;
  /** Where its hooks run. */
  jobPlace: Place;
}

/** What is the same for every side. */
export interface TrialSettings {
  /** The yardstick's config. */
  config: Config;
  userModel: ModelConfig | undefined;
  checker: Checker;
  workspace: Workspace;
  upstreams: Upstreams;
  hostEnv: Environment;
  secrets: Secrets;
  signal: AbortSignal;
  warn(warning: string): void;
}

export interface Assignment {
  id: TrialId;
  task: Task;
  rules: ToolRules;
  subject: Subject;
}

const EXCERPT_CHARACTERS = 300;
const ATTEMPTS_AFTER_CUT_STREAM = 8;
const ATTEMPTS_AFTER_OWN_FAULT = 2;

/** Throws only `RunStopped`: a trial that the end of the run cut short is no trial. */
export async function runTrial(assignment: Assignment, settings: TrialSettings): Promise<Trial> {
  for (let attempts = 1; ; attempts++) {
    const attempt = new Attempt(assignment, settings);
    const trial = await attempt.run();
    if (attempts >= attempt.allowed) return { ...trial, retries: trial.retries + attempts - 1 };
  }
}

const givenHashes = new WeakMap<Task, string>();

/** A hash of all that a task puts before the agent, as opposed to how the outcome is graded. */
export function givenBy(task: Task): string {
  const { turns, paraphrases, user, state, files, tools, stubs, stop, faults, refusal } = task;
  const given = [
    turns.map((turn) => turn.user),
    paraphrases,
    user,
    state,
    files,
    tools,
    stubs,
    stop,
    faults,
    refusal?.hidden ?? [],
  ];
  const hash = givenHashes.get(task) ?? hashOf(given);
  givenHashes.set(task, hash);
  return hash;
}

export function gradeWithin(input: Parameters<typeof grade>[0]): Grade {
  return withinPatternTime(input.task, () => grade(input), Object.keys(input.patterns).length > 0);
}

class Attempt {
  /** How many attempts the trial gets in all, given how this one ended. */
  allowed = 1;
  readonly #assignment: Assignment;
  readonly #settings: TrialSettings;
  readonly #scratch: Scratch;
  readonly #context: TrialContext;
  readonly #overhead = { tokens: 0, dollars: 0 };
  #stderr = "";
  #error: Trajectory["error"];

  constructor(assignment: Assignment, settings: TrialSettings) {
    const { limits } = settings.config;
    const clock = new TrialClock(limits.trialSeconds, settings.signal);
    this.#assignment = assignment;
    this.#settings = settings;
    this.#scratch = new Scratch(settings.workspace, assignment.task);
    this.#context = {
      clock,
      signal: clock.signal,
      interceptor: new Interceptor(assignment.task, assignment.rules, clock, limits.steps),
      variables: {},
      scratch: () => this.#scratch.dir,
      untimed: (work) => clock.paused(work),
      keepStderr: (text) => {
        this.#stderr = (this.#stderr + settings.secrets.redact(text)).slice(-2 * LIMITS.stderrCharacters);
      },
    };
  }

  async run(): Promise<Trial> {
    const { task, rules } = this.#assignment;
    const { config, secrets, signal } = this.#settings;
    try {
      await this.#act();
      const trajectory = this.#trajectory();
      if (!trajectory.error) trajectory.check = await this.#check(trajectory.steps);
      const judgement = trajectory.error ? undefined : await this.#judge(trajectory.steps);
      return this.#record(
        trajectory,
        gradeWithin({ task, trajectory, rules, patterns: config.replies, judgement }),
        judgement,
      );
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof RunStopped) throw error;
      const source = error instanceof TrialUnscored ? error.source : "passgate";
      if (error instanceof TrialInterrupted) this.allowed = ATTEMPTS_AFTER_CUT_STREAM;
      else if (source === "passgate") this.allowed = ATTEMPTS_AFTER_OWN_FAULT;
      const trial = this.#record(this.#trajectory(), unscoredGrade(task), undefined);
      return { ...trial, unscored: { source, detail: secrets.redact(messageOf(error)) } };
    } finally {
      await this.#cleanUp();
    }
  }

  async #act(): Promise<void> {
    const { id, task, subject } = this.#assignment;
    const { clock, variables } = this.#context;
    const { before } = subject.config.hooks;
    try {
      if (before)
        await clock.paused(() => runBeforeHook(before, this.#hookPlace(), variables, this.#hookOptions()));
      clock.signal.throwIfAborted();
      const session = await subject.agent.start(this.#context);
      try {
        await play(session, this.#context, paraphraseFor(task, id.trial), this.#simulatedUser());
      } finally {
        await clock.paused(() => session.close());
      }
    } catch (error) {
      this.#settings.signal.throwIfAborted();
      if (!(error instanceof TrialFailed)) throw error;
      this.#error = { source: error.source, category: error.category, detail: error.message };
    } finally {
      clock.stop();
    }
  }

  /** The one place where a trial's text is redacted, before anything is graded, cut or quoted. */
  #trajectory(): Trajectory {
    const { steps, state, task } = this.#context.interceptor;
    const stateChanges = jsonChanges(task.state, state);
    const trajectory = this.#settings.secrets.redactAll({
      steps,
      error: this.#error,
      stateChanges: stateChanges.length > 0 ? stateChanges : undefined,
      files: this.#scratch.expectedFiles(),
      stderr: this.#stderr || undefined,
    });
    const cut = (step: Step) =>
      "text" in step ? { ...step, text: cutAt(step.text, LIMITS.stepTextCharacters) } : step;
    return { ...trajectory, steps: trajectory.steps.map(cut) };
  }

  async #check(steps: Step[]): Promise<Trajectory["check"]> {
    const { task } = this.#assignment;
    if (!task.expect.check) return undefined;
    return this.#settings.checker.run(task.expect.check, {
      task: task.id,
      state: this.#context.interceptor.state,
      answer: lastAnswer(steps) ?? "",
      calls: callsOf(steps).map(({ tool, args, status, result }) => ({ tool, args, status, result })),
      dir: this.#scratch.dir,
      env: this.#context.variables,
    });
  }

  async #judge(steps: Step[]): Promise<Judgement | undefined> {
    const { judge } = this.#settings.config;
    return (
      judge &&
      this.#withModel(judge, (options) => judgeTrial({ ...options, task: this.#assignment.task, steps }))
    );
  }

  #simulatedUser() {
    const { user } = this.#assignment.task;
    const { userModel, secrets } = this.#settings;
    if (!user || !userModel) return undefined;
    return {
      next: (steps: Step[]) =>
        this.#withModel(userModel, (options) =>
          simulatedUser({ ...options, user }).next(secrets.redactAll(steps)),
        ),
    };
  }

  /** The judge and the simulated user have a clock of their own, and their use is no side's cost. */
  async #withModel<T>(
    config: ModelConfig,
    work: (options: Omit<Parameters<typeof simulatedUser>[0], "user">) => Promise<T>,
  ) {
    const { upstreams, hostEnv, signal, config: yardstick } = this.#settings;
    const clock = new TrialClock(secondsAroundTrial(yardstick.limits), signal);
    const onUsage = (model: string, usage: Usage | undefined) => {
      this.#overhead.tokens += usage ? usage.input + usage.output : 0;
      this.#overhead.dollars += dollarsFor(usage, priceOf(yardstick.prices, model, config.model)) ?? 0;
    };
    try {
      return await work({ config, upstreams, env: hostEnv, clock, onUsage });
    } finally {
      clock.stop();
    }
  }

  #record(trajectory: Trajectory, graded: Grade, judgement: Judgement | undefined): Trial {
    const { id, task, subject } = this.#assignment;
    const { clock, interceptor } = this.#context;
    const requests = trajectory.steps.filter((step) => step.type === "model");
    const { prices } = this.#settings.config;
    const costs = requests.map((step) =>
      dollarsFor(step.usage, priceOf(prices, step.model, subject.config.agent.model)),
    );
    return {
      version: 1,
      ...id,
      paraphrase: paraphraseFor(task, id.trial),
      ...graded,
      ms: Math.round(clock.elapsed),
      requests: requests.length,
      retries: clock.retries,
      usage: totalUsage(requests.map((step) => step.usage)),
      dollars: costs.length === 0 || costs.includes(undefined) ? undefined : sum(costs, (cost) => cost ?? 0),
      overhead: this.#overhead.tokens > 0 ? this.#overhead : undefined,
      models: unique(requests.flatMap((step) => step.model ?? [])),
      offered: subject.config.agent.command ? [...interceptor.offered] : undefined,
      called: unique(callsOf(trajectory.steps).map((call) => call.tool)),
      excerpt: excerpt(lastAnswer(trajectory.steps) ?? "", EXCERPT_CHARACTERS),
      judgement,
      given: givenBy(task),
      ...trajectory,
    };
  }

  async #cleanUp(): Promise<void> {
    const { after } = this.#assignment.subject.config.hooks;
    const problem = after && (await runAfterHook(after, this.#hookPlace(), this.#hookOptions()));
    if (problem) this.#settings.warn(problem);
    await this.#scratch.remove();
  }

  #hookPlace(): Place {
    const { task, subject } = this.#assignment;
    const { cwd, env } = subject.jobPlace;
    const about = { PASSGATE_DIR: this.#scratch.dir, PASSGATE_TASK: task.derivedFrom ?? task.id };
    return { cwd, env: { ...env, ...about, ...this.#context.variables } };
  }

  #hookOptions() {
    const { config, signal } = this.#settings;
    return { seconds: secondsAroundTrial(config.limits), signal };
  }
}
