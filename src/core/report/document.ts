import type { Wording } from "../domain/task.ts";

/** What a report says, apart from how Markdown, a terminal or HTML shows it. Every string is plain text. */
export type Phrase =
  | string
  | { type: "code"; text: string }
  | { type: "quote"; text: string }
  | { type: "strong"; text: string; tone?: Tone }
  | { type: "task"; text: string; wording: Wording };

export type Tone = "good" | "bad" | "warn";
export type Line = Phrase | Phrase[];

export interface Item {
  line: Line;
  under?: Line[];
}

export interface Column {
  title: string;
  numeric?: boolean;
}

export interface Table {
  type: "table";
  columns: Column[];
  rows: Line[][];
}

export type Block =
  | { type: "paragraph" | "note"; line: Line }
  | { type: "list" | "alert"; items: Item[] }
  | { type: "listing"; language: "diff" | "sh" | "text"; text: string }
  | Table;

/** Folded in a comment unless `open`. One with no blocks is left out. */
export interface Section {
  title: string;
  blocks: Block[];
  open?: boolean;
}

/** How much a report has room for. */
export interface Style {
  /** How many tasks are shown in full, with the base next to the head. */
  examples: number;
  rows: number;
  diffLines: number;
  /** The maximum length of one sentence, name or quotation. */
  characters: number;
}

export const code = (text: string): Phrase => ({ type: "code", text });
export const quote = (text: string): Phrase => ({ type: "quote", text });
export const strong = (text: string, tone?: Tone): Phrase => ({ type: "strong", text, tone });
export const paragraph = (...line: Phrase[]): Block => ({ type: "paragraph", line });
export const note = (...line: Phrase[]): Block => ({ type: "note", line });
export const numeric = (title: string): Column => ({ title, numeric: true });

export function table(columns: (string | Column)[], rows: Line[][]): Block[] {
  if (rows.length === 0) return [];
  return [
    { type: "table", columns: columns.map((it) => (typeof it === "string" ? { title: it } : it)), rows },
  ];
}

/** The first sentences as a list, and a count of the rest. */
export function sentences(type: "list" | "alert", all: readonly string[], most: number): Block[] {
  if (all.length === 0) return [];
  const lines = all.length > most ? [...all.slice(0, most), andMore(all.length - most)] : all;
  return [{ type, items: lines.map((line) => ({ line })) }];
}

/** Says what a table of at most `most` rows left out. */
export function leftOut(total: number, most: number): Block[] {
  return total > most ? [note(andMore(total - most))] : [];
}

function andMore(count: number): string {
  return `… and ${count.toLocaleString("en-US")} more in result.json.`;
}

/** "a, b, c and 4 more", of phrases. */
export function series(phrases: readonly Phrase[], most: number): Phrase[] {
  const shown = phrases.slice(0, most).flatMap((phrase, index) => (index === 0 ? [phrase] : [", ", phrase]));
  const rest = phrases.length - most;
  return rest > 0 ? [...shown, ` and ${rest.toLocaleString("en-US")} more`] : shown;
}

/** A line's phrases with neighbouring strings joined, so that an escaper sees the words that a reader will. */
export function phrasesOf(line: Line): Phrase[] {
  const phrases: Phrase[] = [];
  for (const phrase of Array.isArray(line) ? line : [line]) {
    const last = phrases.at(-1);
    if (typeof phrase === "string" && typeof last === "string") phrases[phrases.length - 1] = last + phrase;
    else phrases.push(phrase);
  }
  return phrases;
}
