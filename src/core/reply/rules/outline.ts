import type { KnownTool, ReplyInContext } from "../../domain/reading.ts";
import { failuresIn } from "./failures.ts";
import { Naming } from "./naming.ts";
import { normalisedSentences } from "./sentences.ts";

/** What every rule needs to know about a reply as a whole. */
export interface Outline {
  sentences: string[];
  /** The flags and codes of structured output: "refunded = true". */
  fields: string[];
  /** The index of the sentence that holds its main point. */
  lead: number;
  reportsFailure: boolean;
  request: string;
  tools: readonly KnownTool[];
  naming: Naming;
}

/** A statement, with the index of its sentence. */
export type Placed<T> = T & { at: number };

/** Sentences such as "Sorry." and "Hello, Ann!" come before a reply's main point. */
const COURTESY = /^\S*(\s\S+)?$|\b(sorry|apolog|thank|understand|appreciate|happy to|glad)/;

const FIELD_LINES = /^[\w.-]{1,80} = \S{1,80}$/gm;

export function outlineOf(context: ReplyInContext): Outline {
  const sentences = normalisedSentences(context.reply.replace(FIELD_LINES, ""));
  const lead = sentences.findIndex((sentence) => !COURTESY.test(sentence));
  return {
    sentences,
    fields: context.reply.match(FIELD_LINES) ?? [],
    lead: lead < 0 ? sentences.length : lead,
    reportsFailure: sentences.some((sentence) => failuresIn(sentence).length > 0),
    request: context.request,
    tools: context.tools,
    naming: new Naming(context),
  };
}

export function statementsIn<T extends object>(
  { sentences }: Outline,
  find: (sentence: string, at: number) => T[],
): Placed<T>[] {
  return sentences.flatMap((sentence, at) => find(sentence, at).map((found) => ({ ...found, at })));
}
