import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import type { ZodType } from "zod";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import { jsonText, parseJson, valueAt } from "../../core/domain/json.ts";
import { hasTrialLog, type Result, resultSchema } from "../../core/domain/result.ts";
import { summaryOf, type Trial, type TrialSummary } from "../../core/domain/trial.ts";
import { type CommentOptions, renderComment } from "../../core/report/comment.ts";
import { renderReport, trialsToShow } from "../../core/report/html/report.tsx";
import { claim, LOCK, tryClaim, writeWhole } from "./out-folder.ts";
import { storedProblem, storedTrials, TRIALS_FILE } from "./trial-log.ts";

export const DEFAULT_OUT = "passgate-results";
export const RESULT_FILE = "result.json";
export const COMMENT_FILE = "comment.md";
export const REPORT_FILE = "report.html";
export const EXPERIMENT_FILE = "experiment.json";
export const MANIFEST_FILE = "run.json";
export const HISTORY_FILE = "history.html";
export const BLAME_FILE = "blame.jsonl";
export const PATCH_FILE = "fix.patch";
const VERDICT_FILES = [RESULT_FILE, COMMENT_FILE, REPORT_FILE, EXPERIMENT_FILE];

/** All that a run may write into a results folder. */
export function filesIn(out: string): string[] {
  return [...VERDICT_FILES, MANIFEST_FILE, TRIALS_FILE, HISTORY_FILE, BLAME_FILE, PATCH_FILE, LOCK].map(
    (name) => join(out, name),
  );
}

export function readStored<T>(file: string, schema: ZodType<T>): T {
  if (!existsSync(file))
    throw new UsageError(`There is no ${file}. Name the folder that a run wrote its results to.`);
  const value = parseJson(readFileSync(file, "utf8").trim());
  const problem = storedProblem(value, schema);
  if (problem) throw new UsageError([{ file, message: problem }]);
  return value as T;
}

/** From a results folder, or from the file itself. */
export function readResult(dir: string): Result {
  const file = dir.endsWith(".json") ? dir : join(dir, RESULT_FILE);
  if (!existsSync(file) && existsSync(join(dir, TRIALS_FILE))) {
    const variants = readdirSync(dir)
      .map((name) => join(dir, name))
      .filter((path) => existsSync(join(path, RESULT_FILE)));
    throw new UsageError(
      existsSync(join(dir, EXPERIMENT_FILE))
        ? `${dir} holds an experiment. Name one variant's folder: ${variants.join(", ")}.`
        : `The run in ${dir} did not finish, or a later command removed its result. Run it again with --resume.`,
    );
  }
  return readStored(file, resultSchema);
}

/** The names by which a result identifies its commits, config, tasks and tools. */
export function namesIn({ base, head, suite, tasks }: Result): (string | null | undefined)[] {
  const tools = [...(base?.tools ?? []), ...(head.tools ?? [])];
  return [base?.sha, head.sha, suite.config, ...tasks.map(({ id }) => id), ...tools.map(({ name }) => name)];
}

/** Removes an earlier verdict, which must not be left next to a new run's trials. */
export function removeResult(out: string): void {
  for (const variant of variantsIn(out)) removeResult(join(out, variant));
  for (const path of verdictFilesIn(out)) rmSync(path);
}

function verdictFilesIn(out: string): string[] {
  // A patch of that name is passgate's only if it lies beside a search's trials.
  const searched = existsSync(join(out, BLAME_FILE)) ? [PATCH_FILE, BLAME_FILE] : [];
  return [...VERDICT_FILES, ...searched]
    .map((name) => join(out, name))
    .filter((path) => existsSync(path) && statSync(path).isFile());
}

/** The folders that an earlier experiment wrote here. */
function variantsIn(out: string): string[] {
  const file = join(out, EXPERIMENT_FILE);
  const variants = existsSync(file) && valueAt(parseJson(readFileSync(file, "utf8")), "/variants");
  if (!Array.isArray(variants)) return [];
  const names = variants.map((variant) => valueAt(variant, "/name"));
  return readdirSync(out).filter((name) => names.includes(name));
}

/**
 * Called when a command starts, so that no earlier verdict is left in its folder however it ends. The trials
 * are kept for `--resume`. A folder is left alone while another run writes to it, or when its verdict is
 * among the command's `inputs`.
 */
export function clearEarlierResult(out: string, inputs: readonly (string | undefined)[] = []): void {
  const read = inputs.flatMap((path) => (path && existsSync(path) ? realpathSync(path) : []));
  const earlier = verdictFilesIn(out);
  if (earlier.length === 0 || earlier.some((path) => read.includes(realpathSync(path)))) return;
  if (tryClaim(out)) removeResult(out);
}

/** A file that cannot be written produces a warning, and does not change the verdict. */
export async function writeResult(
  out: string,
  result: Result,
  commentOptions?: CommentOptions,
): Promise<string[]> {
  claim(out);
  const files: [string, () => string | Promise<string>][] = [
    [RESULT_FILE, () => `${jsonText(result, 2)}\n`],
    [COMMENT_FILE, () => renderComment(result, commentOptions)],
    [REPORT_FILE, () => reportOf(out, result)],
  ];
  const warnings: string[] = [];
  for (const [name, render] of files) {
    try {
      writeWhole(join(out, name), await render());
    } catch (error) {
      warnings.push(`${join(out, name)} could not be written: ${messageOf(error)}`);
    }
  }
  return warnings;
}

export async function writeReport(out: string, result: Result): Promise<void> {
  writeWhole(join(out, REPORT_FILE), await reportOf(out, result));
}

/** Holds in memory only the trajectories that the report shows. */
async function reportOf(out: string, result: Result): Promise<string> {
  const path = join(out, TRIALS_FILE);
  const ranTrials = hasTrialLog(result) && result.tasks.length > 0;
  if (!ranTrials || !existsSync(path)) return renderReport(result, [], []);
  const places = new Map<TrialSummary, { offset: number; length: number }>();
  for await (const { trial, ...place } of storedTrials(out, { trusted: true }))
    places.set(summaryOf(trial), place);
  const summaries = [...places.keys()];
  const descriptor = openSync(path, "r");
  try {
    const shown = trialsToShow(result, summaries).map((summary): Trial => {
      const { offset = 0, length = 0 } = places.get(summary) ?? {};
      const bytes = Buffer.allocUnsafe(length);
      readSync(descriptor, bytes, 0, length, offset);
      return parseJson(bytes.toString()) as Trial;
    });
    return renderReport(result, summaries, shown);
  } finally {
    closeSync(descriptor);
  }
}
