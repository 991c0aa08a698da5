import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

export function parse(markdown) {
  return fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
}

export function nodesOf(node, type) {
  const below = (node.children ?? []).flatMap((child) => nodesOf(child, type));
  return type === undefined || node.type === type ? [node, ...below] : below;
}

const INLINE_PARENTS = ["paragraph", "heading", "strong", "link", "tableCell"];

/** The text as a reader sees it, with a line for each block and ` | ` between cells. */
export function textOf(node) {
  const gap = node.type === "tableRow" ? " | " : INLINE_PARENTS.includes(node.type) ? "" : "\n";
  return node.value ?? (node.children ?? []).map(textOf).join(gap);
}

/** What GitHub would turn into a mention, a reference or an emoji: it looks at text outside code. */
export function liveWords(tree) {
  return nodesOf(tree, "text").flatMap(
    ({ value }) => value.match(/(?<!\w)@[\w-]+|#\d+|\bGH-\d+|:[a-z_]+:|\b1a2b3c4d\b|\$[a-z]+\$/gi) ?? [],
  );
}

export const COMMAND = /^\s*::|##\[/m;

export const TRICKS = [
  ...["@octocat", "@org/team", "#12", "GH-12", "org/repo#12", "1a2b3c4d", ":tada:", "$x$", "a@example.com"],
  ...[
    "https://example.com/a_b",
    "www.example.com",
    "[a](https://example.com)",
    "![a](x.png)",
    "[^1]",
    "[a]: b",
  ],
  ...[
    "<img src=x>",
    "<script>",
    "</details>",
    "</sub>",
    "<!-- passgate -->",
    "&amp;",
    "&#64;octocat",
    "<a@b.co>",
  ],
  ...[
    "*",
    "**",
    "_",
    "__",
    "~~",
    "`",
    "``",
    "```",
    "~~~",
    "|",
    "\\",
    "\\|",
    "# ",
    "#",
    "- ",
    "+ ",
    "1. ",
    "> ",
  ],
  ...[
    "---",
    "===",
    "[ ] ",
    "::error::x",
    "##[error]",
    "\n",
    "\n\n",
    "\r",
    "\t",
    "    ",
    " ",
    "\u001b[2J",
    "\u202e",
  ],
  ...["(", ")", '"', "'", ".", ":", "!", "a", "é", "日本", "😀"],
];
