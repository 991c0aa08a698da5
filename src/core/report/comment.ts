import type { Result } from "../domain/result.ts";
import { excerpt } from "../domain/text.ts";
import { type Block, paragraph, type Style } from "./document.ts";
import { markdownBlock, markdownLine, markdownSection } from "./markdown.ts";
import { link } from "./markdown-text.ts";
import { byteLength } from "./plain-text.ts";
import { type BlameContext, blameBlocks } from "./story/blame.ts";
import { changeBlocks, diffSection } from "./story/changes.ts";
import { diagnosticsSection } from "./story/diagnostics.ts";
import { exampleBlocks } from "./story/examples.ts";
import { failuresSection } from "./story/failures.ts";
import { metricBlocks, repeatsSection } from "./story/metrics.ts";
import { operationsSection } from "./story/operations.ts";
import { reproduceSection } from "./story/reproduce.ts";
import { setupSection } from "./story/setup.ts";
import { editedSection, movedSection, quarantineSection, unsteadySection } from "./story/tasks.ts";
import {
  noticeBlocks,
  reasonBlocks,
  shownVerdict,
  VERDICT_ICONS,
  verdictLine,
  warningsSection,
} from "./story/verdict.ts";

export interface CommentOptions extends BlameContext {
  links?: { report?: string; trajectories?: string; run?: string };
  /** 65,000 by default. */
  maxBytes?: number;
  /** Plain sentences, shown under the verdict. */
  preface?: string[];
  /** Trusted Markdown. */
  footer?: string;
  /** What `git fetch origin` takes to get commits that a clone lacks, such as a test merge commit. */
  fetch?: string[];
}

/** Tried in turn until the comment fits. */
const ROOMS: Style[] = [
  { examples: 5, rows: 1000, diffLines: 400, characters: 4000 },
  { examples: 5, rows: 200, diffLines: 150, characters: 1000 },
  { examples: 5, rows: 60, diffLines: 80, characters: 600 },
  { examples: 4, rows: 20, diffLines: 40, characters: 400 },
  { examples: 3, rows: 8, diffLines: 16, characters: 240 },
  { examples: 1, rows: 3, diffLines: 6, characters: 120 },
];

interface Part {
  markdown: string;
  essential: boolean;
}

export function renderComment(result: Result, options: CommentOptions = {}): string {
  const { maxBytes = 65_000 } = options;
  const joined = (parts: Part[]) => `${parts.map((part) => part.markdown).join("\n\n")}\n`;
  let parts: Part[] = [];
  for (const room of ROOMS) {
    parts = commentParts(result, options, room);
    if (byteLength(joined(parts)) <= maxBytes) return joined(parts);
  }
  while (parts.length > 0 && byteLength(joined(parts)) > maxBytes) {
    parts.splice(
      parts.findLastIndex((part) => !part.essential),
      1,
    );
  }
  return joined(parts);
}

function commentParts(result: Result, options: CommentOptions, style: Style): Part[] {
  const essential = (markdown = ""): Part => ({ markdown, essential: true });
  const optional = (markdown: string): Part => ({ markdown, essential: false });
  const written = (blocks: Block[]) => blocks.map((block) => markdownBlock(block, style.characters));
  const [metricTable, ...legend] = written(metricBlocks(result));
  const sections = [
    diffSection(result, style),
    failuresSection(result, style),
    diagnosticsSection(result, style),
    repeatsSection(result),
    movedSection(result, style),
    quarantineSection(result, style),
    editedSection(result, style),
    unsteadySection(result, style),
    operationsSection(result),
    setupSection(result),
    warningsSection(result, style),
    reproduceSection(result, options.fetch),
  ];
  return [
    essential(heading(result, style)),
    ...written(reasonBlocks(result, style)).map(optional),
    ...written(blameBlocks(result, style, options)).map(optional),
    ...written((options.preface ?? []).map((words) => paragraph(words))).map(optional),
    ...written(noticeBlocks(result, style)).map(optional),
    essential(metricTable),
    ...legend.map(optional),
    ...written([...exampleBlocks(result, style), ...changeBlocks(result, style)]).map(optional),
    essential(linkLine(options.links)),
    ...sections
      .filter((section) => section.blocks.length > 0)
      .map((section) => optional(markdownSection(section, style.characters))),
    essential(options.footer),
  ].filter((part) => part.markdown !== "");
}

function heading(result: Result, style: Style): string {
  const suite = result.suite.name ? ` (${excerpt(result.suite.name, 60)})` : "";
  const words = markdownLine(`${verdictLine(result)}${suite}`, style.characters);
  // A heading drops the hashes at its end.
  return `### ${VERDICT_ICONS[shownVerdict(result)]} ${words.replace(/#$/, "\\#")}`;
}

function linkLine({ report, trajectories, run }: CommentOptions["links"] = {}): string {
  return Object.entries({ Report: report, Trajectories: trajectories, "Workflow run": run })
    .flatMap(([label, url]) => (url ? [link(label, url)] : []))
    .join(" · ");
}
