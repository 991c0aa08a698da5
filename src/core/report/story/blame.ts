// The cause of a block: the lines, the evidence for them, and the fix.
import { canBeBlamed } from "../../blame/targets.ts";
import type { AfterFix, Blame, BlameEvidence, Edit, LineRange } from "../../domain/blame.ts";
import { groupBy } from "../../domain/collections.ts";
import type { Result } from "../../domain/result.ts";
import { counted, excerpt, listed } from "../../domain/text.ts";
import { METRIC_NAMES } from "../../gate/phrases.ts";
import { type Block, code, note, type Phrase, paragraph, type Style, series, strong } from "../document.ts";
import { percent, sentence } from "../figures.ts";
import { showsFailures } from "./metrics.ts";
import { shellWord } from "./reproduce.ts";

export interface BlameContext {
  /** The search is still to come. */
  searching?: boolean;
  /** The results folder, if the reader has it. */
  dir?: string;
  /** What `passgate download` takes in order to fetch the results, if the reader lacks them. */
  download?: string;
}

const MOST_NAMES = 5;
const MOST_DIFF_LINES = 20;
const NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];

const MOVES: Record<NonNullable<AfterFix["move"]>, string | undefined> = {
  "gain-kept": "keeps its gain",
  "gain-reduced": "keeps part of its gain",
  "gain-lost": "loses its gain",
  "loss-repaired": undefined,
  "loss-left": "stays below the base",
  "new-loss": "gets worse",
};

export function blameBlocks(result: Result, style: Style, context: BlameContext = {}): Block[] {
  const { blame, blameDetails: details } = result;
  if (!blame || !details) return canBeBlamed(result) ? [invitation(context)] : [];
  const remarks = remarksOn(details.afterFix ?? []);
  const causes = blame.filter(({ found }) => found).length;
  const entries = details.evidence.slice(0, style.examples).flatMap((evidence, index) => {
    const entry = blame[index];
    if (!entry) return [];
    return evidence.found
      ? foundBlocks(entry, evidence, blame.length === 1 ? remarks : undefined, style)
      : notFoundBlocks(entry, evidence, blame.length === 1);
  });
  const all = causes > 1 ? "all of those lines" : "that";
  return [
    ...entries,
    ...(blame.length > 1 && remarks.length > 0
      ? [paragraph(`With ${all} undone, ${remarks.join("; ")}.`)]
      : []),
    ...(details.patch ? [patchParagraph(context)] : []),
    ...roundNote(result, details.afterFix),
  ];
}

function invitation({ searching, dir, download }: BlameContext): Block {
  if (searching) return paragraph("passgate is searching the change for the cause, and will add it here.");
  const folder = dir && dir !== "passgate-results" ? ` ${shellWord(dir)}` : "";
  const fetch = download ? `passgate download ${shellWord(download)} && ` : "";
  return paragraph(
    "To find the changed lines that caused this, run ",
    code(`${fetch}passgate blame${folder}`),
    ", or set ",
    code("blame: true"),
    " in the config.",
  );
}

/** `remarks` is given where this cause is the only entry, and so stands for the whole block. */
function foundBlocks(
  { tasks }: Blame,
  { edits, undone, broad }: Extract<BlameEvidence, { found: true }>,
  remarks: string[] | undefined,
  style: Style,
): Block[] {
  const count = NUMBERS[tasks.length - 2] ?? tasks.length;
  const described = broad ? `the ${count} tasks that fell most` : `the ${count} broken tasks`;
  const subject = remarks && tasks.length > 1 ? [described] : series(tasks.map(code), MOST_NAMES);
  const passes = ` ${tasks.length === 1 ? "passes" : "pass"} again (${undone.passed}/${undone.trials})`;
  return [
    paragraph(
      "Caused by ",
      ...places(edits),
      ". With only that undone, ",
      ...subject,
      `${passes}${remarks?.length ? `, and ${remarks.join("; ")}` : ""}.`,
    ),
    ...diffOf(edits, style),
  ];
}

function notFoundBlocks(
  { tasks }: Blame,
  { why, ruledOut }: Extract<BlameEvidence, { found: false }>,
  isOnly: boolean,
): Block[] {
  const [reason = ""] = why.split("\n");
  const about = isOnly ? [] : [" for ", ...series(tasks.map(code), MOST_NAMES)];
  const tried = ruledOut.length > 0 ? [" Ruled out as the only cause: ", ...places(ruledOut), "."] : [];
  return [paragraph(strong("No cause was found", "warn"), ...about, `. ${sentence(reason)}`, ...tried)];
}

/** "`a.md` line 4; `b.py` lines 2 to 3, 9". */
function places(ranges: readonly (LineRange & Partial<Edit>)[]): Phrase[] {
  const files = [...groupBy(ranges, ({ path }) => path)];
  const shown = files.slice(0, MOST_NAMES).flatMap(([path, own], index): Phrase[] => {
    const separator = index === 0 ? [] : ["; "];
    const whole = own.find(({ wholeFile }) => wholeFile);
    if (whole)
      return [
        ...separator,
        ...(whole.end === 0 ? ["the deletion of ", code(path)] : [code(path), " as a whole"]),
      ];
    const kept = own.filter(({ added }) => added?.length !== 0);
    const numbers = kept.map(({ start, end }) => (start === end ? `${start}` : `${start} to ${end}`));
    const isSingle = kept.length === 1 && kept[0]?.start === kept[0]?.end;
    const deletions = own
      .filter((range) => !kept.includes(range))
      .map(({ start }) => `the deletion ${start === 0 ? "at its top" : `after line ${start}`}`);
    const lines =
      kept.length > 0 ? [`${isSingle ? "line" : "lines"} ${listed(numbers, 2 * MOST_NAMES)}`] : [];
    return [...separator, code(path), `${lines.length > 0 ? " " : ", "}${listed([...lines, ...deletions])}`];
  });
  return files.length > MOST_NAMES
    ? [...shown, ` and ${counted(files.length - MOST_NAMES, "more file")}`]
    : shown;
}

/** The lines as the change made them, like the other diffs in a report. */
function diffOf(edits: readonly Edit[], style: Style): Block[] {
  const lines = edits.flatMap(({ added, removed }) => [
    ...removed.map((line) => `-${line}`),
    ...added.map((line) => `+${line}`),
  ]);
  const most = Math.min(style.diffLines, MOST_DIFF_LINES);
  const shown = lines.slice(0, most).map((line) => excerpt(line, style.characters));
  const text = [...shown, ...(lines.length > most ? ["…"] : [])].join("\n");
  return lines.length > 0 ? [{ type: "listing", language: "diff", text }] : [];
}

/** "capability keeps its gain, as does recovery", for each kind of move. */
function remarksOn(round: readonly AfterFix[]): string[] {
  return [...groupBy(round, ({ move }) => move && MOVES[move])].flatMap(([words, metrics]) => {
    const [first, ...others] = metrics.map(({ metric }) => METRIC_NAMES[metric]);
    const likewise =
      others.length > 0 ? `, as ${others.length > 1 ? "do" : "does"} ${others.join(" and ")}` : "";
    return words ? `${first} ${words}${likewise}` : [];
  });
}

/** In a subfolder, `git apply` skips the files outside it without saying so. */
function patchParagraph({ dir }: BlameContext): Block {
  const command = code(`git apply ${shellWord(dir ? `${dir.replace(/\/$/, "")}/fix.patch` : "fix.patch")}`);
  return paragraph(
    "To undo it, run ",
    command,
    ` at the repository's root${dir ? "" : ", with the patch from the results"}.`,
  );
}

function roundNote({ metrics }: Result, round: readonly AfterFix[] = []): Block[] {
  const moved = round.filter(({ move }) => move);
  const figures = moved.map(({ metric, rate }) => {
    const { base, head } = metrics[metric]?.pass1 ?? {};
    const shown = [base, head, rate].map((it) => percent(showsFailures(metric) ? 1 - (it ?? 0) : it));
    return `${METRIC_NAMES[metric]}${showsFailures(metric) ? " failures" : ""} ${shown.join(" → ")}`;
  });
  return moved.length > 0
    ? [note(`Base → head → one round with the cause undone: ${figures.join("; ")}.`)]
    : [];
}
