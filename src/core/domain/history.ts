import * as z from "zod";
import { acceptanceSchema, verdictSchema } from "./assessment.ts";
import { metricSchema } from "./metric.ts";

const dateSchema = z.iso.datetime();

/** Passes, then scored trials. */
const countsSchema = z
  .tuple([z.int().min(0), z.int().min(0)])
  .refine(([passed, trials]) => passed <= trials, "has more passes than trials");

const recordedTaskSchema = z.object({
  id: z.string(),
  /** The task's version. */
  hash: z.string(),
  /** Of the first round, with the task's own metric first. */
  counts: z.partialRecord(metricSchema, countsSchema),
  /** The metrics in which it fell or seemed to. These counts never join a reference. */
  fell: z.array(metricSchema).optional(),
  /** It was in quarantine or retired, so it counts toward no test and no rate. */
  exempt: z.literal(true).optional(),
});
export type RecordedTask = z.infer<typeof recordedTaskSchema>;

/** When a fall began, and what changed then. */
const originSchema = z.object({
  /** `erosion` if the repository changed the setup, and otherwise `drift`. */
  kind: z.enum(["drift", "erosion"]),
  /** The date of the run with which it most likely began. */
  since: dateSchema,
  /** The parts of the setup that changed: in the commits for erosion, and outside the repository for drift. */
  changed: z.array(z.string()),
  /** Set if the model that answered changed. */
  answeredBy: z.object({ before: z.array(z.string()), after: z.array(z.string()) }).optional(),
  /** The commits that may hold the cause. For drift, set only if they cannot be ruled out. */
  commits: z.object({ from: z.string(), to: z.string(), dirty: z.boolean().optional() }).optional(),
});
export type Origin = z.infer<typeof originSchema>;

/** A confirmed fall. It is carried from record to record until it is repaired or accepted. */
export const fallSchema = z.object({
  metric: metricSchema,
  /** The tasks that broke; none for a broad drop. */
  tasks: z.array(z.string()),
  ...originSchema.shape,
});
export type Fall = z.infer<typeof fallSchema>;

/** A file on the history branch: one run. */
export const recordSchema = z.object({
  version: z.literal(1),
  date: dateSchema,
  verdict: verdictSchema,
  /** Enough was measured. No other record is used for a reference, a trend or a fall. */
  conclusive: z.boolean(),
  commit: z.string().nullable(),
  dirty: z.boolean().optional(),
  /** Set if only the tasks with these tags ran. */
  tags: z.array(z.string()).optional(),
  model: z.string().optional(),
  answeredBy: z.array(z.string()),
  /** Hashes of the parts of the setup, keyed by the names that messages use for them. */
  setup: z.record(z.string(), z.string()),
  /** A hash of the repository's files that can affect the agent. */
  files: z.string(),
  falls: z.array(fallSchema),
  /** The references of these tasks and metrics start again with this record. */
  accepted: acceptanceSchema.optional(),
  /** The references of these tasks start again with the record of that date, since which they have done better. */
  improved: z
    .array(z.object({ metric: metricSchema, tasks: z.array(z.string()), since: dateSchema }))
    .optional(),
  tasks: z.array(recordedTaskSchema),
});
export type HistoryRecord = z.infer<typeof recordSchema>;

/** A task's first-round counts in one tracked run. */
export const pastRunSchema = z.object({ date: z.string(), passed: z.int(), trials: z.int() });
export type PastRun = z.infer<typeof pastRunSchema>;
