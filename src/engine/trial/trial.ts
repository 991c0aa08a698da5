import { dollarsFor, priceOf, tokensIn } from "../../core/domain/cost.ts";
import { messageOf, RunStopped, TrialFailed, TrialUnscored } from "../../core/domain/errors.ts";
import { jsonChanges } from "../../core/domain/json.ts";
import { cutAt, LIMITS, secondsAroundTrial } from "../../core/domain/limits.ts";
import type { Task } from "../../core/domain/task.ts";
import { callsOf, type Step, type Trajectory, toolArgsOf, type Usage } from "../../core/domain/trajectory.ts";
import type { Trial } from "../../core/domain/trial.ts";
import { unscoredGrade } from "../../core/grade/grade.ts";
import { lastReply } from "../../core/reply/text.ts";
import { knownTools } from "../../core/reply/trial.ts";
import type { TrialContext } from "../agent/agent.ts";
import { Interceptor } from "../agent/interceptor.ts";
import { TrialInterrupted } from "../agent/own/interrupted.ts";
import { nextUserMessage } from "../helpers/simulated-user.ts";
import { type Ask, askStructured } from "../helpers/structured.ts";
import type { Place } from "../process/children.ts";
import { TrialClock } from "../process/clock.ts";
import { withinPatternTime } from "../process/pattern-time.ts";
import type { Assignment, TrialSettings } from "./assignment.ts";
import { type Graded, gradeRead, gradeWithJudge, readWithoutJudge } from "./grading.ts";
import { runAfterHook, runBeforeHook } from "./hooks.ts";
import { play } from "./play.ts";
import { recordOf } from "./record.ts";
import { Scratch } from "./scratch.ts";

const ATTEMPTS_AFTER_CUT_STREAM = 8;
const ATTEMPTS_AFTER_OWN_FAULT = 2;

/** Throws only `RunStopped`. A trial that is cut short by the end of the run is not recorded. */
export async function runTrial(assignment: Assignment, settings: TrialSettings): Promise<Trial> {
  for (let attempts = 1; ; attempts++) {
    const attempt = new TrialAttempt(assignment, settings);
    const trial = await attempt.run();
    if (attempts >= attempt.allowed) return { ...trial, retries: trial.retries + attempts - 1 };
  }
}

const idleChecks = new WeakMap<Task, boolean>();

async function idleAgentPassesCheck(assignment: Assignment, settings: TrialSettings): Promise<boolean> {
  const { task } = assignment;
  const passes = idleChecks.get(task) ?? (await new TrialAttempt(assignment, settings).checkAlone());
  idleChecks.set(task, passes);
  if (passes)
    settings.warn(
      `An agent that does nothing would pass the check of ${task.derivedFrom}. Make it look for what the task must change.`,
    );
  return passes;
}

/** One attempt at a trial, from fresh state. */
class TrialAttempt {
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
    const { signal } = this.#settings;
    try {
      await this.#act();
      const trajectory = this.#trajectory();
      if (!trajectory.error) trajectory.check = await this.#check(trajectory.steps);
      return this.#record(trajectory, await this.#grade(trajectory));
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof RunStopped) throw error;
      const source = error instanceof TrialUnscored ? error.source : "passgate";
      if (error instanceof TrialInterrupted) this.allowed = ATTEMPTS_AFTER_CUT_STREAM;
      else if (source === "passgate") this.allowed = ATTEMPTS_AFTER_OWN_FAULT;
      const trial = this.#unscored(source !== "passgate");
      return { ...trial, unscored: { source, detail: this.#settings.secrets.redact(messageOf(error)) } };
    } finally {
      await this.#cleanUp();
    }
  }

  /** After a fault of passgate's own, the policies are not checked: the graders may be what failed. */
  #unscored(checksPolicies: boolean): Trial {
    const { task, rules } = this.#assignment;
    const trajectory = this.#trajectory();
    const soFar = checksPolicies ? { task, trajectory, rules, readings: [] } : undefined;
    return this.#record(
      trajectory,
      withinPatternTime(task, () => unscoredGrade(task, soFar)),
    );
  }

  /** Runs the task's check between the hooks, without running the agent. */
  async checkAlone(): Promise<boolean> {
    this.#context.clock.stop();
    try {
      await this.#prepare();
      return (await this.#check([]))?.passed ?? false;
    } finally {
      await this.#cleanUp();
    }
  }

  async #prepare(): Promise<void> {
    const { clock, variables } = this.#context;
    const { before } = this.#assignment.subject.config.hooks;
    if (before)
      await clock.paused(() => runBeforeHook(before, this.#hookPlace(), variables, this.#hookOptions()));
  }

  async #act(): Promise<void> {
    const { id, subject } = this.#assignment;
    const { clock } = this.#context;
    try {
      await this.#prepare();
      clock.signal.throwIfAborted();
      const session = await subject.agent.start(this.#context);
      try {
        await play(session, this.#context, id, this.#simulatedUser());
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

  /** What happened, with its secrets: graders and checks need the real text. */
  #trajectory(): Trajectory {
    const { steps, state, task } = this.#context.interceptor;
    const stateChanges = jsonChanges(task.state, state);
    const cut = (step: Step) =>
      "text" in step ? { ...step, text: cutAt(step.text, LIMITS.stepTextCharacters) } : { ...step };
    return {
      steps: steps.map(cut),
      error: this.#error,
      stateChanges: stateChanges.length > 0 ? stateChanges : undefined,
      files: this.#scratch.expectedFiles(),
      stderr: this.#stderr || undefined,
    };
  }

  async #check(steps: Step[]): Promise<Trajectory["check"]> {
    const { task } = this.#assignment;
    if (!task.expect.check) return undefined;
    return this.#settings.checker.run(task.expect.check, {
      task: task.id,
      state: this.#context.interceptor.state,
      answer: lastReply(steps),
      calls: callsOf(steps).map((call) => ({
        tool: call.tool,
        args: toolArgsOf(call),
        status: call.status,
        result: call.result,
      })),
      dir: this.#scratch.dir,
      env: this.#context.variables,
    });
  }

  async #grade(trajectory: Trajectory): Promise<Graded> {
    const { id, task, rules } = this.#assignment;
    const { judge, readers, agentTools, keepRulesGrade } = this.#settings;
    const { steps, error, check } = trajectory;
    const tools = knownTools(task, rules, agentTools(this.#context.interceptor.offered), steps);
    const readings = readWithoutJudge({ task, trajectory }, tools, readers);
    const { claims: written = [] } = task.expect;
    const claims =
      written.length > 0 && !error ? await judge?.gradeClaims(written, steps, this.#ask) : undefined;
    const input = { task, trajectory, rules, readings, claims };
    let grading = gradeRead(input);
    if (grading.graded.anotherWay && check) {
      // A check that would have passed anyway does not prove that the agent found another way.
      check.idle = await idleAgentPassesCheck(this.#assignment, this.#settings);
      grading = gradeRead(input);
    }
    if (!judge || error || grading.deciding.length === 0) return grading.graded;
    if (judge.isAuto && !judge.isReplaced) keepRulesGrade(id, grading.graded);
    return (await gradeWithJudge(grading, tools, judge, this.#ask)).graded;
  }

  #simulatedUser() {
    const { user } = this.#assignment.task;
    const { userModel, secrets } = this.#settings;
    if (!user || !userModel) return undefined;
    return {
      next: (steps: Step[]) =>
        userModel((config) => nextUserMessage(user, steps, { config, ask: this.#ask, secrets })),
    };
  }

  /** The judge and the simulated user have their own clock, and their usage is not counted in either side's cost. */
  readonly #ask: Ask = async (config, question) => {
    const { upstreams, signal, config: gradingConfig } = this.#settings;
    const clock = new TrialClock(secondsAroundTrial(gradingConfig.limits), signal);
    const onUsage = (usage: Usage | undefined) => {
      this.#overhead.tokens += tokensIn(usage);
      this.#overhead.dollars += dollarsFor(usage, priceOf(gradingConfig.prices, config.model)) ?? 0;
    };
    try {
      return await askStructured({ config, upstreams, clock, onUsage }, question);
    } finally {
      clock.stop();
    }
  };

  /** The one place where a trial is redacted, after it has been graded. */
  #record(trajectory: Trajectory, graded: Graded): Trial {
    const { config, secrets, judge } = this.#settings;
    const happened = { trajectory, graded, judgeTrouble: judge?.trouble, overhead: this.#overhead };
    secrets.keepNames([this.#assignment.task.id, ...this.#context.interceptor.offered]);
    return secrets.redactAll(recordOf(this.#assignment, this.#context, config.prices, happened));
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
    const { config, signal, secrets } = this.#settings;
    return { seconds: secondsAroundTrial(config.limits), signal, secrets };
  }
}
