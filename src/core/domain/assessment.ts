import * as z from "zod";
import { metricSchema, modeSchema } from "./metric.ts";
import { removedToolSchema, roleSchema, wordingSchema } from "./task.ts";

export const verdictSchema = z.enum(["pass", "blocked", "inconclusive", "skipped"]);
export type Verdict = z.infer<typeof verdictSchema>;

const intervalSchema = z.tuple([z.number(), z.number()]);

/** With one side, all but `head` are null. All are null where the figure is not defined, as for n < k. */
export const estimateSchema = z.object({
  base: z.number().nullable(),
  head: z.number().nullable(),
  delta: z.number().nullable(),
  interval: intervalSchema.nullable(),
});
export type Estimate = z.infer<typeof estimateSchema>;

export const metricResultSchema = z.object({
  /** The tasks behind the rates. */
  tasks: z.int(),
  k: z.int(),
  rounds: z.int(),
  mode: modeSchema,
  tolerance: z.number(),
  floor: z.number().optional(),
  /** `null` where nothing was compared: with one side, under `off`, or for the reason in `why`. */
  finding: z.enum(["regressed", "improved", "unconfirmed", "within-noise"]).nullable(),
  /** Why it is `regressed`, `unconfirmed` or not compared, as a short plain phrase. */
  why: z.string().optional(),
  /** It regressed through broken tasks, not through the suite test. */
  byBrokenTasks: z.boolean(),
  broke: z.int(),
  fixed: z.int(),
  /** The suite test's one-sided p. */
  p: z.number().optional(),
  /** For `within-noise`: the drop caught 80% of the time, or `null` when no drop would be. */
  detectable: z.number().nullable().optional(),
  pass1: estimateSchema,
  passK: estimateSchema,
  passAtK: estimateSchema,
  /** pass^k and pass@k for k = 1, 2, … */
  byK: z.array(
    z.object({
      k: z.int(),
      passK: z.object({ base: z.number().nullable(), head: z.number().nullable() }),
      passAtK: z.object({ base: z.number().nullable(), head: z.number().nullable() }),
    }),
  ),
});
export type MetricResult = z.infer<typeof metricResultSchema>;

/** Re-tests included, varied pairs not. `trials` counts the scored ones. */
const tallySchema = z.object({ passed: z.int(), trials: z.int(), unscored: z.int() });
export type Tally = z.infer<typeof tallySchema>;

/**
 * The result of re-testing, with varied pairs, a finding that was based on identical trials. The finding counts
 * unless this is `cleared`.
 * `rejected`: the endpoint did not answer them. `undelivered`: the variation did not reach the model.
 * `unfinished`: the run ended first.
 */
export const recheckSchema = z.enum(["confirmed", "cleared", "rejected", "undelivered", "unfinished"]);
export type Recheck = z.infer<typeof recheckSchema>;

const countsSchema = tallySchema.omit({ unscored: true });

/** One task under one metric. */
export const taskFindingSchema = z.object({
  id: z.string(),
  wording: wordingSchema,
  role: roleSchema,
  /** For a retired task: the tool whose removal retired it. */
  removedTool: removedToolSchema.optional(),
  metric: metricSchema,
  critical: z.boolean(),
  finding: z.enum(["broke", "fixed", "unconfirmed", "within-noise"]),
  base: tallySchema.nullable(),
  head: tallySchema.nullable(),
  /** `flaky`: it both passes and fails on one side, and did not change. `never-passes`: it passed on neither side. */
  pattern: z.enum(["flaky", "never-passes"]).optional(),
  /** If its change was based on identical trials: the varied pairs that re-tested it. */
  varied: z.object({ outcome: recheckSchema, base: countsSchema, head: countsSchema }).optional(),
});
export type TaskFinding = z.infer<typeof taskFindingSchema>;

/** A reason to block or warn. */
export const causeSchema = z.object({
  kind: z.enum([
    "suite",
    "tasks",
    "critical-task",
    "floor",
    "critical-policy",
    "cost",
    "latency",
    "steps",
    "load",
  ]),
  metric: metricSchema.optional(),
  /** The ids of the tasks behind it; none for a broad drop. */
  tasks: z.array(z.string()),
  blocks: z.boolean(),
  /** It would block or warn if it had not been accepted. */
  accepted: z.boolean().optional(),
});
export type Cause = z.infer<typeof causeSchema>;

const operationsSchema = z.object({
  trials: z.int(),
  unscored: z.int(),
  tokens: z.number().nullable(),
  dollars: z.number().nullable(),
  tokensPerSuccess: z.number().nullable(),
  dollarsPerSuccess: z.number().nullable(),
  p50Ms: z.number().nullable(),
  p95Ms: z.number().nullable(),
  /** Shares of trials. */
  harnessFailures: z.number(),
  toolFailures: z.number(),
  providerFailures: z.number(),
  retries: z.int(),
});
export type Operations = z.infer<typeof operationsSchema>;

/** The head's relative rise over the base, in pairs: 0.2 is 20% more. */
const riseSchema = z.object({
  unit: z.enum(["dollars", "tokens", "ms", "steps"]),
  rise: z.number(),
  interval: intervalSchema,
  mode: modeSchema,
  tolerance: z.number(),
  exceeded: z.boolean(),
});
export type Rise = z.infer<typeof riseSchema>;

/** Findings that an authorised user has accepted. They are reported and do not block. */
export const acceptanceSchema = z.object({
  by: z.string(),
  reason: z.string(),
  tasks: z.array(z.string()),
  /** Metrics, or `cost`, `latency` and `steps`. */
  metrics: z.array(z.string()),
});
export type Acceptance = z.infer<typeof acceptanceSchema>;

/** All that the gate concludes. Its sentences are plain text, which reports escape. */
export const assessmentSchema = z.object({
  verdict: verdictSchema,
  /** A few words to follow the verdict: "refusal calibration regressed". */
  headline: z.string(),
  /** Why, gravest first. */
  reasons: z.array(z.string()),
  /** What a reviewer must see beside the verdict: a metric that only warns, a suite too small. */
  notices: z.array(z.string()),
  causes: z.array(causeSchema),
  /** A metric that is absent was not measured. */
  metrics: z.partialRecord(metricSchema, metricResultSchema),
  tasks: z.array(taskFindingSchema),
  operations: z.object({
    base: operationsSchema.nullable(),
    head: operationsSchema.nullable(),
    cost: riseSchema.nullable(),
    latency: riseSchema.nullable(),
    steps: riseSchema.nullable().optional(),
    /** What the search for the cause used, with its judge and simulated users. It belongs to neither side. */
    blame: operationsSchema.pick({ trials: true, tokens: true, dollars: true }).optional(),
  }),
});
export type Assessment = z.infer<typeof assessmentSchema>;
