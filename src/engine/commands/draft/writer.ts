import * as z from "zod";
import { RunStopped, TrialUnscored } from "../../../core/domain/errors.ts";
import { jsonText } from "../../../core/domain/json.ts";
import { type DraftQuestion, instructionsFor, Unusable } from "../../../core/draft/question.ts";
import { askStructured, ModelGone } from "../../helpers/structured.ts";
import type { HelperConfig } from "../../model/helper-config.ts";
import type { Upstreams } from "../../model/upstreams.ts";
import { TrialClock } from "../../process/clock.ts";
import { withinPatternTime } from "../../process/pattern-time.ts";
import { wasRedacted } from "../../process/secrets.ts";
import type { Session } from "../../session/session.ts";
import type { Spending } from "./spending.ts";

/** A local model may write only a few tokens a second. */
const LEAST_SECONDS = 600;
const MOST_FAILURES = 3;
const ADVICE = "Name another model with --model.";

/** Where a server ignores the schema, a model often gives a number or an object in place of its text. */
const text = z.preprocess(
  (value) =>
    value === undefined || typeof value === "string" ? value : value === null ? "" : jsonText(value),
  z.string(),
);

/** The model that writes the drafts. */
export class Writer {
  readonly #session: Session;
  readonly #access: { config: HelperConfig; upstreams: Upstreams };
  readonly #spending: Spending;
  #failures = 0;

  constructor(session: Session, access: { config: HelperConfig; upstreams: Upstreams }, spending: Spending) {
    this.#session = session;
    this.#access = access;
    this.#spending = spending;
  }

  /** An answer that gives no draft is asked for once more, with the reason. Throws `Unusable` or `RunStopped`. */
  async write<T>(question: DraftQuestion<T>): Promise<T> {
    const first = await this.#ask(question);
    try {
      return this.#read(question, first, false);
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      const again = {
        ...question,
        job: `${question.job} Your last answer is in "rejected_answer". Write a better one that mends "problem".`,
        data: { ...question.data, rejected_answer: first, problem: error.message },
      };
      return this.#read(question, await this.#ask(again), true);
    }
  }

  #read<T>(question: DraftQuestion<T>, answer: Record<string, string>, isRetry: boolean): T {
    if (wasRedacted(answer))
      throw new Unusable("The answer must not hold a secret, or [redacted] in its place.");
    try {
      return withinPatternTime(question, () => question.read(answer, isRetry), true);
    } catch (error) {
      throw error instanceof TrialUnscored ? new Unusable(error.message) : error;
    }
  }

  async #ask(question: DraftQuestion<unknown>): Promise<Record<string, string>> {
    const { config, signal, request, stop } = this.#session;
    const { secrets } = request;
    this.#spending.start("questions");
    const clock = new TrialClock(Math.max(LEAST_SECONDS, config.limits.trialSeconds), signal);
    const { model } = this.#access.config;
    try {
      const answer = await askStructured(
        { ...this.#access, clock, onUsage: (usage) => this.#spending.chargeAnswer(model, usage) },
        {
          who: "The writer",
          name: question.name,
          instructions: instructionsFor(question),
          data: secrets.redactAll(question.data),
          schema: z.object(Object.fromEntries(Object.keys(question.keys).map((key) => [key, text]))),
        },
      );
      this.#failures = 0;
      return secrets.redactAll(answer);
    } catch (error) {
      if (!(error instanceof TrialUnscored)) throw error;
      if (error instanceof ModelGone || ++this.#failures >= MOST_FAILURES)
        stop(new RunStopped(`${error.message} ${ADVICE}`));
      signal.throwIfAborted();
      throw new Unusable(error.message);
    } finally {
      clock.stop();
    }
  }
}
