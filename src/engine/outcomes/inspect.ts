// Inspect's logs: a `.eval` archive, a `.json` file, or a folder of either. A log holds one Inspect task, whose
// samples are passgate's tasks and whose epochs are their trials.
import { basename } from "node:path";
import type { Part } from "../../core/conversations/conversation.ts";
import { messageParts } from "../../core/conversations/formats/openai.ts";
import { called, contentText, returned } from "../../core/conversations/formats/parts.ts";
import { groupBy, sum, toList, unique } from "../../core/domain/collections.ts";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import { canonicalJson, isRecord, jsonText, mapLeaves } from "../../core/domain/json.ts";
import { counted, listed } from "../../core/domain/text.ts";
import { countOf, type Fields, fieldsOf, listOf, stringOf, textOf, without } from "../../core/wire/fields.ts";
import { chooseOne, oneLine } from "./choose.ts";
import { chosenField, readName, readPassed } from "./fields.ts";
import { optionName, type ReadOptions } from "./options.ts";
import type { FileOutcome, OutcomeFile } from "./outcome.ts";
import { outcomeText, parsePythonJson } from "./text.ts";
import { zipEntries } from "./zip.ts";

export interface InspectLog {
  file: string;
  header: Fields;
  samples: Fields[];
}

/** Inspect's letters for correct, partly correct, incorrect and no answer. */
const GRADES = new Map<unknown, number>([
  ["C", 1],
  ["P", 0.5],
  ["I", 0],
  ["N", 0],
]);

/** The log that a parsed `.json` file holds, if it is one. */
export function inspectLogIn(document: unknown, file: string): InspectLog | undefined {
  const fields = fieldsOf(document);
  if (typeof fieldsOf(fields.eval).task !== "string") return undefined;
  return {
    file,
    header: without(fields, ["samples", "reductions"]),
    samples: listOf(fields.samples).map(condensed),
  };
}

/** A killed run has only the journal's start in place of a header. With `--no-log-samples` there are only summaries. */
export async function readInspectArchive(file: string): Promise<InspectLog> {
  const parts = new Map<string, unknown>();
  const samples = new Map<string, Fields>();
  const isWanted = (name: string) => /^(header|summaries|_journal\/start|samples\/.*)\.json$/s.test(name);
  try {
    for await (const { name, text } of zipEntries(file, isWanted)) {
      const value = parsePythonJson(text);
      if (value === undefined) throw new Error(`${name} is not JSON`);
      // A sample that ran again is in the archive twice, and the later entry holds.
      if (name.startsWith("samples/")) samples.set(name, condensed(fieldsOf(value)));
      else parts.set(name, value);
    }
    const header = fieldsOf(parts.get("header.json") ?? parts.get("_journal/start.json"));
    if (!header.eval) throw new Error("it has no header.json");
    return {
      file,
      header,
      samples: samples.size > 0 ? [...samples.values()] : listOf(parts.get("summaries.json")),
    };
  } catch (error) {
    const message = `This cannot be read as an Inspect log (${messageOf(error)}). Copy the whole log again, or unpack it if it is an archive of other files.`;
    throw new UsageError([{ file, message }]);
  }
}

/** The logs among a folder's files. Inspect keeps other JSON files beside them. */
export async function readInspectLogs(files: readonly string[]): Promise<InspectLog[]> {
  const logs: InspectLog[] = [];
  for (const file of files) {
    if (file.endsWith(".eval")) logs.push(await readInspectArchive(file));
    else {
      const document = parsePythonJson(outcomeText(file));
      if (document === undefined)
        throw new UsageError([
          { file, message: "This is not valid JSON. Copy it again, or remove it from the folder." },
        ]);
      logs.push(...toList(inspectLogIn(document, file)));
    }
  }
  return logs;
}

/** A sample without its events, which are most of a log, and with its attachments in their places. */
function condensed(sample: Fields): Fields {
  const attachments = new Map(Object.entries(fieldsOf(sample.attachments)));
  const resolved = (leaf: unknown) =>
    attachments.get(/^(?:attachment|tc):\/\/(.+)/.exec(stringOf(leaf))?.[1] ?? "") ?? leaf;
  const kept = without(sample, ["events", "events_data", "attachments", "timelines", "error_retries"]);
  return {
    ...(attachments.size > 0 ? mapLeaves(kept, resolved) : kept),
    cached: usedCache(listOf(sample.events)),
  };
}

/** A scorer's own model may use the cache, since the trial that it grades is still fresh. */
function usedCache(events: readonly Fields[]): boolean {
  const scoring = events.findIndex(({ type }) => type === "scorers" || type === "scorer");
  return events
    .slice(0, scoring < 0 ? undefined : scoring)
    .some(({ event, cache, origin }) => event === "model" && cache === "read" && origin !== "scorer");
}

export function inspectOutcomes(
  found: readonly InspectLog[],
  path: string,
  options: ReadOptions,
): OutcomeFile {
  const all = options.secrets?.redactAll(found) ?? found;
  const modelOf = ({ header }: InspectLog) => stringOf(fieldsOf(header.eval).model);
  const ofModel = chooseOne(all, (log) => [modelOf(log)], { option: "model", file: path, options });
  const logs = [...groupBy(ofModel, (log) => groupOf(log, true)).values()].flatMap((runs) =>
    runs.toSorted(byAge).slice(-1),
  );
  const older = ofModel.filter((log) => !logs.includes(log)).map(({ file }) => basename(file));
  const unfinished = logs.flatMap(whyUnfinished);
  const empty = logs.find(({ samples }) => samples.length === 0);
  if (empty) {
    const cause = whyUnfinished(empty)[0] ?? "Run Inspect without --no-log-samples.";
    throw new UsageError([{ file: empty.file, message: `This Inspect log holds no samples. ${cause}` }]);
  }

  const namesakes = groupBy(logs, (log) => groupOf(log, false));
  const read = logs.map((log) => {
    const group = groupOf(log, namesakes.get(groupOf(log, false))?.length !== 1);
    const score = scoreToRead(log, options);
    return {
      ...score,
      outcomes: log.samples.map((sample) => outcomeOf(sample, log, group, score.name, options)),
    };
  });
  const partial = sum(read, ({ partial }) => partial);
  const others = unique(read.flatMap(({ others }) => others));
  const warnings = [
    older.length > 0 &&
      `Only the latest log of each Inspect task in ${path} was read. Left out: ${listed(older)}.`,
    others.length > 0 &&
      `${path} also has scores from ${listed(others)}, which were not read. To read one, use ${optionName(options, "scorer")}.`,
    partial > 0 &&
      `${path} has ${counted(partial, "partial score")} ("P"), counted as failing. To count them as passing, set ${optionName(options, "passScore")} to 0.5.`,
  ];
  return {
    outcomes: read.flatMap(({ outcomes }) => outcomes),
    read: {
      format: "inspect",
      task: options.taskColumn ?? "id",
      trial: options.trialColumn ?? "epoch",
      passed:
        options.passedColumn ??
        listed(unique(read.map(({ name }) => (name ? `scores.${name}` : "scores"))).sort()),
      model: logs.map(modelOf)[0],
    },
    warnings: warnings.filter((warning) => warning !== false),
    unfinished,
  };
}

/** The Inspect task's name. Runs of it with other arguments or another solver are other tasks. */
function groupOf({ header }: InspectLog, withSettings: boolean): string {
  const { task, task_args, solver, solver_args } = fieldsOf(header.eval);
  const settings = Object.entries({
    ...fieldsOf(task_args),
    ...(solver ? { solver } : {}),
    ...fieldsOf(solver_args),
  })
    .map(([name, value]) => `${name}=${canonicalJson(value)}`)
    .sort();
  return withSettings && settings.length > 0 ? `${task}(${settings.join(", ")})` : stringOf(task);
}

/** Inspect records times to the second, so a retry may have the time of the run that failed. */
function byAge(a: InspectLog, b: InspectLog): number {
  const created = ({ header }: InspectLog) => Date.parse(stringOf(fieldsOf(header.eval).created));
  return created(a) - created(b) || whyUnfinished(b).length - whyUnfinished(a).length;
}

function whyUnfinished({ file, header: { status = "started", error } }: InspectLog): string[] {
  if (status === "success") return [];
  const cause = oneLine(withoutRequest(stringOf(fieldsOf(error).message)), 300);
  return [
    `The Inspect run in ${file} did not finish: its status is "${status}"${cause && ` (${cause})`}. Run it again, or finish it with inspect eval-retry.`,
  ];
}

/** Inspect quotes the whole request before a provider's error, with its line breaks escaped. */
function withoutRequest(error: string): string {
  return error.replace(/\\nRequest:\\n.*\\n\\n/s, "").replaceAll("\\'", "'");
}

/** A sample's scores by name. A scorer that returns a mapping or a list gives one for each key, as `scorer.key`. */
function scoresOf(sample: Fields): Map<string, Fields> {
  return new Map(
    Object.entries(fieldsOf(sample.scores)).flatMap(([scorer, given]): [string, Fields][] => {
      const score = fieldsOf(given);
      if (!isRecord(score.value) && !Array.isArray(score.value)) return [[scorer, score]];
      return Object.entries(score.value).map(([key, value]) => [`${scorer}.${key}`, { ...score, value }]);
    }),
  );
}

/** The score that the user names, else the one that Inspect shows first. */
function scoreToRead({ file, header, samples }: InspectLog, options: ReadOptions) {
  const scores = samples.map(scoresOf);
  // A scorer that gives a mapping gives a bare NaN for a sample that it could not score.
  const names = unique(
    scores.flatMap((each) => [...each].flatMap(([name, { value }]) => (value === null ? [] : name))),
  );
  const headline = fieldsOf(fieldsOf(header.results).headline);
  const declared = listOf(fieldsOf(header.eval).scorers)[0]?.name;
  const scorer = options.scorer ?? stringOf(headline.scorer ?? declared ?? names[0]?.split(".")[0]);
  if (options.passedColumn || names.length === 0) return { name: scorer, others: [], partial: 0 };

  const fitting = [
    (name: string) => name === scorer,
    (name: string) => !options.scorer && name === `${scorer}.${headline.score}`,
    (name: string) => name.startsWith(`${scorer}.`) || name.endsWith(`.${scorer}`),
  ].map((fits) => names.filter(fits));
  const [name] = fitting.find(({ length }) => length === 1) ?? [];
  if (name === undefined) {
    const problem =
      fitting.flat().length > 0
        ? `"${scorer}" stands for several scores`
        : `No sample has a score from "${scorer}"`;
    const message = `${problem}. Choose one with ${optionName(options, "scorer")}: ${listed(names, 12)}.`;
    throw new UsageError([{ file, message }]);
  }
  return {
    name,
    others: options.scorer ? [] : names.filter((other) => other !== name),
    partial:
      options.passScore === undefined ? sum(scores, (each) => Number(each.get(name)?.value === "P")) : 0,
  };
}

function outcomeOf(
  sample: Fields,
  { file }: InspectLog,
  group: string,
  scorer: string,
  options: ReadOptions,
): FileOutcome {
  const field = (option: "taskColumn" | "trialColumn" | "passedColumn") =>
    chosenField(sample, option, file, options);
  const score = scoresOf(sample).get(scorer) ?? {};
  const error = sample.error ?? sample.invalidation;
  const value = error ? null : ((options.passedColumn ? field("passedColumn") : score.value) ?? null);
  const passed = readPassed(GRADES.get(value) ?? value, options.passScore ?? (value === "P" ? 1 : undefined));
  if (passed === undefined) {
    const message = `The score ${oneLine(jsonText(value), 60)} of sample ${sample.id} is neither a pass nor a failure. Give the lowest score that passes with ${optionName(options, "passScore")}, or choose another score with ${optionName(options, "scorer")}.`;
    throw new UsageError([{ file, message }]);
  }

  const messages = listOf(sample.messages);
  const generated = messages.findIndex(({ role, source }) => role === "assistant" && source !== "input");
  const start = generated < 0 ? messages.length : generated;
  const output = messages.slice(start).flatMap(partsOf);
  // A solver may set the output without adding a message, and a message may be empty.
  const text = stringOf(fieldsOf(sample.output).completion);
  const completion: Part[] = text || generated >= 0 ? [{ type: "reply", text }] : [];
  const usages = Object.values(fieldsOf(sample.model_usage)).map(fieldsOf);
  const tokens = (key: string) => sum(usages, (usage) => countOf(usage[key]) ?? 0);
  const { message, reason } = fieldsOf(error);
  const verdict = `${options.passedColumn ?? scorer} gave ${value === null ? "no score" : jsonText(value)}.`;
  return {
    task: readName(field("taskColumn") ?? sample.id),
    trial: readName(field("trialColumn") ?? sample.epoch),
    passed,
    recording: {
      group,
      numbered: !options.taskColumn && typeof sample.id === "number",
      details: options.taskColumn ? [] : [questionOf(sample), targetOf(sample)],
      input: messages.slice(0, start).flatMap(partsOf),
      output: output.length > 0 ? output : completion,
      cached: sample.cached === true,
      why: error
        ? withoutRequest(contentText(message ?? reason ?? error))
        : `${verdict} ${stringOf(score.explanation)}`.trim(),
      expected: targetOf(sample) || `A passing score from ${scorer}`,
      ms: 1000 * (countOf(sample.working_time ?? sample.total_time) ?? 0),
      usage:
        usages.length > 0 ? { input: tokens("input_tokens"), output: tokens("output_tokens") } : undefined,
    },
  };
}

function questionOf({ input }: Fields): string {
  const asked = listOf(input).filter(({ role }) => role === "user");
  return stringOf(input) || asked.map(({ content }) => textOf(content, " ")).join(" ");
}

function targetOf({ target }: Fields): string {
  return [target].flat().map(stringOf).join(", ");
}

/** Unlike OpenAI's, a call has its tool's name in `function`, and a failed result has an `error`. */
function partsOf({ role, content, tool_calls, tool_call_id, function: tool, error }: Fields): Part[] {
  if (role === "tool") return returned(tool_call_id, tool, fieldsOf(error).message ?? content, !!error);
  return [
    ...messageParts({ role, content }),
    ...listOf(tool_calls).flatMap((call) => called(call.id, call.function, call.arguments)),
  ];
}
