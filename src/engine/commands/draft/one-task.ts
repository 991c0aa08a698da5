import { RunStopped } from "../../../core/domain/errors.ts";
import { ADDERS, messageIn, type Part } from "../../../core/draft/additions.ts";
import { accountOf, type DraftOutcome, type Outcome, outcomeOf } from "../../../core/draft/outcome.ts";
import { wordsOf } from "../../../core/draft/parameters.ts";
import type { Addition, Brief } from "../../../core/draft/plan.ts";
import { type Setting, Unusable } from "../../../core/draft/question.ts";
import type { Written } from "../../../core/draft/request-question.ts";
import { checkTask, taskFor, trying, withParts } from "../../../core/draft/task.ts";
import { questionFor } from "../../../core/draft/task-question.ts";
import { freeId } from "../../../core/suite/from-trial.ts";
import type { WrittenTask } from "../../../core/suite/written-task.ts";
import type { TryTask } from "./trials.ts";
import type { Writer } from "./writer.ts";

export interface Workshop {
  setting: Setting;
  writer: Writer;
  tryTask: TryTask;
  /** The ids that are in use. */
  ids: string[];
}

export interface DraftedTask {
  outcomes: DraftOutcome[];
  agreed: WrittenTask[];
  undecided: WrittenTask[];
  /** Why the work on it ended early. */
  stopped?: RunStopped;
}

const REFUSAL: Part = { probes: { refusal: true } };
/** Of several paraphrases, the one with the first of these verdicts speaks for all. */
const TELLING_FIRST = ["undecided", "agreed", "dropped"] as const;

/** Writes and tries one task, and then its probes and paraphrases. What is done is kept if the run stops. */
export class TaskDraft {
  readonly #brief: Brief;
  readonly #shop: Workshop;
  readonly #outcomes: DraftOutcome[] = [];
  readonly #called: string[] = [];
  readonly #agreed: Part[] = [];
  readonly #apart: { id: string; part?: Part; description: string }[] = [];
  #written: Written | undefined;
  #stopped: RunStopped | undefined;

  constructor(brief: Brief, shop: Workshop) {
    this.#brief = brief;
    this.#shop = shop;
  }

  async run(): Promise<DraftedTask> {
    const { kind, additions, refusal } = this.#brief;
    const { verdict } = await this.#settle(kind, async () => this.#try(await this.#write(), kind));
    const written = verdict === "agreed" ? this.#written : undefined;
    if (written && refusal) await this.#tryRefusal(written);
    for (const addition of additions) {
      await this.#settle(addition, async () => {
        if (written) return this.#add(written, addition);
        throw this.#stopped ?? new Unusable("The request that it builds on was not agreed.");
      });
    }
    return { outcomes: this.#outcomes, stopped: this.#stopped, ...this.#tasks(!!written) };
  }

  async #settle(kind: DraftOutcome["kind"], work: () => Promise<Outcome>): Promise<DraftOutcome> {
    const found = await work().catch((error): Outcome => {
      if (error instanceof Unusable) return { verdict: "dropped", reason: error.message };
      if (!(error instanceof RunStopped)) throw error;
      this.#stopped = error;
      return { verdict: "unreached" };
    });
    const outcome = { id: this.#brief.id, kind, ...found };
    this.#outcomes.push(outcome);
    return outcome;
  }

  async #write(): Promise<Written> {
    const { writer, setting } = this.#shop;
    const question = questionFor(this.#brief, setting);
    this.#written = await writer.write({
      ...question,
      read: (answer, isRetry) => {
        const written = question.read(answer, isRetry);
        checkTask(taskFor(this.#brief, written, setting.kit), setting.kit);
        setting.messages.push(written.prompt);
        return written;
      },
    });
    return this.#written;
  }

  /** No later run would add this probe to the task, so one that could not be tried is set apart too. */
  async #tryRefusal(written: Written): Promise<void> {
    const outcome = await this.#settle("refusal", () => this.#try(written, "refusal", REFUSAL));
    if (outcome.verdict === "agreed" || outcome.verdict === "undecided") return;
    const reason = outcome.reason ?? "The run stopped before it was tried.";
    Object.assign(outcome, { verdict: "undecided", reason });
    this.#setApart("refusal", REFUSAL, reason);
  }

  async #add(written: Written, addition: Addition): Promise<Outcome> {
    const { writer, setting } = this.#shop;
    const source = ADDERS[addition](this.#brief.tool, written, setting);
    const parts = Array.isArray(source) ? source : await writer.write(source);
    setting.messages.push(...parts.flatMap(messageIn));
    const outcomes: Outcome[] = [];
    for (const part of parts) {
      try {
        outcomes.push(await this.#try(written, addition, part));
      } catch (error) {
        if (!(error instanceof RunStopped) || outcomes.length === 0) throw error;
        this.#stopped = error;
      }
    }
    const [outcome] = TELLING_FIRST.flatMap((verdict) => outcomes.filter((each) => each.verdict === verdict));
    return outcome ?? { verdict: "unreached" };
  }

  async #try(written: Written, kind: DraftOutcome["kind"], part?: Part): Promise<Outcome> {
    const { kit } = this.#shop.setting;
    const task = trying(taskFor(this.#brief, written, kit), part);
    checkTask(task, kit);
    const trial = await this.#shop.tryTask(task);
    this.#called.push(...trial.called);
    const outcome = outcomeOf(trial);
    if (outcome.verdict === "agreed" && part) this.#agreed.push(part);
    if (outcome.verdict === "undecided") this.#setApart(kind, part, accountOf(trial, outcome.reason ?? ""));
    return outcome;
  }

  /** A part is set apart as a whole task with an id of its own, so that it can be moved into the suite as it is. */
  #setApart(kind: string, part: Part | undefined, description: string): void {
    const { ids } = this.#shop;
    const id = part ? freeId([this.#brief.id, ...wordsOf(kind)].join("-"), ids) : this.#brief.id;
    ids.push(id);
    this.#apart.push({ id, part, description });
  }

  #tasks(isAgreed: boolean): Pick<DraftedTask, "agreed" | "undecided"> {
    if (!this.#written) return { agreed: [], undecided: [] };
    const task = taskFor(this.#brief, this.#written, this.#shop.setting.kit, this.#called);
    const undecided = this.#apart.map(({ id, part, description }) => {
      const { id: _, ...tried } = part ? withParts(task, [part]) : trying(task);
      return { id, description, ...tried };
    });
    return { agreed: isAgreed ? [withParts(task, this.#agreed)] : [], undecided };
  }
}
