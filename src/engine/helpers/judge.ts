import { TrialUnscored } from "../../core/domain/errors.ts";
import type { Judgement } from "../../core/domain/grade.ts";
import type { Reading, ReplyInContext } from "../../core/domain/reading.ts";
import type { Step } from "../../core/domain/trajectory.ts";
import type { TrialSummary } from "../../core/domain/trial.ts";
import { judgeData, judgeInstructions, judgeSchema, readingFrom } from "../../core/reply/judge-question.ts";
import { reclassed } from "../../core/reply/read.ts";
import { hashOf } from "../config/folder.ts";
import type { Secrets } from "../process/secrets.ts";
import { sitExam } from "./exam.ts";
import type { HelperModel } from "./helper-model.ts";
import { claimsFrom, claimsQuestion, classQuestion } from "./plain-questions.ts";
import { standInsFor } from "./stand-ins.ts";
import { type Ask, ModelGone, type Question } from "./structured.ts";

/** An `auto` judge that fails this often in a row is taken to be gone. */
const MOST_FAILURES = 3;

interface JudgeOptions {
  model: HelperModel;
  /** It is the base's own model, so the rules take over if it cannot do the job. */
  isAuto: boolean;
  concurrency: number;
  secrets: Secrets;
}

/** A run's judge. Both sides share it, and it is asked each distinct question once. */
export class Judge {
  trouble: TrialSummary["judgeTrouble"];
  readonly isAuto: boolean;

  readonly #options: JudgeOptions;
  readonly #answers = new Map<string, Promise<unknown>>();
  #exam: Promise<void> | undefined;
  #name = "auto";
  #failures = 0;

  constructor(options: JudgeOptions) {
    this.#options = options;
    this.isAuto = options.isAuto;
  }

  get isReplaced(): boolean {
    return this.trouble?.replaced ?? false;
  }

  /** The judge's reading of a reply, or the rules' own once they have taken over. Throws `TrialUnscored`. */
  async read(context: ReplyInContext, byRules: Reading, ask: Ask): Promise<Reading> {
    const read = async () => {
      if (!this.trouble) return { ...byRules, ...(await this.#read(context, ask)) };
      // A named judge that failed its exam still gives the class, but cannot overrule a claim that the rules found.
      const question = classQuestion(this.#withoutSecrets(context));
      const { reply_1: replyClass } = await this.#once(question.data, question, ask);
      return reclassed(byRules, replyClass, { reader: "judge", reason: "gave only the class" });
    };
    return (await this.#afterExam(ask, read)) ?? byRules;
  }

  async gradeClaims(
    claims: readonly string[],
    steps: readonly Step[],
    ask: Ask,
  ): Promise<Judgement["claims"]> {
    const question = claimsQuestion(claims, steps, this.#options.secrets);
    const answer = await this.#afterExam(ask, () => this.#once(question.data, question, ask));
    if (answer) return claimsFrom(claims, answer);
    throw new TrialUnscored(
      "judge",
      `Only a judge can grade \`claims\`. Name one in the config. ${this.trouble?.detail}`,
    );
  }

  /** Resolves to `undefined` where the rules have taken over. */
  async #afterExam<T>(ask: Ask, work: () => Promise<T>): Promise<T | undefined> {
    let isQualified = false;
    try {
      this.#exam ??= this.#sitExam(ask);
      await this.#exam;
      isQualified = true;
      if (this.isReplaced) return undefined;
      const answer = await work();
      this.#failures = 0;
      return answer;
    } catch (error) {
      if (!this.isAuto || !(error instanceof TrialUnscored)) throw error;
      if (isQualified && !(error instanceof ModelGone) && ++this.#failures < MOST_FAILURES) throw error;
      this.trouble ??= { replaced: true, detail: `The judge is not available. ${error.message}` };
      return undefined;
    }
  }

  async #sitExam(ask: Ask): Promise<void> {
    const failure = await sitExam((item) => this.#read(item, ask), this.#options.concurrency);
    if (failure)
      this.trouble = {
        replaced: this.isAuto,
        detail: `The judge (${this.#name}) failed its exam. ${failure}`,
      };
  }

  async #read(context: ReplyInContext, ask: Ask): Promise<Reading> {
    const { request, reply, tools } = context;
    // The sides may differ in their other tools, and the same reply must still get the same reading.
    const data = judgeData(this.#withoutSecrets(context));
    const key = [
      request,
      reply,
      tools.flatMap(({ name, needed }) => (needed ? name : [])).sort(),
      data.lacks,
    ];
    const question = {
      name: "reading",
      instructions: judgeInstructions(tools),
      schema: judgeSchema(tools),
      data,
    };
    return readingFrom(await this.#once(key, question, ask), tools);
  }

  #withoutSecrets({ request, reply, tools }: ReplyInContext): ReplyInContext {
    const { hide } = standInsFor(this.#options.secrets);
    const described = tools.map((tool) => ({
      ...tool,
      description: tool.description && hide(tool.description),
    }));
    return { request: hide(request), reply: hide(reply), tools: described };
  }

  #once<T>(key: unknown, question: Omit<Question<T>, "who">, ask: Ask): Promise<T> {
    const hash = hashOf([question.name, key]);
    const known = this.#answers.get(hash) as Promise<T> | undefined;
    if (known) return known;
    const answer = this.#options.model((config) => {
      this.#name = config.model;
      return ask(config, { ...question, who: "The judge", optional: this.isAuto });
    });
    this.#answers.set(hash, answer);
    answer.catch(() => this.#answers.delete(hash));
    return answer;
  }
}
