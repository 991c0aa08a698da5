import type { Task } from "../domain/task.ts";
import type { Quarantine } from "../domain/task-file.ts";
import { listed } from "../domain/text.ts";

export function isInForce(quarantine: Quarantine | undefined, today: string): boolean {
  return !!quarantine && today < quarantine.until;
}

/** A red check on the day that a quarantine ends should not come as a riddle. */
export function endedQuarantineNotices(tasks: readonly Task[]): string[] {
  const ended = tasks.filter(
    ({ quarantine, role, wording, derivedFrom }) =>
      quarantine && role !== "quarantined" && wording === "base" && !derivedFrom,
  );
  if (ended.length === 0) return [];
  const names = ended.map(({ id, quarantine }) => `${id} (${quarantine?.until})`);
  return [`These tasks gate again, because their quarantine has ended: ${listed(names)}.`];
}
