// What the search for a regression's cause adds to a result.
import * as z from "zod";
import { metricSchema } from "./metric.ts";

/** Lines of the head, counted from 1. A deletion has the number of the line before it, which is 0 at the top of a file. */
export const lineRangeSchema = z.object({ path: z.string(), start: z.int(), end: z.int() });
export type LineRange = z.infer<typeof lineRangeSchema>;

/** The tasks that one cause broke. If none was `found` for them, `lines` is empty. */
export const blameSchema = z.object({
  tasks: z.array(z.string()),
  found: z.boolean(),
  lines: z.array(lineRangeSchema),
});
export type Blame = z.infer<typeof blameSchema>;

/** How to undo one range of changed lines. The texts have no line endings, and are empty for a whole file. */
export const editSchema = lineRangeSchema.extend({
  added: z.array(z.string()),
  removed: z.array(z.string()),
  wholeFile: z.boolean().optional(),
});
export type Edit = z.infer<typeof editSchema>;

const countsSchema = z.object({ passed: z.int(), trials: z.int() });

const evidenceSchema = z.discriminatedUnion("found", [
  z.object({
    found: z.literal(true),
    edits: z.array(editSchema),
    /** The tasks stand for a drop that is spread over a metric, and did not break one by one. */
    broad: z.boolean(),
    /** The trials that ran after the search had settled on these lines. */
    undone: countsSchema,
    head: countsSchema,
  }),
  z.object({
    found: z.literal(false),
    why: z.string(),
    /** Lines that were undone in some variant without repairing the tasks. */
    ruledOut: z.array(lineRangeSchema),
  }),
]);
export type BlameEvidence = z.infer<typeof evidenceSchema>;

const afterFixSchema = z.object({
  metric: metricSchema,
  /** pass^1 in one round with every cause undone. */
  rate: z.number(),
  /** What is left of the metric's move. Absent if it moved neither on the head nor with the fix. */
  move: z
    .enum(["gain-kept", "gain-reduced", "gain-lost", "loss-repaired", "loss-left", "new-loss"])
    .optional(),
});
export type AfterFix = z.infer<typeof afterFixSchema>;

export const blameDetailsSchema = z.object({
  /** One for each entry of `blame`, in the same order. */
  evidence: z.array(evidenceSchema),
  /** Whether the results hold fix.patch. */
  patch: z.boolean(),
  /** Absent if no cause was found, or if that round could not be completed. */
  afterFix: z.array(afterFixSchema).optional(),
});
export type BlameDetails = z.infer<typeof blameDetailsSchema>;
