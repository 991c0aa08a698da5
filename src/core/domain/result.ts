import * as z from "zod";
import { acceptanceSchema, assessmentSchema, taskFindingSchema, type Verdict } from "./assessment.ts";
import { blameDetailsSchema, blameSchema } from "./blame.ts";
import { diagnosticsSchema, exampleSchema } from "./diagnostics.ts";
import { fallSchema, pastRunSchema } from "./history.ts";
import { locationSchema } from "./task.ts";
import { toolSpecSchema } from "./tool.ts";

/** The format of a file that `analyze` read, the columns that it took, and whose trials those were. */
const outcomeSourceSchema = z.object({
  format: z.enum(["promptfoo", "inspect", "csv", "json", "passgate"]),
  task: z.string(),
  /** Absent where every row counts as a trial. */
  trial: z.string().optional(),
  passed: z.string(),
  model: z.string().optional(),
  prompt: z.string().optional(),
});
export type OutcomeSource = z.infer<typeof outcomeSourceSchema>;

/** What one side ran. Where nothing ran, as in `analyze`, it holds little but `label` and `read`. */
export const setupSchema = z.object({
  sha: z.string().nullable(),
  /** The ref, variant or file as the user named it, or "working tree". */
  label: z.string(),
  /** The working tree had changes beyond `sha`. */
  dirty: z.boolean().optional(),
  command: z.string().optional(),
  model: z.string().optional(),
  answeredBy: z.array(z.string()).optional(),
  api: z.string().optional(),
  endpoint: z.string().optional(),
  parameters: z.record(z.string(), z.unknown()).optional(),
  instructions: z.string().optional(),
  instructionsHash: z.string().optional(),
  tools: z.array(toolSpecSchema).optional(),
  toolsHash: z.string().optional(),
  /** A hash of the tool modules and the scripts that the agent's commands name. */
  codeHash: z.string().optional(),
  suiteHash: z.string().optional(),
  judge: z.string().optional(),
  limits: z.record(z.string(), z.number()).optional(),
  k: z.int().optional(),
  read: outcomeSourceSchema.optional(),
  passgate: z.string(),
  date: z.string(),
});
export type Setup = z.infer<typeof setupSchema>;

export const taskResultSchema = taskFindingSchema.extend({
  /** A hash of what the task gives the agent and how it is graded. Absent for outcomes from other harnesses. */
  hash: z.string().optional(),
  location: locationSchema.optional(),
  retiredBecause: z.string().optional(),
  /** For a task whose role is `quarantined`. */
  quarantine: z.object({ reason: z.string(), until: z.string() }).optional(),
  /** For a task that moved, or that failed on the head. */
  examples: z.object({ base: exampleSchema.nullable(), head: exampleSchema.nullable() }).optional(),
  /** Every failure on the head came from the class that a reply was given. */
  wordingOnly: z.boolean().optional(),
  /** For a task that moved: its latest tracked runs, oldest first. */
  past: z.array(pastRunSchema).optional(),
});
export type TaskResult = z.infer<typeof taskResultSchema>;

const changesSchema = z.object({
  /** Parts of the setup, in words: "model", "instructions", "tools". */
  changed: z.array(z.string()),
  same: z.array(z.string()),
  /** Config keys that the head changes and that apply only after the merge: "gate.refusal". */
  policy: z.array(z.string()),
  renamed: z.record(z.string(), z.string()),
});
export type Changes = z.infer<typeof changesSchema>;

/** result.json. */
export const resultSchema = z.object({
  version: z.literal(1),
  ...assessmentSchema.shape,
  command: z.enum(["compare", "run", "analyze", "track"]),
  /** `config` is relative to the repository's root. */
  suite: z.object({ name: z.string().optional(), config: z.string().optional() }),
  base: setupSchema.nullable(),
  head: setupSchema,
  tasks: z.array(taskResultSchema),
  diagnostics: z.object({ base: diagnosticsSchema.nullable(), head: diagnosticsSchema.nullable() }),
  changes: changesSchema.nullable(),
  /** Present if only a part of the suite ran. */
  filter: z.object({ ids: z.array(z.string()), tags: z.array(z.string()) }).optional(),
  /** About the suite or the setup, rather than the verdict. */
  warnings: z.array(z.string()),
  accepted: acceptanceSchema.optional(),
  /** For `analyze`: it stored the messages and calls from its files in trials.jsonl. */
  storedTrials: z.literal(true).optional(),
  /** For `track`, where `base` stands for the reference: the falls that are open after this run. */
  falls: z.array(fallSchema).optional(),
  /** Present once the change has been searched for the cause of a block. */
  blame: z.array(blameSchema).optional(),
  blameDetails: blameDetailsSchema.optional(),
  /** One shard's first round, which decides nothing until the shards are merged. `index` counts from 1. */
  shard: z.object({ index: z.int(), count: z.int(), complete: z.boolean() }).optional(),
});
export type Result = z.infer<typeof resultSchema>;

/** Whether a trials.jsonl beside the result belongs to it. */
export function hasTrialLog({ command, storedTrials }: Result): boolean {
  return command !== "analyze" || !!storedTrials;
}

export const EXIT_CODES: Record<Verdict | "usage", number> = {
  pass: 0,
  skipped: 0,
  blocked: 1,
  usage: 2,
  inconclusive: 3,
};

/** The result of a run that ended before any trial. */
export function unmeasuredResult(
  known: Pick<Result, "verdict" | "headline" | "reasons" | "command" | "suite" | "base" | "head"> &
    Partial<Result>,
): Result {
  return {
    version: 1,
    notices: [],
    causes: [],
    metrics: {},
    tasks: [],
    operations: { base: null, head: null, cost: null, latency: null },
    diagnostics: { base: null, head: null },
    changes: null,
    warnings: [],
    ...known,
  };
}
