import { resolve } from "node:path";
import { groupBy } from "../../core/domain/collections.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { counted, listed } from "../../core/domain/text.ts";
import { type FileOutcome, readOutcomeFile } from "./files.ts";

export interface OutcomeSides {
  base?: FileOutcome[];
  head: FileOutcome[];
  warnings: string[];
}

/** A file can hold both sides, as passgate's own log does. If it is the only file, its two sides are compared. */
export async function readOutcomeSides(head: string, base?: string): Promise<OutcomeSides> {
  const warnings: string[] = [];
  const inHead = await sidesIn(head, warnings);
  const headSide = onlyOrHead(inHead, head);
  const holdsBoth = inHead.has("base") && inHead.has("head");
  if (base === undefined || (holdsBoth && resolve(base) === resolve(head))) {
    return { base: holdsBoth ? inHead.get("base") : undefined, head: headSide, warnings };
  }
  const inBase = await sidesIn(base, warnings);
  for (const [file, sides] of [
    [base, inBase],
    [head, inHead],
  ] as const) {
    if (sides.size > 1) warnings.push(`${file} holds more than one side; its head side was read.`);
  }
  return { base: onlyOrHead(inBase, base), head: headSide, warnings };
}

async function sidesIn(file: string, warnings: string[]): Promise<Map<string | undefined, FileOutcome[]>> {
  const outcomes = await readOutcomeFile(file);
  const comparable = outcomes.filter(({ own }) => own?.round !== null && own?.wording !== "head");
  const leftOut = outcomes.length - comparable.length;
  if (leftOut > 0) {
    warnings.push(
      `Left out of ${file}: ${counted(leftOut, "trial")} from re-tests of single tasks, or from the head's version of an edited task.`,
    );
  }
  return groupBy(comparable, ({ side }) => side);
}

function onlyOrHead(sides: Map<string | undefined, FileOutcome[]>, file: string): FileOutcome[] {
  const outcomes = sides.size > 1 ? sides.get("head") : [...sides.values()].flat();
  if (outcomes) return outcomes;
  const message = `The file holds the sides ${listed([...sides.keys()].map(String))}. Split it into a file for each, and name one as the base.`;
  throw new UsageError([{ file, message }]);
}
