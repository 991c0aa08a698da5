import { markdownTable } from "markdown-table";
import { excerpt } from "../domain/text.ts";
import { type Block, type Item, type Line, type Phrase, phrasesOf, type Section } from "./document.ts";
import { cell, code, fenced, midLine, startingLine } from "./markdown-text.ts";

const NAME_CHARACTERS = 300;

/** `characters` bounds each phrase. */
export function markdownLine(line: Line, characters: number): string {
  return phrasesOf(line)
    .map((phrase) => markdownPhrase(phrase, characters))
    .join("")
    .trim();
}

function markdownPhrase(phrase: Phrase, characters: number): string {
  if (typeof phrase === "string") return midLine(excerpt(phrase, characters));
  const plain = excerpt(phrase.text, Math.min(characters, NAME_CHARACTERS));
  return phrase.type === "strong" ? `**${midLine(plain).trim()}**` : code(plain);
}

export function markdownBlock(block: Block, characters: number): string {
  const write = (line: Line) => startingLine(markdownLine(line, characters));
  const bullets = (items: Item[]) =>
    items.flatMap(({ line, under = [] }) => [`- ${write(line)}`, ...under.map((it) => `  - ${write(it)}`)]);
  switch (block.type) {
    case "paragraph":
      return write(block.line);
    case "note":
      return `<sub>${write(block.line)}</sub>`;
    case "list":
      return bullets(block.items).join("\n");
    case "alert": {
      const lines = block.items.length > 1 ? bullets(block.items) : block.items.map((it) => write(it.line));
      return ["[!IMPORTANT]", ...lines].map((line) => `> ${line}`).join("\n");
    }
    case "listing":
      return fenced(block.text, block.language);
    case "table":
      return markdownTable(
        [block.columns.map((it) => it.title), ...block.rows].map((row) =>
          row.map((it, at) => {
            const markdown = cell(markdownLine(it, characters));
            return block.columns[at]?.numeric ? unbroken(markdown) : markdown;
          }),
        ),
        { align: block.columns.map((it) => (it.numeric ? "r" : "")), alignDelimiters: false },
      );
  }
}

/** A narrow page wraps a table's cells, and should not do so inside "73% → 96%" or an interval. */
function unbroken(markdown: string): string {
  return markdown.replace(/(?<=[\d%]) (?:→|to) (?=[\d+−])/g, (gap) => gap.replaceAll(" ", "\u00a0"));
}

/** Titles hold passgate's own words and counts alone. */
export function markdownSection({ title, blocks, open }: Section, characters: number): string {
  const body = blocks.map((block) => markdownBlock(block, characters));
  return [`<details${open ? " open" : ""}><summary>${title}</summary>`, ...body, "</details>"].join("\n\n");
}
