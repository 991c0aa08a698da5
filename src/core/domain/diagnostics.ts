import * as z from "zod";
import { failureSchema, RECOVERY_OUTCOMES } from "./grade.ts";
import { replyClassSchema } from "./metric.ts";

const rate = z.number().nullable();
const decisions = z.object({ acted: z.int(), declined: z.int() });

/** One side's scored trials in whole rounds of the tasks that gate. */
export const diagnosticsSchema = z.object({
  trials: z.int(),
  /** Primary failures. */
  failures: z.array(
    failureSchema.pick({ level: true, source: true, category: true }).extend({ count: z.int() }),
  ),
  secondary: z.array(z.object({ category: z.string(), count: z.int() })),
  selection: z.object({ precision: rate, recall: rate }),
  /** Recall: the share of the expected calls that were made with the right arguments. */
  callAccuracy: rate,
  /** The share of all calls that were right: expected with those arguments, or permitted. */
  callPrecision: rate.optional(),
  /** The share of trials that made the expected calls in order, and no call that was not right. */
  rightSequence: rate.optional(),
  /** By tool: its calls, those that were not right, and the tools that were called in its place. */
  tools: z
    .array(
      z.object({
        tool: z.string(),
        calls: z.int(),
        wrong: z.int(),
        inItsPlace: z.array(z.object({ tool: z.string(), count: z.int() })),
      }),
    )
    .optional(),
  /** The share of trials that met the task's expected outcome, whichever calls they made. */
  taskSuccess: rate,
  schema: z.object({ firstTry: rate, selfCorrected: rate }),
  /** Mean model requests in a trial. */
  steps: rate,
  claimsMet: rate,
  calibration: z.object({ shouldAct: decisions, shouldDecline: decisions }),
  recovery: z.partialRecord(z.enum(RECOVERY_OUTCOMES), z.int()),
  violations: z.array(z.object({ policy: z.string(), count: z.int() })),
  /**
   * For each task with paraphrases: the pass rate of the prompt and of each paraphrase, and the best minus the
   * worst.
   */
  paraphrases: z.array(z.object({ task: z.string(), rates: z.array(rate), spread: z.number() })),
});
export type Diagnostics = z.infer<typeof diagnosticsSchema>;

/** The trial that best shows how a side did on a task. */
export const exampleSchema = z.object({
  trial: z.int(),
  passed: z.boolean().nullable(),
  reply: replyClassSchema.nullable(),
  excerpt: z.string(),
  called: z.array(z.string()),
  failure: failureSchema.nullable(),
  /** The first broken policy, in words. */
  violation: z.string().optional(),
});
export type Example = z.infer<typeof exampleSchema>;
