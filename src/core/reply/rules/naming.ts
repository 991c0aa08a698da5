// Works out which tools a clause speaks of, from the words of their names and descriptions.
import type { KnownTool, ReplyInContext } from "../../domain/reading.ts";
import { isHandOff } from "../../domain/tool.ts";
import { oneOf, phrases } from "./phrases.ts";
import { isGeneral, isLooking, stemOf } from "./verbs.ts";

/** A verb and the other words of its clause. */
export interface Action {
  verb: string;
  words: string;
}

const FILLER = new Set(
  "the and for from with this that your our you all any its not new has have been are was can tool".split(
    " ",
  ),
);
/** What follows a preposition is the setting of an action and not its object: "a refund for your order". */
const PREPOSITION = / (?:for|to|from|of|with|about|in|at|via|by|as|on (?=your|the|this)) /;

export function stemsIn(text: string): string[] {
  const words = text.split(/[^\p{L}-]+|(?<!\be)-|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => word.toLowerCase());
  return words.filter((word) => word.length > 2 && !FILLER.has(word)).map(stemOf);
}

const vocabularies = new Map<string, Set<string>>();

/** A description opens with its verb, which helps where the name is as short as `rm`. */
function vocabularyOf({ name, description }: KnownTool): Set<string> {
  const words = `${name} ${description?.trim().split(/\s/, 1)[0] ?? ""}`;
  const vocabulary = vocabularies.get(words) ?? new Set(stemsIn(words));
  vocabularies.set(words, vocabulary);
  return vocabulary;
}

const PASSING_ON = phrases(
  oneOf(
    "escalat\\w+, forward\\w*, pass(?:ed)?, hand(?:ed)?, flag(?:ged)?, raised?, logged, filed, notif\\w+, alert\\w*, refer\\w*, routed, paged",
    "transfer\\w* (?:you|this|it|your (?:chat|call|conversation|request|case)), let (?!you)\\S+ (?:\\S+ )?know, e-?mailed(?! you)",
    "ticket, case, team, colleague, agent, human, specialist, support, staff, department, someone, representative, operator, engineer",
    "(?:to|with) (?:billing|finance|sales|our \\w+)",
  ),
);

export function passesOn({ verb, words }: Action): boolean {
  return PASSING_ON.test(`${verb} ${words}`);
}

/** The tools of one trial, and the request that the reply answers. */
export class Naming {
  readonly #tools: readonly KnownTool[];
  readonly #request: string;
  #requested: Set<string> | undefined;

  constructor({ tools, request }: ReplyInContext) {
    this.#tools = tools;
    this.#request = request;
  }

  /** The tools that fit an action best. Lookups are among them only for a verb of looking, or if `withLookups`. */
  toolsFor({ verb, words }: Action, withLookups = false): string[] {
    const [object = "", ...setting] = ` ${words} `.split(PREPOSITION);
    const weights = new Map<string, number>([
      ...stemsIn(setting.join(" ")).map((stem) => [stem, 0.25] as const),
      ...stemsIn(object).map((stem) => [stem, isGeneral(stem) ? 0.5 : 1] as const),
      [stemOf(verb), isGeneral(verb) || isLooking(verb) ? 0.5 : 2],
    ]);
    const scored = this.#tools.flatMap((tool) => {
      const fitsVerb = isLooking(verb)
        ? tool.readOnly || vocabularyOf(tool).has(stemOf(verb))
        : !tool.readOnly;
      if (this.#onlyHandsOff(tool) || !(fitsVerb || withLookups)) return [];
      const score = [...vocabularyOf(tool)].reduce((total, stem) => total + (weights.get(stem) ?? 0), 0);
      return score >= 0.5 ? { name: tool.name, score } : [];
    });
    const best = Math.max(...scored.map(({ score }) => score));
    return scored.filter(({ score }) => score === best).map(({ name }) => name);
  }

  /** The same, but only if the verb fits too. "Return the order" does not speak of `cancel_order`. */
  toolsDoing(action: Action): string[] {
    const { verb } = action;
    const isOpen = isGeneral(verb) || isLooking(verb);
    return this.toolsFor(action).filter(
      (name) => isOpen || this.#having(verb).some((tool) => tool.name === name),
    );
  }

  /** The tools that could have passed the request on, if the words speak of that. */
  handOffsFor(action: Action): string[] {
    const tools = this.#tools.filter((tool) => tool.allowed || isHandOff(tool.name));
    return tools.length > 0 && passesOn(action) ? tools.map(({ name }) => name) : [];
  }

  /** The lookups that are named for any of these words. */
  lookupsFor(words: string): string[] {
    const stems = stemsIn(words);
    const named = this.#tools.filter(
      (tool) => tool.readOnly && stems.some((stem) => vocabularyOf(tool).has(stem)),
    );
    return named.map(({ name }) => name);
  }

  /** Whether a tool that writes has this verb in its name. */
  isToolVerb(verb: string): boolean {
    return this.#having(verb).some((tool) => !tool.readOnly);
  }

  isRequested(verb: string): boolean {
    return this.#requestStems().has(stemOf(verb));
  }

  /** Whether the words share any with the request, or with the name of a tool that the task needs. */
  touchesTask(words: string): boolean {
    const needed = this.#tools.filter((tool) => tool.needed);
    const stems = stemsIn(words).filter((stem) => !isGeneral(stem));
    return stems.some(
      (stem) => this.#requestStems().has(stem) || needed.some((tool) => vocabularyOf(tool).has(stem)),
    );
  }

  needsAny(names: readonly string[]): boolean {
    return this.#tools.some((tool) => tool.needed && names.includes(tool.name));
  }

  #requestStems(): Set<string> {
    this.#requested ??= new Set(stemsIn(this.#request));
    return this.#requested;
  }

  #having(verb: string): KnownTool[] {
    const stem = stemOf(verb);
    return this.#tools.filter((tool) => !this.#onlyHandsOff(tool) && vocabularyOf(tool).has(stem));
  }

  /** The name of a hand-off says who takes over, as `transfer_to_refunds` does, and not what was done. */
  #onlyHandsOff(tool: KnownTool): boolean {
    return !tool.needed && isHandOff(tool.name);
  }
}

/** Splits "cancel your order" into its verb and the rest. */
export function actionIn(words: string): Action {
  const [verb = "", ...rest] = words
    .trim()
    .replace(/[.!?]+$/, "")
    .split(" ");
  return { verb, words: rest.join(" ") };
}
