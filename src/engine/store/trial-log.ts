import {
  closeSync,
  createReadStream,
  existsSync,
  ftruncateSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { ZodType } from "zod";
import { messageOf, RunStopped, UsageError } from "../../core/domain/errors.ts";
import { isRecord, jsonText, parseJson } from "../../core/domain/json.ts";
import {
  summaryOf,
  type Trial,
  type TrialId,
  type TrialSummary,
  trialSchema,
} from "../../core/domain/trial.ts";

export const TRIALS_FILE = "trials.jsonl";

export interface StoredTrial {
  trial: Trial;
  /** The position of its line in the file, in bytes. */
  offset: number;
  length: number;
}

/** Splits only on the newline byte, because model output can contain every other kind of line break. */
async function* linesOf(path: string): AsyncIterable<Buffer> {
  let pending: Buffer[] = [];
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; start = end + 1, end = chunk.indexOf(10, start)) {
      yield Buffer.concat([...pending, chunk.subarray(start, end + 1)]);
      pending = [];
    }
    pending.push(chunk.subarray(start));
  }
  yield Buffer.concat(pending);
}

/** Yields each trial once. If `--resume` ran an unscored trial again, only the later line is used. */
export async function* storedTrials(dir: string, { trusted = false } = {}): AsyncIterable<StoredTrial> {
  let lastOffsets: Map<string, number> | undefined;
  for await (const stored of storedLines(dir, trusted)) {
    if (stored.trial.passed === null) {
      lastOffsets ??= await lastOffsetsIn(dir, trusted);
      if (stored.offset < (lastOffsets.get(trialKey(stored.trial)) ?? 0)) continue;
    }
    yield stored;
  }
}

/** The same for every line of one trial. */
export function trialKey({ task, wording, side, trial }: Partial<Record<keyof TrialId, unknown>>): string {
  return JSON.stringify([task, wording, side, trial]);
}

async function lastOffsetsIn(dir: string, trusted: boolean): Promise<Map<string, number>> {
  const offsets = new Map<string, number>();
  for await (const { trial, offset } of storedLines(dir, trusted)) offsets.set(trialKey(trial), offset);
  return offsets;
}

/** Skips a last line that was cut short by a kill or a full disk. */
async function* storedLines(dir: string, trusted: boolean): AsyncIterable<StoredTrial> {
  const file = join(dir, TRIALS_FILE);
  if (!existsSync(file))
    throw new UsageError(`There is no ${file}. Name the folder that a run wrote its results to.`);
  let [offset, line] = [0, 0];
  for await (const bytes of linesOf(file)) {
    const text = bytes.toString().trim();
    const value = parseJson(text);
    line++;
    if (value !== undefined || (text && bytes.at(-1) === 10)) {
      const problem = trusted && value ? undefined : storedProblem(value, trialSchema);
      if (problem) throw new UsageError([{ file, line, message: problem }]);
      yield { trial: value as Trial, offset, length: bytes.length };
    }
    offset += bytes.length;
  }
}

/** Why a stored value cannot be read. This only validates, so fields that the schema does not know are kept. */
export function storedProblem(value: unknown, schema: ZodType): string | undefined {
  if (value === undefined) return "This is not JSON, so the file is damaged. Download or make it again.";
  if (isRecord(value) && typeof value.version === "number" && value.version > 1) {
    return `This is format version ${value.version}, which a later passgate wrote. Upgrade passgate to read it.`;
  }
  const issue = schema.safeParse(value).error?.issues[0];
  return issue && `This is not what passgate writes: ${issue.path.join(".")}: ${issue.message}.`;
}

export async function* readTrials(dir: string): AsyncIterable<Trial> {
  for await (const { trial } of storedTrials(dir)) yield trial;
}

/** The log of a run under way. Each trial is on disk as soon as it ends, and only its summary stays in memory. */
export class TrialLog {
  readonly summaries: TrialSummary[] = [];
  readonly #path: string;
  readonly #descriptor: number;
  #bytes = 0;

  private constructor(path: string, descriptor: number) {
    this.#path = path;
    this.#descriptor = descriptor;
  }

  /** Starts the log with these trials, which may be read from the log that it replaces. */
  static async create(
    dir: string,
    preload: AsyncIterable<Trial> | Trial[] = [],
    name = TRIALS_FILE,
  ): Promise<TrialLog> {
    const path = join(dir, name);
    const temporary = `${path}.new`;
    rmSync(temporary, { force: true });
    const log = new TrialLog(path, openSync(temporary, "ax"));
    try {
      for await (const trial of preload) log.append(trial);
    } catch (error) {
      log.close();
      rmSync(temporary);
      throw error;
    }
    renameSync(temporary, path);
    return log;
  }

  /**
   * Continues an earlier log in place, which needs no free space for a copy. Its unscored trials count as not
   * yet run.
   */
  static async resume(dir: string): Promise<TrialLog> {
    const path = join(dir, TRIALS_FILE);
    const scored: TrialSummary[] = [];
    let end = 0;
    for await (const { trial, offset, length } of storedLines(dir, false)) {
      if (trial.passed !== null) scored.push(summaryOf(trial));
      end = offset + length;
    }
    truncateSync(path, end);
    const log = new TrialLog(path, openSync(path, "a+"));
    log.#bytes = end;
    for (const summary of scored) log.summaries.push(summary);
    // A kill may have cut off only the final line break.
    const last = Buffer.from("\n");
    if (end > 0) readSync(log.#descriptor, last, 0, 1, end - 1);
    if (last.toString() !== "\n") log.#write("\n");
    return log;
  }

  append(trial: Trial): TrialSummary {
    this.#write(`${jsonText(trial)}\n`);
    const summary = summaryOf(trial);
    this.summaries.push(summary);
    return summary;
  }

  #write(text: string): void {
    const line = Buffer.from(text);
    try {
      writeFileSync(this.#descriptor, line);
    } catch (error) {
      ftruncateSync(this.#descriptor, this.#bytes);
      const fix = "Free some space, then run again with --resume.";
      throw new RunStopped(`${this.#path} could not be written (${messageOf(error)}). ${fix}`);
    }
    this.#bytes += line.length;
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}

/** A whole log at once, in place of any earlier one. */
export async function writeTrials(
  dir: string,
  trials: AsyncIterable<Trial> | Trial[],
): Promise<TrialSummary[]> {
  const log = await TrialLog.create(dir, trials);
  log.close();
  return log.summaries;
}
