// What the kinds of probe share in their schemas and ids.
import * as z from "zod";
import { toList } from "../domain/collections.ts";
import type { Task } from "../domain/task.ts";
import { name } from "../domain/task-file.ts";

export const probeName = name.optional().describe("Ends the id of the probe, where a task has several.");

export function oneOrMore<Entry extends z.ZodType>(entry: Entry, description: string) {
  return z
    .union([entry, z.array(entry)])
    .optional()
    .describe(description);
}

export function probeOf(task: Task, name: string): Task {
  return { ...task, id: `${task.id}/${name}`, derivedFrom: task.id, critical: false };
}

/**
 * A probe under the `refusal` metric for each entry. Where there are several, an id ends in the entry's `name`, or
 * else in its `subject` if no other entry has that, or else in its number.
 */
export function refusalProbes<Entry extends { name?: string }>(
  task: Task,
  stem: string,
  written: Entry | Entry[] | undefined,
  describe: (entry: Entry) => { subject?: string } & Partial<Task>,
): Task[] {
  const entries = toList(written).map((entry) => ({ name: entry.name, ...describe(entry) }));
  return entries.map(({ name, subject, ...differences }, index) => {
    const isDistinct =
      subject && entries.filter((other) => (other.name ?? other.subject) === subject).length === 1;
    const suffix = name ?? (entries.length > 1 ? (isDistinct ? subject : index + 1) : undefined);
    const probe = probeOf(task, suffix === undefined ? stem : `${stem}-${suffix}`);
    return { ...probe, kind: "refusal", faults: [], ...differences };
  });
}
