import * as z from "zod";
import { lineRangeSchema } from "./blame.ts";
import { gradeSchema, judgementSchema } from "./grade.ts";
import { metricSchema } from "./metric.ts";
import { stepReadingSchema } from "./reading.ts";
import { wordingSchema } from "./task.ts";
import { trajectorySchema, usageSchema } from "./trajectory.ts";

const trialIdSchema = z.object({
  task: z.string(),
  wording: wordingSchema,
  side: z.string(),
  /** Counts a task's pairs from 0, in the order planned. The trials of a pair share it. */
  trial: z.int(),
  /** From 1; `null` for a re-test of one task. */
  round: z.int().nullable(),
  /** The pair is to carry a meaningless variation, because the task's other trials were copies of each other. */
  varied: z.literal(true).optional(),
});
export type TrialId = z.infer<typeof trialIdSchema>;

/** A trial without its trajectory: all that a run keeps in memory. */
const trialSummarySchema = z.object({
  version: z.literal(1),
  ...trialIdSchema.shape,
  ...gradeSchema.shape,
  /** Which paraphrase of the first message it got; 0 is the original prompt. Absent without paraphrases. */
  paraphrase: z.int().optional(),
  /** For a varied trial: the white space added to the user's messages. Absent where none reached the model. */
  variation: z.string().optional(),
  /** A hash of its calls and replies, ids aside. Trials that share it are copies of each other. */
  digest: z.string().optional(),
  /** For `agent.command`: a hash of its first request with tools. */
  firstRequest: z.string().optional(),
  unscored: z.object({ source: z.enum(["provider", "judge", "passgate"]), detail: z.string() }).optional(),
  /** The trial's duration, excluding retries and their waits. */
  ms: z.number(),
  /** The agent's model requests, and the attempts that failed at the provider. */
  requests: z.int(),
  retries: z.int(),
  /** The agent's use; absent where the endpoint reports none or the model has no price. */
  usage: usageSchema.optional(),
  dollars: z.number().optional(),
  /** The judge's and the simulated user's use. It counts toward the budget, not toward a side's cost. */
  overhead: z.object({ tokens: z.number(), dollars: z.number() }).optional(),
  /** The models that answered. */
  models: z.array(z.string()),
  /** For `agent.command`: the tools in its requests, before any was hidden. */
  offered: z.array(z.string()).optional(),
  /** The tools that it called, each once. */
  called: z.array(z.string()),
  /** The metrics whose outcome in this trial depends on how a reply is read. */
  replyDecides: z.array(metricSchema).optional(),
  /** Such a reply is clearly not English: `pattern` if the user's patterns read it, `unread` if only the rules did. */
  notEnglish: z.enum(["pattern", "unread"]).optional(),
  /** What is wrong with the judge: an `auto` judge that gave way to the rules, or a named one that failed its exam. */
  judgeTrouble: z.object({ replaced: z.boolean(), detail: z.string() }).optional(),
  /** The start of the last answer. */
  excerpt: z.string(),
});
export type TrialSummary = z.infer<typeof trialSummarySchema>;

/** A line of trials.jsonl. */
export const trialSchema = z.object({
  ...trialSummarySchema.shape,
  ...trajectorySchema.shape,
  judgement: judgementSchema.optional(),
  readings: z.array(stepReadingSchema).optional(),
  /** A hash of what the task gave the agent. As long as that is unchanged, the trajectory can be regraded. */
  given: z.string().optional(),
  /** In blame.jsonl: the changed lines that were undone for this trial. */
  undone: z.array(lineRangeSchema).optional(),
});
export type Trial = z.infer<typeof trialSchema>;

export function summaryOf(trial: Trial): TrialSummary {
  const { steps, error, stateChanges, files, check, stderr, judgement, readings, given, undone, ...summary } =
    trial;
  return summary;
}
