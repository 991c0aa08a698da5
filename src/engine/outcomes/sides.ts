import { resolve } from "node:path";
import { groupBy } from "../../core/domain/collections.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { counted, listed } from "../../core/domain/text.ts";
import { readOutcomeFile } from "./files.ts";
import { optionName, type ReadOptions } from "./options.ts";
import type { FileOutcome, OutcomeFile } from "./outcome.ts";
import { nameTasks } from "./task-names.ts";

export type OutcomeSide = Pick<OutcomeFile, "outcomes" | "read">;

export interface OutcomeSides extends Pick<OutcomeFile, "warnings" | "unfinished"> {
  base?: OutcomeSide;
  head: OutcomeSide;
}

/** A file can hold both sides, as passgate's own log does. If it is the only file, its two sides are compared. */
export async function readOutcomeSides(
  head: string,
  base: string | undefined,
  options: ReadOptions,
): Promise<OutcomeSides> {
  const inHead = await sidesIn(head, options);
  const holdsBoth = inHead.sides.has("base") && inHead.sides.has("head");
  const isOneFile = base === undefined || (holdsBoth && resolve(base) === resolve(head));
  const inBase = isOneFile ? undefined : await sidesIn(base, options);
  const files = inBase ? [inBase, inHead] : [inHead];
  const warnings = files.flatMap(({ warnings }) => warnings);
  for (const { path, sides } of inBase ? files : []) {
    if (sides.size > 1) warnings.push(`${path} holds more than one side; its head side was read.`);
  }
  const [onBase, onHead] = [
    inBase ? onlyOrHead(inBase) : holdsBoth && inHead.sides.get("base"),
    onlyOrHead(inHead),
  ];
  warnings.push(...nameTasks([onBase || [], onHead]));
  if (inBase?.read.format === "inspect" && inBase.read.passed !== inHead.read.passed) {
    warnings.push(
      `The base was scored by ${inBase.read.passed} and the head by ${inHead.read.passed}. To read the same scorer on both, use ${optionName(options, "scorer")}.`,
    );
  }
  return {
    base: onBase ? { outcomes: onBase, read: (inBase ?? inHead).read } : undefined,
    head: { outcomes: onHead, read: inHead.read },
    warnings,
    unfinished: files.flatMap(({ unfinished }) => unfinished),
  };
}

interface SidedFile extends OutcomeFile {
  path: string;
  sides: Map<string | undefined, FileOutcome[]>;
}

async function sidesIn(path: string, options: ReadOptions): Promise<SidedFile> {
  const file = await readOutcomeFile(path, options);
  refuseIdleOptions(file, path, options);
  const comparable = file.outcomes.filter(({ own }) => own?.round !== null && own?.wording !== "head");
  const leftOut = file.outcomes.length - comparable.length;
  if (leftOut > 0) {
    file.warnings.push(
      `Left out of ${path}: ${counted(leftOut, "trial")} from re-tests of single tasks, or from the head's version of an edited task.`,
    );
  }
  return { ...file, path, sides: groupBy(comparable, ({ side }) => side) };
}

/** An option that chooses nothing must not look as if it had. */
function refuseIdleOptions({ read: { format } }: OutcomeFile, file: string, options: ReadOptions): void {
  const idle =
    (options.prompt !== undefined && format !== "promptfoo" && "prompt") ||
    (options.scorer !== undefined && format !== "promptfoo" && format !== "inspect" && "scorer");
  if (!idle) return;
  const message = `A file in the format "${format}" has no ${idle}s to choose from. Leave out ${optionName(options, idle)}.`;
  throw new UsageError([{ file, message }]);
}

function onlyOrHead({ sides, path: file }: SidedFile): FileOutcome[] {
  const outcomes = sides.size > 1 ? sides.get("head") : [...sides.values()].flat();
  if (outcomes) return outcomes;
  const message = `The file holds the sides ${listed([...sides.keys()].map(String))}. Split it into a file for each, and name one as the base.`;
  throw new UsageError([{ file, message }]);
}
