import type { Result } from "../../domain/result.ts";
import { counted, listed } from "../../domain/text.ts";
import { separateChanges } from "../../suite/setup-changes.ts";
import {
  type Block,
  code,
  note,
  type Phrase,
  paragraph,
  type Section,
  type Style,
  series,
  strong,
} from "../document.ts";
import { setupDiff } from "./setup-diff.ts";

const SHORT_DIFF = 12;

/** What differs between the sides' setups, and which changes of policy wait for the merge. */
export function changeBlocks({ changes, blame }: Result, style: Style): Block[] {
  if (!changes) return [];
  const { changed, same, policy, renamed } = changes;
  const most = Math.min(style.rows, 12);
  const line: Phrase[] = [
    strong("Changed:"),
    ` ${changed.length > 0 ? listed(changed, most) : "nothing in the recorded setup"}.`,
  ];
  if (same.length > 0) line.push(` Same: ${listed(same, most)}.`);
  if (separateChanges(changed).length > 1 && !blame?.some(({ found }) => found)) {
    line.push(" Several things changed at once, so this run cannot say which of them made a difference.");
  }
  const renames = Object.entries(renamed).map(([from, to]) => code(`${from} → ${to}`));
  if (renames.length > 0) line.push(" Renamed: ", ...series(renames, most), ".");
  if (policy.length === 0) return [paragraph(...line)];
  return [
    paragraph(...line),
    paragraph(
      strong("Policy changes that apply after the merge:", "warn"),
      " ",
      ...series(policy.map(code), most),
      ". For these, this run used the base's settings.",
    ),
  ];
}

export function diffSection(result: Result, style: Style): Section {
  const title = "Diff of instructions and tools";
  const lines = setupDiff(result);
  if (lines.length === 0) return { title, blocks: [] };
  const rest = lines.length - style.diffLines;
  return {
    title,
    open: lines.length <= SHORT_DIFF,
    blocks: [
      { type: "listing", language: "diff", text: lines.slice(0, style.diffLines).join("\n") },
      ...(rest > 0 ? [note(`… and ${counted(rest, "more line")}. Both setups are in result.json.`)] : []),
    ],
  };
}
