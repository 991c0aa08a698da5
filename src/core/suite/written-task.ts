import * as z from "zod";
import { taskFieldsSchema } from "../domain/task-file.ts";
import { probesSchema } from "../probes/table.ts";

/** A task as its file has it. */
export const writtenTaskSchema = taskFieldsSchema.extend({
  probes: z
    .union([z.literal(false), probesSchema])
    .optional()
    .describe("Tasks derived from this one."),
});
export type WrittenTask = z.infer<typeof writtenTaskSchema>;
