// The records of one suite, as files on the history branch.
import { randomBytes } from "node:crypto";
import { UsageError } from "../../core/domain/errors.ts";
import { type HistoryRecord, recordSchema } from "../../core/domain/history.ts";
import { parseJson, sameJson, valueAt } from "../../core/domain/json.ts";
import { slugOf } from "../store/slug.ts";
import { storedProblem } from "../store/trial-log.ts";
import type { HistoryBranch } from "./branch.ts";

export interface Records {
  /** Oldest first. */
  records: HistoryRecord[];
  warnings: string[];
}

/**
 * `suite` is the config's path, or the name that the user gave in its place. A damaged record is left out with a
 * warning. One from a later passgate is an error, since it may hold an acceptance or a fall.
 */
export async function readRecords(branch: HistoryBranch, suite: string, most?: number): Promise<Records> {
  const found: Records = { records: [], warnings: [] };
  for (const { path, text } of await branch.read(slugOf(suite), most)) {
    const value = parseJson(text.trim());
    const { data } = recordSchema.safeParse(value);
    const file = `${branch.name}:${path}`;
    if (data) found.records.push(data);
    else if (Number(valueAt(value, "/version")) > 1)
      throw new UsageError([{ file, message: storedProblem(value, recordSchema) ?? "" }]);
    else
      found.warnings.push(
        `${file} is not a record that passgate wrote, so it was left out. Remove or restore it.`,
      );
  }
  found.records.sort((a, b) => Number(a.date > b.date) - Number(a.date < b.date));
  return found;
}

/** Runs of different parts of the suite are not compared with each other. */
export function withTags(records: readonly HistoryRecord[], tags: readonly string[] = []): HistoryRecord[] {
  return records.filter((record) => sameJson(record.tags ?? [], tags.toSorted()));
}

export async function addRecord(branch: HistoryBranch, suite: string, record: HistoryRecord): Promise<void> {
  const { date, verdict, commit } = record;
  const name = `${date.replace(/[:.]/g, "-")}-${randomBytes(4).toString("hex")}.json`;
  const message = `Record the run${commit ? ` of ${commit.slice(0, 7)}` : ""}: ${verdict}`;
  await branch.add(`${slugOf(suite)}/${date.slice(0, 7)}/${name}`, recordText(record), message);
}

/** JSON with a line for each task, so that it is small and still easy to read. */
function recordText({ tasks, ...rest }: HistoryRecord): string {
  const lines = tasks.map((task) => `    ${JSON.stringify(task)}`).join(",\n");
  return `${JSON.stringify(rest, null, 2).slice(0, -2)},\n  "tasks": [\n${lines}\n  ]\n}\n`;
}
