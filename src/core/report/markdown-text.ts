import { inert, oneLine, visible } from "./plain-text.ts";

/**
 * GitHub finds these in the rendered text, where a backslash is already gone, so only a code span stops them:
 * mentions and addresses, issue and commit references, URLs, emoji and mathematics.
 */
const LIVE = /@|[#!]\d|gh-\d|\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40}\b|:\/\/|www\.|:[\w+-]+:|\$(?!\d)/i;
const OUR_OWN = /^pass@(k|\d+)$/;

/** Plain text as one line of Markdown that shows just that text. Safe in a table cell through `cell`. */
export function text(plain: string): string {
  return startingLine(midLine(plain));
}

/** The same, for text that follows something else on its line. */
export function midLine(plain: string): string {
  return visible(oneLine(plain)).replace(/\S+/g, word);
}

/** Keeps escaped text from opening a heading, a list, a rule, a code block or a workflow command. */
export function startingLine(markdown: string): string {
  return markdown
    .replace(/^ +/, " ")
    .replace(/^( ?)([#:=-]|\+(?= |$))/, "$1\\$2")
    .replace(/^( ?\d+)([.)])(?= |$)/, "$1\\$2");
}

function word(plain: string): string {
  if (!LIVE.test(plain)) return escaped(plain);
  const start = plain.search(/[^("']/);
  const end = plain.split("").findLastIndex((character) => !`)"'.,;?`.includes(character)) + 1;
  const core = plain.slice(start, end);
  return OUR_OWN.test(core) ? plain : `${plain.slice(0, start)}${code(core)}${plain.slice(end)}`;
}

function escaped(plain: string): string {
  return plain
    .replace(/[\\`*~[\]]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll("|", "&#124;");
}

/** Plain text as a code span on one line. */
export function code(plain: string): string {
  const content = verbatim(oneLine(plain));
  if (content.trim() === "") return "` `";
  const ticks = "`".repeat(longestTicks(content) + 1);
  const pad = /^[` ]|[` ]$/.test(content) ? " " : "";
  return `${ticks}${pad}${content}${pad}${ticks}`;
}

/** Plain text as a code block. It must start a line, outside any list or quote. */
export function fenced(plain: string, language = "text"): string {
  const content = verbatim(plain);
  const fence = "`".repeat(Math.max(3, longestTicks(content) + 1));
  return `${fence}${language}\n${content}\n${fence}`;
}

/** Markdown from `text` and `code`, for a table. Parsers disagree about a backslash before an escaped pipe. */
export function cell(markdown: string): string {
  return markdown.replaceAll("\\|", "\\ |").replaceAll("|", "\\|");
}

export function link(label: string, url: string): string {
  if (!/^https?:\/\//i.test(url)) return text(label);
  const target = visible(url).replace(/[\s()<>[\]\\`|]/g, (character) =>
    "()".includes(character) ? `%${character.charCodeAt(0).toString(16)}` : encodeURIComponent(character),
  );
  return `[${text(label)}](${target})`;
}

/** Bots find their comments by an HTML comment in the raw body, whether or not it stands in code. */
function verbatim(plain: string): string {
  return inert(plain).replaceAll("<!--", "<! --");
}

function longestTicks(content: string): number {
  return (content.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
