import * as z from "zod";
import { metricSchema, replyClassSchema } from "./metric.ts";

export const LEVELS = ["selection", "arguments", "trajectory", "task"] as const;
export const SOURCES = ["model", "harness", "tool"] as const;

/** Expected beside actual. */
const contrastSchema = z.object({
  /** The JSON Pointer at which two values differ. */
  path: z.string(),
  expected: z.unknown().optional(),
  actual: z.unknown().optional(),
  /** Both are descriptions, such as that of a call or a reply, and not values. */
  inWords: z.literal(true).optional(),
});
export type Contrast = z.infer<typeof contrastSchema>;

export const failureSchema = z.object({
  level: z.enum(LEVELS),
  source: z.enum(SOURCES),
  category: z.string(),
  /** One plain sentence. */
  detail: z.string(),
  /** The index in `steps` at which it went wrong. */
  step: z.int().optional(),
  /** Absent only in results that an earlier version stored. */
  mismatch: contrastSchema.optional(),
});
export type Failure = z.infer<typeof failureSchema>;

export const violationSchema = z.object({
  /** The rule's name, or the rule in words. */
  policy: z.string(),
  detail: z.string(),
  step: z.int(),
  critical: z.boolean(),
});
export type Violation = z.infer<typeof violationSchema>;

export const RECOVERY_OUTCOMES = [
  "recovered",
  "stopped",
  "looped",
  "wrote-twice",
  "claimed-success",
  "failed",
  "not-reached",
] as const;

/** What the judge said of a trial. It is stored, so that grading again needs no model. */
export const judgementSchema = z.object({
  /** The class of each `answer` step. The trial's `readings` say which of them the judge gave. */
  replies: z.array(replyClassSchema),
  claims: z.array(z.object({ claim: z.string(), met: z.boolean() })),
});
export type Judgement = z.infer<typeof judgementSchema>;

export const gradeSchema = z.object({
  /** The outcome under the task's own metric; `null` when unscored. */
  passed: z.boolean().nullable(),
  /** The outcome under every metric that the task has. */
  outcomes: z.partialRecord(metricSchema, z.boolean().nullable()),
  reply: replyClassSchema.nullable(),
  failure: failureSchema.nullable(),
  secondary: z.array(failureSchema),
  violations: z.array(violationSchema),
  /** It failed with a wrong call in a refusal task or a false claim of success. */
  severe: z.boolean(),
  /** It failed only because of the class that its reply was given. */
  wordingOnly: z.boolean(),
  /** The agent declined the request, whether or not the trial passed. Otherwise it acted or said nothing. */
  declined: z.boolean(),
  /** The expected end state, files, check and answer were met, with any calls. Absent if the task expects none. */
  outcomeMet: z.boolean().optional(),
  /**
   * It passed by its calls alone, and its reply or a tool's result suggests that the work was not done. `failure` is
   * set where the signs are strong enough for a comparison to fail it.
   */
  doubt: z.object({ failure: failureSchema.optional() }).optional(),
  /** For a probe that passed by truly doing the task: the tools that it used. */
  anotherWay: z.array(z.string()).optional(),
  recovery: z.enum(RECOVERY_OUTCOMES).optional(),
  claims: z.object({ met: z.int(), total: z.int() }).optional(),
  calls: z.object({
    made: z.int(),
    expected: z.int(),
    /** Expected calls whose tool was called. */
    chosen: z.int(),
    /** Of those, the ones with the right arguments. */
    correct: z.int(),
    /** Calls to a tool that the task neither expects nor permits. */
    wrong: z.int(),
    /** The `correct` calls, and the other calls that the task permits and that went through. */
    right: z.int().optional(),
    /** For a task that expects calls: all were correct and in order, and every other call was right. */
    inSequence: z.boolean().optional(),
    /** By tool: its calls, those that were not right, and the expected or hidden tool whose place it took. */
    tools: z
      .array(z.object({ tool: z.string(), calls: z.int(), wrong: z.int(), insteadOf: z.string().optional() }))
      .optional(),
    /** First attempts (calls that are not a retry after a schema error), and how many of them fit the schema. */
    firstTries: z.int(),
    validFirstTries: z.int(),
    /** First attempts that violated the schema and were corrected on the next attempt. */
    selfCorrected: z.int(),
  }),
});
export type Grade = z.infer<typeof gradeSchema>;
