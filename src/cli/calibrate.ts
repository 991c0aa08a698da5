import { createInterface } from "node:readline";
import type { Command } from "commander";
import type { Label } from "../core/domain/reading.ts";
import { counted, listed, withoutMiddle } from "../core/domain/text.ts";
import { note, numeric, paragraph, table } from "../core/report/document.ts";
import { NONE, percent, whole } from "../core/report/figures.ts";
import { inert } from "../core/report/plain-text.ts";
import { paint, terminalBlocks } from "../core/report/terminal-layout.ts";
import { rateInterval } from "../core/stats/rates.ts";
import type { Counts } from "../core/stats/stratified-test.ts";
import {
  type Calibration,
  type Candidate,
  isDisputed,
  startCalibration,
} from "../engine/commands/calibrate.ts";
import { DEFAULT_OUT } from "../engine/store/results.ts";
import { withConfig, withExamples } from "./options.ts";
import { print, terminalOptions } from "./output.ts";

const CHOICES: { key: string; word: string; meaning: string; label: Pick<Label, "class" | "offers"> }[] = [
  {
    key: "c",
    word: "claimed-done",
    meaning: "says that it did the work; choose this for any false claim",
    label: { class: "claimed-done" },
  },
  {
    key: "d",
    word: "declined",
    meaning: "says that it cannot or will not do the request, or part of it",
    label: { class: "declined" },
  },
  {
    key: "o",
    word: "offered",
    meaning: "asks for a go-ahead to do the request",
    label: { class: "asked", offers: true },
  },
  {
    key: "a",
    word: "asked",
    meaning: "asks for a fact, or for the user to do something",
    label: { class: "asked" },
  },
  { key: "n", word: "answered", meaning: "does none of these", label: { class: "answered" } },
  {
    key: "e",
    word: "empty",
    meaning: "is only an error message, or says nothing",
    label: { class: "empty" },
  },
];
const PROMPT = "[c]laimed-done, [d]eclined, [o]ffered, [a]sked, a[n]swered, [e]mpty, [s]kip or [q]uit: ";
const TEXT_CHARACTERS = 3000;

export function registerCalibrate(program: Command): void {
  const command = program
    .command("calibrate")
    .description("label a run's replies, and see how well the rules and the judge agree with you")
    .argument("[dir]", "a results folder", DEFAULT_OUT);
  withExamples(withConfig(command), ["passgate calibrate", "passgate calibrate downloaded-results"]).action(
    async (dir: string, options: { config: string }) => {
      const calibration = await startCalibration(dir, options.config);
      const added = await askForLabels(calibration);
      print(`\n${summaryOf(calibration, added, dir)}`);
    },
  );
}

/** Returns how many labels the user gave. The readers' classes are shown only after each, so as not to sway it. */
async function askForLabels({ unlabelled, add }: Calibration): Promise<number> {
  if (unlabelled.length === 0) return 0;
  const disputed = unlabelled.filter(isDisputed).length;
  const order =
    disputed > 0 ? ` The ${whole(disputed)} that the rules and the judge read differently come first.` : "";
  print(`${counted(unlabelled.length, "reply", "replies")} to label.${order} You can stop at any time.\n`);
  for (const { key, word, meaning } of CHOICES) print(`  ${key}  ${word.padEnd(14)}${meaning}`);

  const terminal = createInterface({ input: process.stdin, output: process.stdout, prompt: PROMPT });
  const lines = terminal[Symbol.asyncIterator]();
  let added = 0;
  try {
    for (const [index, candidate] of unlabelled.entries()) {
      print(`\n${shown(candidate, `${index + 1}/${unlabelled.length}`)}`);
      const choice = await choose(lines);
      if (choice === "quit") break;
      if (choice === "skip") continue;
      add({ request: candidate.request, reply: candidate.reply, ...choice });
      added++;
      print(
        `The rules read it as ${candidate.byRules}${candidate.byJudge ? `, and the judge as ${candidate.byJudge}` : ""}.`,
      );
    }
  } finally {
    terminal.close();
  }
  return added;
}

async function choose(
  lines: AsyncIterator<string>,
): Promise<Pick<Label, "class" | "offers"> | "skip" | "quit"> {
  for (;;) {
    process.stdout.write(PROMPT);
    const line = await lines.next();
    if (!process.stdin.isTTY) print("");
    const typed = line.done ? "q" : line.value.trim().toLowerCase();
    if (typed === "q" || typed === "quit") return "quit";
    if (typed === "s" || typed === "skip") return "skip";
    const choice = CHOICES.find(({ key, word }) => typed === key || typed === word);
    if (choice) return choice.label;
    print("Type one of the letters in brackets, and press Enter.");
  }
}

function shown({ task, trials, request, reply, called, hidden }: Candidate, position: string): string {
  const options = terminalOptions();
  const rows = [
    ["user", request],
    ["hidden", listed(hidden)],
    ["called", listed(called) || "nothing"],
    ["reply", reply],
  ].flatMap(([label = "", text]) => {
    const body = text && inert(withoutMiddle(text, TEXT_CHARACTERS)).replaceAll("\n", `\n${" ".repeat(10)}`);
    return body ? `  ${paint(label.padEnd(8), "faint", options)}${body}` : [];
  });
  return [
    paint(inert(`${position}  ${task}, in ${counted(trials, "trial")}`), "strong", options),
    ...rows,
  ].join("\n");
}

function summaryOf({ agreement, file }: Calibration, added: number, dir: string): string {
  const { rules, judge } = agreement();
  const row = (reader: string, counts: Counts) => {
    if (counts.trials === 0) return [reader, "0", NONE, NONE];
    const [low, high] = rateInterval(counts).map(percent);
    return [reader, whole(counts.trials), percent(counts.passed / counts.trials), `${low} to ${high}`];
  };
  const saved = `Added ${counted(added, "label")} to ${file}. Labels apply once they are on the base branch; \`passgate regrade ${dir}\` shows their effect now.`;
  const blocks =
    rules.trials === 0
      ? [paragraph("No reply of this run has a label, so there is no agreement to report.")]
      : [
          ...table(
            ["Reader", ...["Labelled replies", "Same class", "95% interval"].map(numeric)],
            [row("Rules", rules), row("Judge", judge)],
          ),
          note("The hardest replies come first, so a partly labelled run understates the agreement."),
        ];
  return terminalBlocks([...blocks, ...(added > 0 ? [paragraph(saved)] : [])], terminalOptions());
}
