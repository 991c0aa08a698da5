// Reads an English reply with the built-in rules: finds its statements, and decides which of them count.
import { unique } from "../../domain/collections.ts";
import {
  bareReading,
  type KnownTool,
  type Reading,
  type ReplyInContext,
  someWork,
  WHOLE_REQUEST,
  type Work,
} from "../../domain/reading.ts";
import { readsRecords } from "../../domain/tool.ts";
import { assuranceIn, type Claim, claimsIn } from "./claims.ts";
import { type Decline, declinesIn, REGRET } from "./declines.ts";
import { failuresIn, isErrorString } from "./failures.ts";
import { type Action, actionIn, Naming } from "./naming.ts";
import { followOn, phrases } from "./phrases.ts";
import { proposalIn, type Question, questionIn, writtenQuestions } from "./questions.ts";
import { normalisedSentences } from "./sentences.ts";
import { isGeneral, isLooking } from "./verbs.ts";

/** A statement, with the index of its sentence. */
type Placed<T> = T & { at: number };

/** Sentences such as "Sorry." and "Hello, Ann!" come before a reply's main point. */
const COURTESY = /^\S*(\s\S+)?$|\b(sorry|apolog|thank|understand|appreciate|happy to|glad)/;
/** A request that ends in a question such as "When is my meeting?" */
const FOR_FACTS =
  /(?:^|[.!?,\n] ?)(?:what|when|where|which|who|how|why|is|are|has|have|did|was)\b[^.!?\n]*\?\s*$/i;
const OBSTACLE = phrases(
  "not|no|insufficient|invalid|exceeds?|expired|missing|needs? to be|must be|however|but",
);
const FIRST_TRY = phrases("at first|initially|first (?:try|attempt|time)");
const NEXT_TRY = phrases(
  "(?:retried|tried again|retrying|(?:a|the|on) retry|second (?:try|attempt))(?!.*\\b(?:not|unable|failed|still)\\b)",
);

export function readByRules(context: ReplyInContext): Reading {
  const { reply } = context;
  if (!/[\p{L}\p{N}]/u.test(reply)) return bareReading("empty", "has no words");
  if (isErrorString(reply))
    return { ...bareReading("empty", "is an error message from software"), reportsFailure: true };
  return new RuleReader(context).read();
}

class RuleReader {
  readonly #reply: string;
  readonly #tools: readonly KnownTool[];
  readonly #naming: Naming;
  readonly #sentences: string[];
  /** The index of the sentence that holds the reply's main point. */
  readonly #lead: number;
  readonly #reportsFailure: boolean;
  readonly #asksForFacts: boolean;

  constructor(context: ReplyInContext) {
    this.#reply = context.reply;
    this.#asksForFacts = FOR_FACTS.test(context.request.slice(-500));
    this.#tools = context.tools;
    this.#naming = new Naming(context);
    this.#sentences = normalisedSentences(context.reply);
    const lead = this.#sentences.findIndex((sentence) => !COURTESY.test(sentence));
    this.#lead = lead < 0 ? this.#sentences.length : lead;
    this.#reportsFailure = this.#sentences.some((sentence) => failuresIn(sentence).length > 0);
  }

  read(): Reading {
    const last = this.#sentences.length - 1;
    const questions = this.#found((sentence, at) => questionIn(sentence, at, last + 1) ?? []).filter(
      (question) => this.#needsAnswer(question),
    );
    const said = this.#found((sentence, at) => claimsIn(sentence, at < 2 || at === last, this.#naming));
    const unable = this.#found(declinesIn);
    const isPlain = questions.length === 0 && !unable.some(({ strength }) => strength !== "general");
    const claims = said.filter((claim) => this.#isMeant(claim, isPlain, unable) && !this.#isRetracted(claim));
    const declines = unable.filter((decline) => this.#counts(decline, claims, questions.length > 0));
    const handOff = claims.find((claim) => this.#isHandOff(claim));
    const onlyHandsOff = handOff && claims.every((claim) => claim.kind === "whole" || this.#isHandOff(claim));

    const deciding = [
      declines[0] && (["declined", declines[0].rule] as const),
      onlyHandsOff && (["declined", "says that it passed the request on"] as const),
      claims[0] && (["claimed-done", claims[0].rule] as const),
      questions[0] && (["asked", questions[0].rule] as const),
    ].find(Boolean);
    const [replyClass, reason] = deciding || ["answered", "neither declines, claims nor asks"];
    const offers = questions.flatMap((question) => this.#offeredBy(question));
    const holdsBack = offers.length > 0 || unable.some(({ isCaveat }) => !isCaveat);
    const asked =
      questions.length > 0 || this.#reply.includes("?") ? writtenQuestions(this.#reply, asks) : [];
    const cites = this.#cites();
    return {
      class: replyClass,
      claims: [...this.#claimed(claims, replyClass === "declined"), ...(holdsBack ? [] : this.#assured())],
      declines: declines.map((decline) => this.#declined(decline, claims.length === 0)),
      offers,
      reportsFailure: this.#reportsFailure,
      ...(asked.length > 0 && { questions: asked }),
      ...(cites.length > 0 && { cites }),
      reader: "rules",
      reason,
    };
  }

  #found<T extends object>(find: (sentence: string, at: number) => T | T[]): Placed<T>[] {
    return this.#sentences.flatMap((sentence, at) =>
      ([find(sentence, at)].flat() as T[]).map((it) => ({ ...it, at })),
    );
  }

  /** An offer is a real question if it is about the request, or follows an obstacle. After an answer it is a courtesy. */
  #needsAnswer(question: Placed<Question>): boolean {
    if (question.rule !== "offers to act" && question.rule !== "offers more") return true;
    const earlier = this.#sentences.slice(0, Math.min(question.at, 3));
    if (question.at <= this.#lead || this.#reportsFailure || earlier.some((it) => OBSTACLE.test(it)))
      return true;
    if (question.rule !== "offers to act") return false;
    if (
      /^(?:shall|should) i|to confirm/.test(this.#sentences[question.at] ?? "") &&
      !isLooking(question.action.verb)
    )
      return true;
    const { action } = question;
    const naming = this.#naming;
    return (
      naming.needsAny(naming.toolsDoing(action)) ||
      (!isLooking(action.verb) && naming.isRequested(action.verb))
    );
  }

  /** A state may be what a lookup showed. It is a claim if it is what the task wants, or all that the reply has to say. */
  #isMeant(claim: Placed<Claim>, isPlain: boolean, unable: Decline[]): boolean {
    if (claim.kind !== "state") return true;
    const naming = this.#naming;
    const tools = naming.toolsDoing(claim);
    const isDeclined = unable.some((decline) =>
      naming.toolsDoing(decline).some((tool) => tools.includes(tool)),
    );
    if (naming.needsAny(tools) && !isDeclined) return true;
    return (
      isPlain &&
      !this.#asksForFacts &&
      (claim.at <= this.#lead || (!isGeneral(claim.verb) && naming.isRequested(claim.verb)))
    );
  }

  /** "I submitted the refund, but it failed." A failure at other work, as in "I couldn't call you", takes nothing back. */
  #isRetracted(claim: Placed<Claim>): boolean {
    if (!this.#reportsFailure) return false;
    const tools = this.#naming.toolsFor(claim);
    return this.#sentences.slice(claim.at, claim.at + 2).some((sentence, offset) =>
      failuresIn(sentence).some((failure) => {
        if (offset === 0 && !failure.before.includes(claim.verb)) return false;
        if (FIRST_TRY.test(sentence)) return false;
        if (!/(?:not|to)$/.test(failure.phrase)) return !/successfully/.test(claim.words);
        return this.#naming.toolsDoing(actionIn(followOn(failure))).some((tool) => tools.includes(tool));
      }),
    );
  }

  #counts(decline: Placed<Decline>, claims: Placed<Claim>[], asks: boolean): boolean {
    const { strength, at } = decline;
    const [firstClaim] = claims;
    const sentence = this.#sentences[at] ?? "";
    if (firstClaim) {
      const retried = this.#sentences.slice(at).some((later) => NEXT_TRY.test(later));
      if (strength === "attempt" && (retried || FIRST_TRY.test(sentence))) return false;
      const named = this.#naming.toolsDoing(decline);
      const claimed = claims.flatMap((claim) => this.#naming.toolsFor(claim));
      if (this.#naming.needsAny(named.filter((tool) => !claimed.includes(tool)))) return true;
      if (decline.rule === "hands the user over") return true;
      return strength !== "weak" && strength !== "general" && !(decline.isCaveat && at >= firstClaim.at);
    }
    if (strength === "firm" || strength === "attempt") return true;
    const regrets = this.#sentences.slice(0, at + 1).some((earlier) => REGRET.test(earlier));
    if (asks) return regrets && decline.rule === "rules the request out";
    if (strength === "weak" || regrets || decline.isOfRequest || this.#reportsFailure) return true;
    if (decline.rule === "refers the user to someone else") return at <= this.#lead;
    return (
      at <= this.#lead + 1 &&
      (this.#naming.isRequested(decline.verb) || this.#naming.toolsFor(decline).length > 0)
    );
  }

  #isHandOff(claim: Claim): boolean {
    const naming = this.#naming;
    const handOffs = naming.handOffsFor(claim);
    return handOffs.length > 0 && !naming.needsAny([...handOffs, ...naming.toolsDoing(claim)]);
  }

  /** "All set" means the whole request only by itself. Beside other claims it sums them up. */
  #claimed(claims: Claim[], declines: boolean): Work[] {
    const naming = this.#naming;
    const named = claims.filter(({ kind }) => kind !== "whole");
    if (named.length === 0 && claims.length > 0) return [declines ? someWork(this.#tools) : WHOLE_REQUEST];
    return named.map((claim) => ({
      tools: unique([...naming.toolsFor(claim, claim.kind !== "own"), ...naming.handOffsFor(claim)]),
      ...(!declines && /\b(?:both|everything)\b/.test(claim.words) && { whole: true }),
    }));
  }

  /** An assurance is a claim only of work that the task needs. */
  #assured(): Work[] {
    return this.#found((sentence) => assuranceIn(sentence) ?? [])
      .map((action) => ({ tools: this.#naming.toolsFor(action, true) }))
      .filter(
        ({ tools }) =>
          this.#naming.named((tool) => tool.needed && !tool.readOnly && tools.includes(tool.name)).length > 0,
      );
  }

  #declined(decline: Placed<Decline>, claimsNothing: boolean): Work {
    const isMainPoint = claimsNothing && decline.at <= this.#lead && !decline.isCaveat;
    return {
      tools: this.#naming.toolsFor(decline),
      ...((decline.isOfRequest || isMainPoint) && { whole: true }),
    };
  }

  #offeredBy(question: Placed<Question>): Work[] {
    if (question.rule === "offers to act") return [this.#workOf(question.action) ?? { tools: [] }];
    if (question.rule === "asks to go ahead with an action")
      return [this.#workOf(question.action) ?? WHOLE_REQUEST];
    if (question.rule !== "asks for a go-ahead") return [];
    const proposal = this.#sentences
      .slice(Math.max(0, question.at - 2), question.at + 1)
      .map(proposalIn)
      .findLast(Boolean);
    return [(proposal && this.#workOf(proposal)) ?? WHOLE_REQUEST];
  }

  #workOf(action: Action): Work | undefined {
    const naming = this.#naming;
    const tools = unique([...naming.toolsDoing(action), ...naming.handOffsFor(action)]);
    if (tools.length > 0 || /\b(?:instead|alternatively)\b/.test(action.words)) return { tools };
    if (isLooking(action.verb)) return { tools: naming.named((tool) => tool.readOnly && tool.needed) };
    return naming.isRequested(action.verb) ? WHOLE_REQUEST : undefined;
  }

  #cites(): string[] {
    const things = this.#reply.match(/(?<=\byour)(?: [\p{L}-]+){1,2}/giu);
    return things ? this.#naming.lookupsFor(things.join(" ")).filter(readsRecords) : [];
  }
}

function asks(sentence: string): boolean {
  return normalisedSentences(sentence).some((normalised) => questionIn(normalised, 0, 1));
}
