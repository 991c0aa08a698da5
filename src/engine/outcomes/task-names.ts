import { groupBy, unique } from "../../core/domain/collections.ts";
import { counted, listed } from "../../core/domain/text.ts";
import { hashOf } from "../config/folder.ts";
import { oneLine } from "./choose.ts";
import type { FileOutcome } from "./outcome.ts";

const LONGEST_PART = 80;

/**
 * Gives promptfoo's tests and Inspect's samples names that are distinct, and the same on both sides. That takes both
 * sides at once, since the change may add a test with a description that another already has. Returns any warning.
 */
export function nameTasks(sides: readonly FileOutcome[][]): string[] {
  const recorded = sides.map((side) => side.filter(({ recording }) => recording));
  const hasGroups = recorded.some((side) => unique(side.map(({ recording }) => recording?.group)).length > 1);
  const plainName = ({ task, recording }: FileOutcome) =>
    hasGroups ? `${shortened(recording?.group ?? "")}/${shortened(task)}` : shortened(task);

  const rows = recorded.flatMap((side, index) => side.map((outcome) => ({ outcome, side: index })));
  const warnings = renameMovedSamples(recorded);
  const edited: string[] = [];
  for (const [name, namesakes] of groupBy(rows, ({ outcome }) => plainName(outcome))) {
    edited.push(...distinguish(name, namesakes, 0));
  }
  if (edited.length === 0) return warnings;
  return [
    ...warnings,
    `The inputs or the expectations of ${counted(edited.length, "task")} differ between base and head, so a change in their rates may come from that: ${listed(edited)}.`,
  ];
}

/** Inspect numbers the samples that have no id, so an inserted sample takes the number of another. */
function renameMovedSamples(sides: readonly FileOutcome[][]): string[] {
  const questionOf = ({ recording }: FileOutcome) => recording?.details[0] ?? "";
  const numbered = sides.flatMap((side, index) =>
    side
      .filter((it) => it.recording?.numbered && questionOf(it))
      .map((outcome) => ({ outcome, side: index })),
  );
  return [...groupBy(numbered, ({ outcome }) => outcome.recording?.group)].flatMap(([group, rows]) => {
    const hasMoved = [...groupBy(rows, ({ outcome }) => questionOf(outcome)).values()].some((alike) => {
      const [base, head] = [0, 1].map((side) =>
        alike.filter((it) => it.side === side).map((it) => it.outcome.task),
      );
      return head?.length && base?.length && !head.some((task) => base.includes(task));
    });
    if (!hasMoved) return [];
    for (const { outcome } of rows) outcome.task = questionOf(outcome);
    return `The samples of ${group} have other numbers on the head than on the base, so they were matched by their input. Give each sample an id of its own.`;
  });
}

/** Adds each detail in which one side's tests of this name differ. Returns the names whose sides differ in another. */
function distinguish(name: string, rows: { outcome: FileOutcome; side: number }[], level: number): string[] {
  const detailsOf = ({ outcome }: (typeof rows)[number]) => outcome.recording?.details ?? [];
  if (rows.every((row) => level >= detailsOf(row).length)) {
    for (const { outcome } of rows) outcome.task = name;
    return unique(rows.map((row) => detailsOf(row).join())).length > 1 ? [name] : [];
  }
  const detailOf = (row: (typeof rows)[number]) => detailsOf(row)[level] ?? "";
  const sides = [...groupBy(rows, ({ side }) => side).values()];
  if (sides.every((side) => unique(side.map(detailOf)).length === 1))
    return distinguish(name, rows, level + 1);
  return [...groupBy(rows, detailOf)].flatMap(([detail, alike]) =>
    distinguish(detail ? `${name} (${shortened(detail)})` : name, alike, level + 1),
  );
}

/** A hash keeps apart the texts that are the same as far as they are shown. */
function shortened(text: string): string {
  const shown = oneLine(text, LONGEST_PART);
  return shown === text ? text : `${shown} ${hashOf(text).slice(0, 6)}`;
}
