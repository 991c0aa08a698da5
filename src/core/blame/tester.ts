// The sequential tests that say whether undoing some units repairs a target.
import type { Counts } from "../stats/stratified-test.ts";
import type { Target, TargetTask } from "./targets.ts";
import type { Unit } from "./units.ts";

export interface TrialRequest {
  /** Empty for the head itself. */
  undone: readonly Unit[];
  task: TargetTask;
  /** The trials of a pair share this, and so get the same paraphrase and variation. */
  pair: number;
}

/** Where the search gets its trials. */
export interface TrialSource {
  /** How many more it may run. */
  left(): number;
  /**
   * Whether each trial passed. `null` is no evidence: the variant did not build or load, or the trial was not scored.
   * Throws `SearchStopped` when time or money has run out.
   */
  run(requests: TrialRequest[]): Promise<(boolean | null)[]>;
}

export class SearchStopped extends Error {}

export type Finding = "repaired" | "broken" | "unknown";

/** The odds at which a variant counts as repaired or broken. Weaker ones are accepted where trials are short. */
export const STRICT_ODDS = 200;
const LOOSE_ODDS = 6;
/** Undoing harmless lines reaches this evidence, and is confirmed, at most once in so many attempts. */
const CONFIRMING_EVIDENCE = 100;
const HOPELESS_EVIDENCE = 0.05;
const LARGEST_BET = 0.95;
const MOST_AT_ONCE = 8;
const CONTROL_TRIES = 3;

interface Tally extends Counts {
  undone: readonly Unit[];
  unscored: number;
  /** Whether it passed the control task. Absent until that has been tried. */
  works?: boolean;
}

export interface Confirmation {
  /** The tasks in which the variant did better than the head. */
  tasks: string[];
  undone: Counts;
  head: Counts;
}

/** Tests variants on one target. It keeps every trial, so a variant that is tested again continues where it stopped. */
export class Tester {
  readonly #target: Target;
  readonly #source: TrialSource;
  readonly #order: ReadonlyMap<Unit, number>;
  readonly #tallies = new Map<string, Tally>();
  /** What a pass and a failure add to the logarithm of the odds that a variant is repaired. */
  readonly #pass: number;
  readonly #failure: number;
  #pairs = 0;

  constructor(target: Target, units: readonly Unit[], source: TrialSource) {
    const { repairedRate, brokenRate } = target;
    this.#target = target;
    this.#source = source;
    this.#order = new Map(units.map((unit, index) => [unit, index]));
    this.#pass = Math.log(repairedRate / brokenRate);
    this.#failure = Math.log((1 - repairedRate) / (1 - brokenRate));
  }

  /** How far one trial moves the logarithm of the odds toward the truth, on average. */
  get #drift(): number {
    return ((this.#target.repairedRate - this.#target.brokenRate) * (this.#pass - this.#failure)) / 2;
  }

  /** The odds at which this many tests would use half of the trials that are left. */
  affordableOdds(tests: number): number {
    const odds = Math.exp((this.#source.left() * this.#drift) / (2 * tests));
    return Math.min(STRICT_ODDS, Math.max(LOOSE_ODDS, odds));
  }

  /** Wald's sequential probability ratio test. One that takes three times as long as expected ends by its sign. */
  async test(undone: readonly Unit[], odds: number): Promise<Finding> {
    const tally = this.tallyOf(undone);
    const limit = Math.log(odds);
    for (;;) {
      if (this.isUnusable(undone)) return "unknown";
      const evidence = this.#evidenceIn(tally);
      if (Math.abs(evidence) >= limit || tally.trials >= (3 * limit) / this.#drift) {
        if (evidence <= 0) return "broken";
        return (await this.#stillWorks(tally)) ? "repaired" : "unknown";
      }
      const toEither = Math.min((limit - evidence) / this.#pass, (limit + evidence) / -this.#failure);
      const isDoubtful =
        tally.trials === 0 && [...this.#tallies.values()].some(({ unscored }) => unscored > 0);
      // Once a variant has failed to load, others are likely to, and one trial is enough to show it.
      await this.#run([tally], isDoubtful ? 1 : Math.min(Math.ceil(toEither), MOST_AT_ONCE));
    }
  }

  /**
   * Runs fresh pairs of the head and the variant, and bets on the variant in each pair that only one of them passes.
   * The search's own trials chose the variant, so they would flatter it.
   */
  async confirm(undone: readonly Unit[]): Promise<Confirmation | undefined> {
    const { repairedRate: repaired, brokenRate: broken } = this.#target;
    const [wins, losses] = [repaired * (1 - broken), broken * (1 - repaired)];
    const bet = Math.min(LARGEST_BET, wins / (wins + losses));
    const [variant, head] = [this.tallyOf(undone), this.tallyOf([])];
    const fresh = { undone: { passed: 0, trials: 0 }, head: { passed: 0, trials: 0 } };
    const leads = new Map<string, number>();
    let [evidence, unscored] = [1, 0];
    while (evidence < CONFIRMING_EVIDENCE) {
      const isBroken = this.#evidenceIn(variant) <= -Math.log(STRICT_ODDS);
      const isStuck = this.isUnusable(undone) || unscored > fresh.head.trials || this.headPasses;
      if (isBroken || isStuck || evidence <= HOPELESS_EVIDENCE) return undefined;
      const needed = Math.ceil(Math.log(CONFIRMING_EVIDENCE / evidence) / Math.log(2 * bet));
      for (const { id, outcomes } of await this.#run([variant, head], Math.min(needed, MOST_AT_ONCE / 2))) {
        const [withFix, without] = outcomes;
        if (typeof withFix !== "boolean" || typeof without !== "boolean") {
          unscored++;
          continue;
        }
        count(fresh.undone, withFix);
        count(fresh.head, without);
        leads.set(id, (leads.get(id) ?? 0) + Number(withFix) - Number(without));
        if (withFix !== without) evidence *= 2 * (withFix ? bet : 1 - bet);
      }
    }
    const tasks = [...leads].flatMap(([id, lead]) => (lead > 0 ? id : []));
    return this.#evidenceIn(fresh.undone) > 0 && (await this.#stillWorks(variant))
      ? { tasks, ...fresh }
      : undefined;
  }

  /** An agent that has lost its tools declines every request, which must not count as repairing its refusals. */
  async #stillWorks(tally: Tally): Promise<boolean> {
    const { control } = this.#target;
    for (let pair = 0; control && pair < CONTROL_TRIES && tally.works === undefined; pair++) {
      const [passed] = await this.#source.run([{ undone: tally.undone, task: control, pair }]);
      if (passed) tally.works = true;
    }
    tally.works ??= !control;
    return tally.works;
  }

  /** The variant does not load, or it fails a task that both sides pass. */
  isUnusable(undone: readonly Unit[]): boolean {
    const { unscored, trials, works } = this.tallyOf(undone);
    return unscored > trials || works === false;
  }

  /** The regression did not come back when the head was run again. */
  get headPasses(): boolean {
    return this.#evidenceIn(this.tallyOf([])) >= Math.log(STRICT_ODDS);
  }

  /** The units of every variant that was clearly still broken. */
  get ruledOut(): Unit[] {
    const isBroken = (tally: Tally) => this.#evidenceIn(tally) <= -Math.log(LOOSE_ODDS);
    return this.inOrder([...this.#tallies.values()].filter(isBroken).flatMap(({ undone }) => undone));
  }

  inOrder(units: readonly Unit[]): Unit[] {
    return [...new Set(units)].sort((a, b) => (this.#order.get(a) ?? 0) - (this.#order.get(b) ?? 0));
  }

  tallyOf(units: readonly Unit[]): Tally {
    const undone = this.inOrder(units);
    const key = undone.map((unit) => this.#order.get(unit)).join();
    const tally = this.#tallies.get(key) ?? { undone, passed: 0, trials: 0, unscored: 0 };
    this.#tallies.set(key, tally);
    return tally;
  }

  #evidenceIn({ passed, trials }: Counts): number {
    return passed * this.#pass + (trials - passed) * this.#failure;
  }

  /** Runs up to `pairs` trials of each variant, and returns the outcomes pair by pair. */
  async #run(variants: Tally[], pairs: number): Promise<{ id: string; outcomes: (boolean | null)[] }[]> {
    const { tasks } = this.#target;
    const affordable = Math.max(1, Math.min(pairs, Math.floor(this.#source.left() / variants.length)));
    const turns = Array.from({ length: affordable }, () => this.#pairs++).map((turn) => ({
      task: tasks[turn % tasks.length] as TargetTask,
      pair: Math.floor(turn / tasks.length),
    }));
    const outcomes = await this.#source.run(
      turns.flatMap((turn) => variants.map(({ undone }) => ({ ...turn, undone }))),
    );
    for (const [index, passed] of outcomes.entries()) {
      const tally = variants[index % variants.length] as Tally;
      if (passed === null) tally.unscored++;
      else count(tally, passed);
    }
    return turns.map(({ task }) => ({ id: task.id, outcomes: outcomes.splice(0, variants.length) }));
  }
}

function count(counts: Counts, passed: boolean): void {
  counts.trials++;
  if (passed) counts.passed++;
}
