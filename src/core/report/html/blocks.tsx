import type { ComponentChildren } from "preact";
import { excerpt } from "../../domain/text.ts";
import { type Block, type Line, type Phrase, phrasesOf, type Style } from "../document.ts";
import { visible } from "../plain-text.ts";
import { taskAnchor } from "./anchors.ts";

export const STYLE: Style = { examples: 5, rows: 100, diffLines: 1000, characters: 3000 };

const NAME_CHARACTERS = 600;

/** Untrusted text, bounded. preact escapes it. */
export function short(text: string, characters = NAME_CHARACTERS): string {
  return visible(excerpt(text, characters));
}

export function Words({ line }: { line: Line }) {
  return <>{phrasesOf(line).map(phraseNode)}</>;
}

function phraseNode(phrase: Phrase) {
  if (typeof phrase === "string") return short(phrase, STYLE.characters);
  const text = short(phrase.text);
  switch (phrase.type) {
    case "code":
      return <code>{text}</code>;
    case "quote":
      return <q>{text}</q>;
    case "strong":
      return <strong class={phrase.tone}>{text}</strong>;
    case "task":
      return (
        <a class="id" href={`#${taskAnchor(phrase.text, phrase.wording)}`}>
          {text}
        </a>
      );
  }
}

export function Blocks({ blocks }: { blocks: readonly Block[] }) {
  return <>{blocks.map(blockNode)}</>;
}

const DIFF_CLASSES: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk" };

function blockNode(block: Block) {
  switch (block.type) {
    case "paragraph":
    case "note":
      return (
        <p class={block.type === "note" ? "note" : undefined}>
          <Words line={block.line} />
        </p>
      );
    case "list":
    case "alert":
      return (
        <ul class={block.type}>
          {block.items.map(({ line, under }) => (
            <li>
              <Words line={line} />
              {under?.map((it) => (
                <p>
                  <Words line={it} />
                </p>
              ))}
            </li>
          ))}
        </ul>
      );
    case "listing":
      return (
        <pre class={`listing ${block.language}`}>
          {block.text.split("\n").map((line) => (
            <span class={block.language === "diff" ? DIFF_CLASSES[line.charAt(0)] : undefined}>
              {`${visible(line)}\n`}
            </span>
          ))}
        </pre>
      );
    case "table": {
      const align = block.columns.map((column) => (column.numeric ? "n" : undefined));
      return (
        <div class="scroll">
          <table>
            <thead>
              <tr>
                {block.columns.map(({ title }, at) => (
                  <th scope="col" class={align[at]}>
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {block.rows.map((row) => (
                <tr>
                  {row.map((line, at) => (
                    <td class={align[at]}>
                      <Words line={line} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      );
    }
  }
}

export function Fold({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <details class="fold">
      <summary>{title}</summary>
      {children}
    </details>
  );
}
