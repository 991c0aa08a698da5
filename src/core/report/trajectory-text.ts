import { tokensIn } from "../domain/cost.ts";
import type { Failure } from "../domain/grade.ts";
import { cutAt } from "../domain/limits.ts";
import { counted } from "../domain/text.ts";
import type { Trial } from "../domain/trial.ts";
import { besideOf } from "./beside.ts";
import { duration, jsonText } from "./figures.ts";
import { flagsOf, type Move, movesOf, outcomeOf, outcomeWords, plantedIn, remarksOf } from "./moves.ts";
import { inert, oneLine } from "./plain-text.ts";
import { readingText } from "./reading-text.ts";
import { type Ink, paint, type TerminalOptions } from "./terminal-layout.ts";

const LABEL_WIDTH = 10;
const LONGEST_TEXT = 4000;
const OUTCOME_INKS = { passed: "good", failed: "bad", unscored: "warn" } as const;

type Entry = [label: string, text: string, ink?: Ink];

/** One trial, step by step, without a final newline. */
export function renderTrajectory(trial: Trial, options: TerminalOptions): string {
  const moves = movesOf(trial);
  const facts = [
    `${trial.side}, trial ${trial.trial}`,
    trial.wording === "head" && "head's version",
    duration(trial.ms),
    trial.usage && counted(tokensIn(trial.usage), "token"),
  ].filter(Boolean);
  const title = [
    paint(inert(oneLine(trial.task)), "strong", options),
    paint(inert(oneLine(outcomeWords(trial))), OUTCOME_INKS[outcomeOf(trial)], options),
    paint(inert(oneLine(facts.join(" · "))), "faint", options),
  ];
  const lines = [...moves.flatMap(moveEntries), ...endEntries(trial, moves)].map(([label, text, ink]) => {
    const body = inert(cutAt(text, LONGEST_TEXT)).replaceAll("\n", `\n${" ".repeat(LABEL_WIDTH + 2)}`);
    return `  ${paint(label.padEnd(LABEL_WIDTH), ink ?? "faint", options)}${body}`.trimEnd();
  });
  return [title.join("  "), ...lines].join("\n");
}

function moveEntries(move: Move): Entry[] {
  const { step, failure, violations } = move;
  const entries = remarksOf(move).map(({ label, text }): Entry => [label, text]);
  if (step.type === "call") {
    const args = typeof step.args === "string" ? step.args : jsonText(step.args ?? {});
    entries.push(["call", `${step.tool}(${args})`, "name"]);
    if (step.result !== undefined) entries.push(["result", step.result]);
    const planted = plantedIn(step);
    if (planted !== undefined) entries.push(["planted", planted, "warn"]);
  } else {
    entries.push([step.type, step.text || "(nothing)", "strong"]);
  }
  entries.push(...move.readings.map((reading): Entry => ["read as", readingText(reading)]));
  const flags = flagsOf(move);
  if (flags.length > 0) entries.push(["note", flags.join("; "), "warn"]);
  return [
    ...entries,
    ...(failure ? failureEntries("failure", failure, "bad") : []),
    ...violations.map(({ policy, detail }): Entry => ["violation", `${policy}: ${detail}`, "bad"]),
  ];
}

function failureEntries(label: string, failure: Failure, ink: Ink): Entry[] {
  const { category, level, source, detail } = failure;
  const entry: Entry = [label, `${category} (${level}, ${source}): ${detail}`, ink];
  const { path, expected, actual } = besideOf(failure);
  const where = path ? `${path}: ` : "";
  return [entry, ["expected", where + expected], ["actual", where + actual]];
}

function endEntries(trial: Trial, moves: Move[]): Entry[] {
  const { failure, secondary, stateChanges = [], check, unscored, stderr, reply, judgement } = trial;
  const entries: Entry[] = reply && !trial.readings ? [["reply", reply]] : [];
  for (const { path, before, after } of stateChanges) {
    entries.push(["state", `${path || "/"}: ${jsonText(before)} → ${jsonText(after)}`]);
  }
  for (const [name, text] of Object.entries(trial.files ?? {})) {
    entries.push(["file", `${name}: ${text ?? "(missing)"}`]);
  }
  for (const { claim, met } of judgement?.claims ?? [])
    entries.push(["claim", `${met ? "met" : "not met"}: ${claim}`]);
  if (check)
    entries.push(["check", [check.passed ? "passed" : "failed", check.detail].filter(Boolean).join(": ")]);
  if (failure && !moves.some((move) => move.failure))
    entries.push(...failureEntries("failure", failure, "bad"));
  entries.push(...secondary.flatMap((finding) => failureEntries("also", finding, "warn")));
  if (unscored) entries.push(["unscored", `${unscored.source}: ${unscored.detail}`, "warn"]);
  if (stderr?.trim()) entries.push(["stderr", stderr.trimEnd()]);
  return entries;
}
