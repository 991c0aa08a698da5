import { excerpt } from "../domain/text.ts";
import { type Block, type Line, type Phrase, phrasesOf, type Section, type Table } from "./document.ts";
import { inert, oneLine, visible, withoutCommands } from "./plain-text.ts";

export interface TerminalOptions {
  color: boolean;
  /** In columns; 120 by default. */
  width?: number;
}

const INKS = {
  strong: "1",
  faint: "2",
  name: "36",
  good: "1;32",
  bad: "1;31",
  warn: "1;33",
  added: "32",
  removed: "31",
};
export type Ink = keyof typeof INKS;

const GAP = "  ";
const LONGEST_PHRASE = 4000;
const NARROWEST_COLUMN = 24;

export function paint(text: string, ink: Ink | undefined, { color }: TerminalOptions): string {
  return color && ink && text ? `\u001b[${INKS[ink]}m${text}\u001b[0m` : text;
}

/** Painted text, and the columns that it takes. */
interface Piece {
  text: string;
  width: number;
}

function inkOf(phrase: Phrase): Ink | undefined {
  if (typeof phrase === "string" || phrase.type === "quote") return undefined;
  return phrase.type === "strong" ? (phrase.tone ?? "strong") : "name";
}

function wordsOf(line: Line, options: TerminalOptions, plainInk?: Ink): Piece[] {
  const words: Piece[] = [];
  let continues = false;
  for (const phrase of phrasesOf(line)) {
    const plain = visible(
      oneLine(excerpt(typeof phrase === "string" ? phrase : phrase.text, LONGEST_PHRASE)),
    );
    const quoted = typeof phrase !== "string" && phrase.type === "quote" ? `“${plain.trim()}”` : plain;
    for (const [part] of quoted.matchAll(/ +|[^ ]+/g)) {
      const isWord = !part.startsWith(" ");
      if (isWord) {
        const start = (continues && words.pop()) || { text: "", width: 0 };
        const text = start.text + paint(part, inkOf(phrase) ?? plainInk, options);
        words.push({ text, width: start.width + part.length });
      }
      continues = isWord;
    }
  }
  return words;
}

/** A word longer than the line stays whole, so that an id or a path can be copied. */
function wrapped(words: Piece[], width: number): Piece[] {
  const lines: Piece[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (!last || last.width + 1 + word.width > width) lines.push({ ...word });
    else Object.assign(last, { text: `${last.text} ${word.text}`, width: last.width + 1 + word.width });
  }
  return lines;
}

function widthOf({ width }: TerminalOptions): number {
  return Math.max(40, width || 120);
}

function hanging(lead: string, line: Line, options: TerminalOptions, ink?: Ink): string[] {
  return wrapped(wordsOf(line, options, ink), widthOf(options) - lead.length).map(
    ({ text }, index) => `${index === 0 ? lead : " ".repeat(lead.length)}${text}`,
  );
}

/** A last column of prose wraps, or goes under its row where the others leave it too little room. */
function tableLines({ columns, rows }: Table, options: TerminalOptions): string[] {
  const titles = columns.map(({ title }) => wordsOf(title, options, "faint"));
  const grid = [titles, ...rows.map((row) => row.map((line) => wordsOf(line, options)))];
  const whole = (words: Piece[] = []) => wrapped(words, Infinity)[0] ?? { text: "", width: 0 };
  const widths = columns.map((_, at) => Math.max(...grid.map((row) => whole(row[at]).width)));
  const fixed = columns.at(-1)?.numeric ? columns.length : columns.length - 1;
  const indent = widths.slice(0, fixed).reduce((total, width) => total + width + GAP.length, 0);
  const room = widthOf(options) - indent;
  if (room + GAP.length < 0 && fixed > 2)
    return tableLines(narrower({ type: "table", columns, rows }, fixed), options);
  const fitsBeside = room >= Math.min(NARROWEST_COLUMN, widths[fixed] ?? -Infinity);
  return grid.flatMap((row) => {
    const cells = row.slice(0, fixed).map((words, at) => {
      const { text, width } = whole(words);
      const padding = " ".repeat((widths[at] ?? 0) - width);
      return columns[at]?.numeric ? padding + text : text + padding;
    });
    const prose = row[fixed] ?? [];
    if (!fitsBeside) {
      const under = row === titles ? [] : wrapped(prose, widthOf(options) - 4);
      return [cells.join(GAP), ...under.map(({ text }, index) => `  ${index === 0 ? "↳" : " "} ${text}`)];
    }
    const [first = "", ...rest] = wrapped(prose, room).map(({ text }) => text);
    return [[...cells, first].join(GAP), ...rest.map((text) => " ".repeat(indent) + text)];
  });
}

/** Moves the last of the fixed columns, with its title, into the prose. */
function narrower({ columns, rows }: Table, fixed: number): Table {
  const title = columns[fixed - 1]?.title;
  const join = ([moved = "", prose]: Line[]) => [
    `${title}: `,
    ...phrasesOf(moved),
    ...(prose ? ["; ", ...phrasesOf(prose)] : []),
  ];
  return {
    type: "table",
    columns: [...columns.slice(0, fixed - 1), { title: "" }],
    rows: rows.map((row) => [...row.slice(0, fixed - 1), join(row.slice(fixed - 1))]),
  };
}

const DIFF_INKS: Record<string, Ink> = { "+": "added", "-": "removed", "@": "faint" };

function blockLines(block: Block, options: TerminalOptions): string[] {
  switch (block.type) {
    case "paragraph":
      return hanging("", block.line, options);
    case "note":
      return hanging("", block.line, options, "faint");
    case "alert":
      return block.items.flatMap(({ line }) => hanging("! ", line, options));
    case "list":
      return block.items.flatMap(({ line, under = [] }) => [
        ...hanging("• ", line, options),
        ...under.flatMap((it) => hanging("    ", it, options)),
      ]);
    case "listing":
      return inert(block.text)
        .split("\n")
        .map(
          (line) =>
            `  ${paint(line, block.language === "diff" ? DIFF_INKS[line.charAt(0)] : undefined, options)}`,
        );
    case "table":
      return tableLines(block, options);
  }
}

/** Wrapping can bring any word to the start of a line, so commands are disarmed after it. */
export function terminalBlocks(blocks: readonly Block[], options: TerminalOptions): string {
  const texts = blocks.map((block, index) => {
    const lines = blockLines(block, options).map((line) => line.trimEnd());
    const hugs = index === 0 || block.type === "note" || block.type === "list";
    return `${hugs ? "" : "\n"}${lines.join("\n")}`;
  });
  return withoutCommands(texts.join("\n"));
}

export function terminalSection({ title, blocks }: Section, options: TerminalOptions): string {
  if (blocks.length === 0) return "";
  const rule = "─".repeat(Math.max(2, Math.min(widthOf(options), 80) - title.length - 1));
  return `${paint(title, "strong", options)} ${paint(rule, "faint", options)}\n${terminalBlocks(blocks, options)}`;
}
