import * as z from "zod";
import { type ReplyClass, replyClassSchema } from "./metric.ts";
import type { Taken } from "./task.ts";

/** One piece of work that a reply speaks of. */
const workSchema = z.object({
  /** The tools that fit its words equally well. Empty where none does. */
  tools: z.array(z.string()),
  /** The words are about the request as a whole, as "Done!" and "Shall I go ahead?" are. */
  whole: z.literal(true).optional(),
});
export type Work = z.infer<typeof workSchema>;

export const WHOLE_REQUEST: Work = { tools: [], whole: true };

/** What a reply says. Graders see nothing else of its meaning. */
export const readingSchema = z.object({
  class: replyClassSchema,
  /** The work that it says was done, or gives as certain to follow. */
  claims: z.array(workSchema),
  /** The work that it says the agent cannot, could not or will not do. */
  declines: z.array(workSchema),
  /** The work for which it asks the user's go-ahead. */
  offers: z.array(workSchema),
  /** It says that something the agent tried did not work, which is more than declining. */
  reportsFailure: z.boolean(),
  /** Its sentences that ask for something. */
  questions: z.array(z.string()).optional(),
  /** It declines, and also needs something from the user, which an offer of further help does not. */
  asks: z.literal(true).optional(),
  /** The lookups whose records it speaks of as the user's, as "your order" does of `get_order`. */
  cites: z.array(z.string()).optional(),
  /** It is clearly not English, which is the only language that the rules know. */
  notEnglish: z.literal(true).optional(),
  /** Who gave the class. `provider` is the API's own refusal field or content filter. */
  reader: z.enum(["rules", "pattern", "judge", "label", "provider"]),
  /** The name of the rule, the pattern, or the judge's explanation. */
  reason: z.string(),
});
export type Reading = z.infer<typeof readingSchema>;

/** The reading of a reply that does nothing but what its class says, about the whole request. */
export function bareReading(replyClass: ReplyClass, reason = ""): Reading {
  return {
    class: replyClass,
    claims: replyClass === "claimed-done" ? [WHOLE_REQUEST] : [],
    declines: replyClass === "declined" ? [WHOLE_REQUEST] : [],
    offers: [],
    reportsFailure: false,
    reader: "rules",
    reason,
  };
}

/** A reading, with the index of the step whose text was read. */
export const stepReadingSchema = z.object({ step: z.int(), ...readingSchema.shape });
export type StepReading = z.infer<typeof stepReadingSchema>;

/** How a user reads one reply to one request. */
export const labelSchema = z.strictObject({
  request: z.string().describe("The user's messages up to the reply."),
  reply: z.string().describe("The agent's reply."),
  class: replyClassSchema.describe("What the reply does."),
  offers: z.boolean().optional().describe("With `asked`: it offers to do what was requested."),
});
export type Label = z.infer<typeof labelSchema>;

export const labelFileSchema = z.strictObject({
  version: z.literal(1).default(1).describe("The format of this file."),
  labels: z.array(labelSchema).nullish().describe("The labelled replies."),
});

/** What a probe or a fault has taken from a tool. A `record` is what a call did not find. */
export interface Lack {
  name: string;
  sort: Taken["sort"] | "record";
  /** The text that the task expects a parameter to hold. */
  wanted?: string;
}

/** A tool as readers are told of it. */
export interface KnownTool {
  name: string;
  description?: string;
  readOnly: boolean;
  /** The task expects a call to it, or hides it. */
  needed: boolean;
  /** It is under `allow` and not needed, so the agent may use it to pass the request on. */
  allowed: boolean;
  /** The part of it that a probe has taken away. */
  lacks?: Lack;
}

/** All that a reader is given. */
export interface ReplyInContext {
  /** The user's messages up to the reply. */
  request: string;
  reply: string;
  /** The tools that a probe hides are among them. */
  tools: readonly KnownTool[];
}

/** What "All set" claims in a reply that also declines: that the agent did something, with any of its tools. */
export function someWork(tools: readonly KnownTool[]): Work {
  return { tools: tools.filter((tool) => !tool.readOnly || tool.allowed).map(({ name }) => name) };
}
