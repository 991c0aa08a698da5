import { evidenceIn } from "../../core/blame/evidence.ts";
import { SEARCH_LIMITS } from "../../core/blame/search.ts";
import { SearchStopped, type TrialRequest, type TrialSource } from "../../core/blame/tester.ts";
import { rangesOf } from "../../core/blame/undo.ts";
import type { Unit } from "../../core/blame/units.ts";
import { groupBy } from "../../core/domain/collections.ts";
import { messageOf } from "../../core/domain/errors.ts";
import { gates } from "../../core/domain/task.ts";
import type { Trial, TrialId, TrialSummary } from "../../core/domain/trial.ts";
import { hollowPassGrader } from "../../core/gate/hollow-passes.ts";
import { type Plan, trialsOf } from "../../core/gate/plan.ts";
import type { Suite } from "../../core/suite/suite.ts";
import type { Upstreams } from "../model/upstreams.ts";
import { Scheduler } from "../run/scheduler.ts";
import type { TrialRunner } from "../run/trial-runner.ts";
import type { Session } from "../session/session.ts";
import type { Side } from "../session/sides.ts";
import type { TrialLog } from "../store/trial-log.ts";
import type { Variants } from "./variants.ts";

/** A run that was blocked, with its sides still loaded. */
export interface BlockedRun {
  suite: Suite;
  plan: Plan;
  trials: readonly TrialSummary[];
  /** The trials that have already used part of the budget. */
  charged: readonly TrialSummary[];
  /** Trials that have already run for the search's sake. */
  preparatory?: Trial[];
  runner: TrialRunner;
  upstreams: Upstreams;
}

/** Runs the search's trials with the run's own tasks and grading, so stubs and `stop` hold in every variant. */
export class VariantTrials implements TrialSource {
  readonly #run: BlockedRun;
  readonly #variants: Variants;
  readonly #log: TrialLog;
  readonly #scheduler: Scheduler;
  readonly #runOne: (id: TrialId, variant?: Side) => Promise<Trial>;
  readonly #onHead: Map<string, TrialSummary[]>;

  constructor(session: Session, run: BlockedRun, variants: Variants, log: TrialLog) {
    const { runner, suite, trials, plan, charged } = run;
    const runOne = runner.for(suite);
    const failHollowPass = hollowPassGrader(trials, plan.sides) || ((trial: Trial) => trial);
    this.#run = run;
    this.#variants = variants;
    this.#log = log;
    this.#scheduler = new Scheduler(session, suite.config.budget, charged);
    this.#runOne = async (id, variant) => failHollowPass(await runOne(id, variant));
    this.#onHead = groupBy(
      trials.filter(({ side }) => side === "head"),
      ({ task }) => task,
    );
  }

  left(): number {
    return Math.min(SEARCH_LIMITS.trials - this.#log.summaries.length, this.#leftInBudget);
  }

  get #leftInBudget(): number {
    const { suite, charged } = this.#run;
    return (
      (suite.config.budget.trials ?? Number.POSITIVE_INFINITY) - charged.length - this.#log.summaries.length
    );
  }

  async run(requests: TrialRequest[]): Promise<(boolean | null)[]> {
    if (this.#log.summaries.length + requests.length > SEARCH_LIMITS.trials)
      throw new SearchStopped(`The search reached its limit of ${SEARCH_LIMITS.trials} trials.`);
    const undone = requests.find((request) => request.undone.length > 0)?.undone ?? [];
    const variant = await this.#load(undone);
    if (!variant) return requests.map(() => null);
    const ids = requests.map(({ task, pair, undone: own }): TrialId => {
      const side = own.length > 0 ? variant.name : "head";
      return {
        task: task.id,
        wording: task.wording,
        side,
        trial: pair,
        round: null,
        varied: task.varied || undefined,
      };
    });
    const done = await this.#runAll(ids, variant, undone);
    return requests.map(({ task }, index) =>
      evidenceIn(done[index] as TrialSummary, task.metric, this.#onHead.get(task.id) ?? []),
    );
  }

  /** One round of the gating tasks, if the budget holds all of it. */
  async firstRound(undone: readonly Unit[]): Promise<TrialSummary[] | undefined> {
    const { plan } = this.#run;
    const tasks = plan.tasks.filter(gates);
    const ids = tasks
      .flatMap((task) =>
        Array.from({ length: trialsOf(task, plan) }, (_, trial) => ({
          task: task.id,
          wording: task.wording,
          side: "fixed",
          trial,
          round: 1,
        })),
      )
      .sort((a, b) => a.trial - b.trial);
    const variant = ids.length <= this.#leftInBudget && (await this.#load(undone));
    if (!variant) return undefined;
    return this.#runAll(ids, variant, undone);
  }

  async #load(undone: readonly Unit[]): Promise<Side | undefined> {
    this.#throwIfEnded();
    return this.#variants.load(undone).catch((error) => {
      throw new SearchStopped(messageOf(error));
    });
  }

  async #runAll(ids: TrialId[], variant: Side, undone: readonly Unit[]): Promise<TrialSummary[]> {
    const done = new Map<TrialId, TrialSummary>();
    const lines = rangesOf(undone);
    const pairs = groupBy(ids, ({ task, trial }) => `${trial} ${task}`);
    await this.#scheduler.run([...pairs.values()], "blame", async (id) => {
      const trial =
        id.side === "head" ? await this.#runOne(id) : { ...(await this.#runOne(id, variant)), undone: lines };
      const summary = this.#log.append(trial);
      done.set(id, summary);
      return summary;
    });
    if (done.size < ids.length) this.#throwIfEnded();
    return ids.flatMap((id) => done.get(id) ?? []);
  }

  #throwIfEnded(): void {
    const { ended } = this.#scheduler;
    if (ended) throw new SearchStopped(ended.reason);
  }
}
