import { secondsAroundTrial } from "../../core/domain/limits.ts";
import { type Task, taskKey } from "../../core/domain/task.ts";
import { callsOf } from "../../core/domain/trajectory.ts";
import type { Trial, TrialId } from "../../core/domain/trial.ts";
import { toolsForReaders } from "../../core/reply/trial.ts";
import { type Suite, taskOnSide } from "../../core/suite/suite.ts";
import { offeredNoTools } from "../agent/own/unseen-tools.ts";
import type { Upstreams } from "../model/upstreams.ts";
import type { Session } from "../session/session.ts";
import type { Side } from "../session/sides.ts";
import type { Assignment, TrialSettings } from "../trial/assignment.ts";
import { Checker } from "../trial/check.ts";
import { type Graded, withGrade } from "../trial/grading.ts";
import { runTrial } from "../trial/trial.ts";
import { helpersOf } from "./helpers.ts";

const MOST_WARNINGS = 10;

const keyOf = ({ task, wording, side, trial }: TrialId) => `${side} ${trial} ${taskKey(task, wording)}`;

/** Runs single trials of a suite on a session's sides. */
export class TrialRunner {
  readonly warnings = new Set<string>();
  /** The sides whose own path has come up in a tool's result. */
  readonly showingPath = new Set<Side>();

  readonly #session: Session;
  readonly #sides: readonly Side[];
  readonly #upstreams: Upstreams;
  readonly #checkers = new Map<Side, Checker>();
  readonly #helpers: Pick<TrialSettings, "judge" | "userModel">;
  #rulesGrades = new Map<string, Graded>();
  readonly #warn = (warning: string) =>
    void (this.warnings.size < MOST_WARNINGS && this.warnings.add(warning));

  constructor(session: Session, sides: readonly Side[], upstreams: Upstreams) {
    this.#session = session;
    this.#sides = sides;
    this.#upstreams = upstreams;
    this.#helpers = helpersOf(session, sides, this.#warn);
  }

  /** An `auto` judge is the model in the base's traffic, so one of the base's trials has to run before any other. */
  get awaitsBaseTraffic(): boolean {
    return !!this.#helpers.judge?.isAuto && !this.#helpers.judge.isReplaced && !this.#sides[0]?.agent.model();
  }

  /**
   * Once an `auto` judge has gone, this returns what gives the trials that it read their grades by the rules, so
   * that one reader has read both sides. Otherwise, and after that, it returns `undefined`.
   */
  takeRulesGrades(): ((trial: Trial) => Trial) | undefined {
    const { judge } = this.#helpers;
    const grades = this.#rulesGrades;
    if (!judge?.isReplaced || grades.size === 0) return undefined;
    this.#rulesGrades = new Map();
    return (trial) => {
      const graded = grades.get(keyOf(trial));
      return graded
        ? { ...withGrade(trial, graded), unscored: undefined, judgeTrouble: this.#redact(judge.trouble) }
        : trial;
    };
  }

  /** What runs a trial of this suite: on the side that its id names, or on a variant of the head. */
  for(suite: Suite): (id: TrialId, variant?: Side) => Promise<Trial> {
    const { workspace, signal, request } = this.#session;
    const tasks = new Map(suite.tasks.map((task) => [taskKey(task.id, task.wording), task]));
    const onSide = new Map<string, Pick<Assignment, "task" | "rules">>();
    const { config } = suite;
    const settings = {
      config,
      ...this.#helpers,
      readers: { patterns: config.replies, labels: suite.labels },
      agentTools: (offered: ReadonlySet<string>) =>
        toolsForReaders(this.#sides[0]?.agent.describe().tools, offered),
      keepRulesGrade: (id: TrialId, graded: Graded) =>
        void this.#rulesGrades.set(keyOf(id), this.#redact(graded)),
      workspace,
      signal,
      warn: this.#warn,
      secrets: request.secrets,
      upstreams: this.#upstreams,
    };

    return async (id, variant) => {
      const key = taskKey(id.task, id.wording);
      const [task, subject] = [tasks.get(key), variant ?? this.#sides.find((side) => side.name === id.side)];
      if (!task || !subject)
        throw new Error(`The plan names ${id.task} on ${id.side}, which the suite lacks.`);
      const sided = onSide.get(`${id.side} ${key}`) ?? taskOnSide(suite, task, id.side);
      onSide.set(`${id.side} ${key}`, sided);
      const trial = await runTrial(
        { id, subject, ...sided },
        { ...settings, checker: this.#checkerFor(task, subject) },
      );
      // A later side that offers no tools where the first does has regressed, which is for the gate to say.
      const unseen = subject === this.#sides[0] && offeredNoTools(sided.task, trial);
      if (unseen && !subject.agent.describe().tools?.length) throw unseen;
      const { root } = subject.checkout.project.folder;
      if (callsOf(trial.steps).some((call) => call.result?.includes(root))) this.showingPath.add(subject);
      return trial;
    };
  }

  #redact<T>(value: T): T {
    return this.#session.request.secrets.redactAll(value);
  }

  /** A check runs from the same worktree as the task's version, whichever side the trial runs on. */
  #checkerFor(task: Task, subject: Side): Checker {
    const session = this.#session;
    const owner = (task.wording === "head" ? this.#sides.at(-1) : this.#sides[0]) ?? subject;
    let checker = this.#checkers.get(owner);
    if (!checker) {
      const created = new Checker({
        ...owner.jobPlace,
        folder: owner.checkout.project.folder,
        cacheDir: session.workspace.folder(),
        reuse: owner.config.reuse,
        seconds: secondsAroundTrial(session.config.limits),
        secrets: session.request.secrets,
        signal: session.signal,
      });
      session.defer(() => created.close());
      this.#checkers.set(owner, created);
      checker = created;
    }
    return checker;
  }
}
