// promptfoo's results: the `.json` file of `promptfoo eval -o`, or its rows alone, as in the `.jsonl` file. A row is
// one test, under one prompt and one provider, in one repeat.
import type { Part } from "../../core/conversations/conversation.ts";
import { messageParts } from "../../core/conversations/formats/openai.ts";
import { called, contentText, decoded, returned, said } from "../../core/conversations/formats/parts.ts";
import { groupBy, unique } from "../../core/domain/collections.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { canonicalJson, isRecord, jsonText, sameJson } from "../../core/domain/json.ts";
import { counted, listed } from "../../core/domain/text.ts";
import { countOf, type Fields, fieldsOf, listOf, stringOf, textOf, without } from "../../core/wire/fields.ts";
import { FORMATS } from "../../core/wire/formats.ts";
import { chooseOne, oneLine } from "./choose.ts";
import { chosenField, readName, readPassed } from "./fields.ts";
import { optionName, type ReadOptions } from "./options.ts";
import type { FileOutcome, OutcomeFile } from "./outcome.ts";

/** The value of `failureReason` for an error, as opposed to a failed assertion. */
const ERROR = 2;

export const USE_PROMPTFOO_JSON =
  "If promptfoo wrote this file, have it write JSON: promptfoo eval -o results.json.";

export interface PromptfooResults {
  rows: Fields[];
  /** A provider with a prompt, by `promptIdx`. */
  columns: Fields[];
}

export function isPromptfooRow(value: unknown): boolean {
  const row = fieldsOf(value);
  return (
    "success" in row && "testIdx" in row && ("promptIdx" in row || "testCase" in row) && !("task" in row)
  );
}

/** The results that a parsed `.json` file holds, if it is promptfoo's. Its Node API returns only the inner object. */
export function promptfooResultsIn(document: unknown): PromptfooResults | undefined {
  const summary = [fieldsOf(fieldsOf(document).results), fieldsOf(document)].find(
    ({ version, results }) => typeof version === "number" && Array.isArray(results),
  );
  const rows = listOf(summary?.results);
  return summary && rows.every((row) => "success" in row)
    ? { rows, columns: listOf(summary.prompts) }
    : undefined;
}

export function promptfooOutcomes(
  results: PromptfooResults,
  file: string,
  options: ReadOptions,
): OutcomeFile {
  const { rows: all, columns } = options.secrets?.redactAll(results) ?? results;
  if (all.length === 0)
    throw new UsageError([
      { file, message: "These promptfoo results hold no rows. Check that its run had tests." },
    ]);
  const providersOf = (row: Fields) => {
    const { label, id } = fieldsOf(row.provider);
    // A test may have a provider of its own, and still belongs to its column.
    return [columns[Number(row.promptIdx)]?.provider, label, id].map(stringOf).filter(Boolean);
  };
  const ofModel = chooseOne(all, providersOf, { option: "model", file, options });
  const rows = ofOnePrompt(ofModel, file, options);
  const passed = options.passedColumn ?? scoreToRead(rows, file, options);

  // Within one file, `repeatGroupId` says which rows are one test. It is a position, so it cannot name the test.
  const found = [...groupBy(rows, (row) => row.repeatGroupId ?? row).values()].map((repeats) => ({
    repeats,
    ...identityOf(repeats),
  }));
  const ungraded = new Set(found.filter(({ repeats }) => repeats.some((row) => isUngraded(row, options))));
  const tests = found.filter((test) => !ungraded.has(test));
  if (tests.length === 0) {
    const message =
      "No test in these promptfoo results has an assertion, so none could fail. Add assertions.";
    throw new UsageError([{ file, message }]);
  }
  const names = unique([...ungraded].map(({ name }) => oneLine(name, 60)));
  const lacking = options.scorer ? `no score named "${options.scorer}"` : "no assertion";
  const [first = {}] = rows;
  return {
    outcomes: tests.flatMap(({ repeats, name, details }) =>
      repeats.map((row) => {
        const task = options.taskColumn ? readName(chosenField(row, "taskColumn", file, options)) : name;
        return outcomeOf(row, task, options.taskColumn ? [] : details, passed, file, options);
      }),
    ),
    read: {
      format: "promptfoo",
      task:
        options.taskColumn ??
        unique(tests.map(({ from }) => from))
          .sort()
          .join(" or "),
      trial: options.trialColumn ?? ("repeatIndex" in first ? "repeatIndex" : undefined),
      passed,
      model: providersOf(first)[0],
      prompt: oneLine(promptName(first), 60) || undefined,
    },
    warnings:
      names.length > 0
        ? [`Left out of ${file}: ${counted(names.length, "test")} with ${lacking}: ${listed(names)}.`]
        : [],
    unfinished: [],
  };
}

/** promptfoo passes a row that has no assertions, and gives a named score only to the tests that assert it. */
function isUngraded({ gradingResult, namedScores }: Fields, { scorer, passedColumn }: ReadOptions): boolean {
  if (!gradingResult || passedColumn) return false;
  return scorer ? !(scorer in fieldsOf(namedScores)) : fieldsOf(gradingResult).reason === "No assertions";
}

/** A prompt's label and id change with its text, so prompts can also be chosen by their file or their position. */
function ofOnePrompt(rows: readonly Fields[], file: string, options: ReadOptions): Fields[] {
  const columnOf = (row: Fields) => row.promptIdx ?? labelOf(row);
  const inOrder = rows.toSorted((a, b) => Number(columnOf(a)) - Number(columnOf(b)));
  const order = unique(inOrder.map(columnOf));
  const namesOf = (row: Fields) => {
    const number = String(order.indexOf(columnOf(row)) + 1);
    return [`${number}: ${promptName(row)}`, number, promptName(row), labelOf(row)];
  };
  if (options.prompt === undefined && order.length > 1 && unique(rows.map(labelOf)).length === 1) {
    const message = `${order.length} providers here have the same id, and their trials are never pooled. Give each a label in promptfoo's config, or choose one by its number with ${optionName(options, "prompt")}.`;
    throw new UsageError([{ file, message }]);
  }
  return chooseOne(inOrder, namesOf, { option: "prompt", file, options });
}

/** Early releases call it `display`. */
function labelOf({ prompt }: Fields): string {
  return stringOf(fieldsOf(prompt).label ?? fieldsOf(prompt).display);
}

/** The label of a prompt from a file is the file's name and then its whole text. */
function promptName(row: Fields): string {
  return labelOf(row).replace(/^(\S+\.\w+): .*/s, "$1");
}

function scoreToRead(rows: readonly Fields[], file: string, options: ReadOptions): string {
  const { scorer, passScore } = options;
  if (scorer === undefined) return passScore === undefined ? "success" : "score";
  const names = unique(rows.flatMap((row) => Object.keys(fieldsOf(row.namedScores))));
  if (names.includes(scorer)) return `namedScores.${scorer}`;
  const fix =
    names.length > 0
      ? `Choose one with ${optionName(options, "scorer")}: ${listed(names, 12)}.`
      : "Give an assertion a `metric` with that name.";
  throw new UsageError([{ file, message: `No row has the named score "${scorer}". ${fix}` }]);
}

/** A test is named by its description, else by what it gives the prompt, else by what it asserts. */
function identityOf(repeats: readonly Fields[]): { name: string; from: string; details: string[] } {
  const [row = {}] = repeats;
  const varsOf = (each: Fields) => fieldsOf(fieldsOf(each.testCase).vars ?? each.vars);
  const { description, assert } = fieldsOf(row.testCase);
  const vars = Object.entries(varsOf(row))
    .filter(
      ([name, value]) =>
        !/^(_|sessionIds?$)/.test(name) && repeats.every((it) => sameJson(varsOf(it)[name], value)),
    )
    .map(([name, value]) => `${name}=${typeof value === "string" ? value : canonicalJson(value)}`)
    .sort()
    .join("; ");
  const assertions = listOf(assert).map(assertionText).join(", ");
  const position = `test ${row.repeatGroupId ?? row.testIdx ?? 0}`;
  const [from = row.repeatGroupId ? "repeatGroupId" : "testIdx", name = position] =
    Object.entries({ description: readName(description ?? row.description), vars, assert: assertions }).find(
      ([, text]) => text,
    ) ?? [];
  return { name, from, details: [vars, assertions] };
}

function assertionText({ type, value, assert }: Fields): string {
  const expected = value ?? (assert && listOf(assert).map(assertionText));
  return [type, expected === undefined ? "" : contentText(expected)].filter(Boolean).join(" ");
}

function outcomeOf(
  row: Fields,
  task: string,
  details: string[],
  passedColumn: string,
  file: string,
  options: ReadOptions,
): FileOutcome {
  const response = fieldsOf(row.response);
  const grading = fieldsOf(row.gradingResult);
  const failed = failedAssertions(grading);
  const isUnscored = hasError(row, failed);
  const named = options.scorer !== undefined && !options.passedColumn;
  const value = isUnscored
    ? null
    : named
      ? fieldsOf(row.namedScores)[options.scorer ?? ""]
      : chosenField(row, "passedColumn", file, { ...options, passedColumn });
  const passed = readPassed(value ?? null, options.passScore);
  if (passed === undefined) {
    const message = `${passedColumn} is ${oneLine(jsonText(value), 60)} for "${oneLine(task, 60)}", which is neither a pass nor a failure. Give the lowest score that passes with ${optionName(options, "passScore")}.`;
    throw new UsageError([{ file, message }]);
  }
  const { prompt, completion } = fieldsOf(response.tokenUsage);
  const [input, output] = [countOf(prompt), countOf(completion)];
  return {
    task,
    trial: readName(chosenField(row, "trialColumn", file, options) ?? row.repeatIndex),
    passed,
    recording: {
      details,
      input: promptParts(fieldsOf(row.prompt).raw),
      output: [
        ...listOf(fieldsOf(response.metadata).toolCalls).flatMap(agentCallParts),
        ...outputParts(response.output),
      ],
      cached: response.cached === true,
      why:
        contentText(row.error ?? response.error ?? (grading.pass === false ? grading.reason : undefined)) ||
        `${passedColumn} is ${jsonText(value ?? null)}.`,
      expected:
        unique(failed.map(({ assertion }) => assertionText(fieldsOf(assertion))))
          .filter(Boolean)
          .join("\n") || "A passing score",
      ms: countOf(row.latencyMs) ?? 0,
      usage: input === undefined || output === undefined ? undefined : { input, output },
    },
  };
}

/** A set of assertions counts as its members, unless it failed its threshold with all of them passing. */
function failedAssertions({ componentResults }: Fields): Fields[] {
  return listOf(componentResults)
    .filter(({ pass }) => pass === false)
    .flatMap((result) => {
      const members = failedAssertions(result);
      return members.length > 0 ? members : [result];
    });
}

/** Only some graders set the flag. The others, such as `similar`, give their provider's error as the reason. */
function isGraderError({ metadata, reason }: Fields): boolean {
  return !!fieldsOf(metadata).graderError || /^API (call )?error\b/.test(stringOf(reason));
}

/** A failed assertion fills `error` too. Releases without `failureReason` leave a row with an error ungraded. */
function hasError(
  { success, failureReason, error, response, gradingResult }: Fields,
  failed: Fields[],
): boolean {
  if (success === true) return false;
  const graderFailed = failed.length > 0 && failed.every(isGraderError);
  const ungraded = !failureReason && !gradingResult && !!(error ?? fieldsOf(response).error);
  return failureReason === ERROR || graderFailed || ungraded;
}

function promptParts(raw: unknown): Part[] {
  const parts = listOf(decoded(raw)).flatMap((message) =>
    messageParts({ content: message.parts, ...message }),
  );
  return parts.length > 0 ? parts : said("user", contentText(raw));
}

/** Providers that run an agent list its calls beside the output. */
function agentCallParts({ id, name, input, output, is_error }: Fields): Part[] {
  return [...called(id, name, input), ...(output === undefined ? [] : returned(id, name, output, is_error))];
}

/** An output is text, a message, or a list of calls or blocks. Some providers write each call as a line of JSON. */
function outputParts(output: unknown): Part[] {
  const whole = decoded(output);
  const pieces = typeof whole === "string" ? whole.split("\n") : [whole].flat();
  const parts = pieces.map((piece) => callParts(fieldsOf(decoded(piece))));
  if (parts.flat().length === 0) return output == null ? [] : [{ type: "reply", text: contentText(output) }];
  const text = pieces.filter((_, index) => parts[index]?.length === 0);
  return [...said("assistant", textOf(text, "\n").trim()), ...parts.flat()];
}

const MESSAGE_FIELDS = [
  "role",
  "content",
  "tool_calls",
  "function_call",
  "refusal",
  "annotations",
  "audio",
  "id",
  "type",
];

/** What a message or a block says and calls, in any provider's shape. Empty if it holds no call. */
function callParts(piece: Fields): Part[] {
  const role = "assistant";
  const isMessage = "tool_calls" in piece || "function_call" in piece || "content" in piece;
  const isCall = isRecord(piece.function) || "arguments" in piece || "args" in piece;
  const message = isMessage ? piece : isCall ? { tool_calls: [piece] } : { content: [piece] };
  const blocks = listOf(piece.parts ?? message.content);
  const parts = [
    ...messageParts({ ...message, role }),
    ...[FORMATS.gemini, FORMATS.converse]
      .flatMap((format) => format.callsIn({ [format.partsField]: blocks }))
      .flatMap((call) => called(call.id, call.tool, call.arguments)),
  ];
  if (!parts.some(({ type }) => type === "call")) return [];
  // A custom provider may return fields of its own beside the calls.
  const rest = isMessage ? without(piece, MESSAGE_FIELDS) : {};
  return Object.values(rest).some(Boolean) ? [...parts, ...said(role, jsonText(rest))] : parts;
}
