import type { Result } from "../domain/result.ts";
import type { Trend } from "../history/trend.ts";
import { note, paragraph, type Style, strong } from "./document.ts";
import { type BlameContext, blameBlocks } from "./story/blame.ts";
import { changeBlocks, diffSection } from "./story/changes.ts";
import { exampleBlocks } from "./story/examples.ts";
import { experimentSections, type Variant } from "./story/experiment.ts";
import { failuresSection } from "./story/failures.ts";
import {
  fallBlocks,
  flakySection,
  runsSection,
  spanPhrase,
  trendHeadline,
  trendSection,
} from "./story/history.ts";
import { metricBlocks } from "./story/metrics.ts";
import { byTask, worseTasks } from "./story/movement.ts";
import { blameCostNote, operationsNote } from "./story/operations.ts";
import { reproduceSection } from "./story/reproduce.ts";
import { present, sideLabel } from "./story/sides.ts";
import { sourceNotes } from "./story/source.ts";
import { editedSection, movedSection, quarantineSection, unsteadySection } from "./story/tasks.ts";
import {
  noticeBlocks,
  reasonBlocks,
  shownVerdict,
  VERDICT_MARKS,
  VERDICT_TONES,
  verdictLine,
  warningsSection,
} from "./story/verdict.ts";
import { type TerminalOptions, terminalBlocks, terminalSection } from "./terminal-layout.ts";

const STYLE: Style = { examples: 5, rows: 40, diffLines: 30, characters: 4000 };
const FLAKY_TASKS = 10;

/**
 * The same content as the comment, without a final newline. The verdict comes last, since that is what a terminal
 * leaves on screen.
 */
export function renderTerminal(result: Result, options: TerminalOptions & BlameContext): string {
  const sections = [
    failuresSection(result, STYLE),
    quarantineSection(result, STYLE),
    editedSection(result, STYLE),
    unsteadySection(result, STYLE),
    warningsSection(result, STYLE),
    { title: "Setup", blocks: [...changeBlocks(result, STYLE), ...diffSection(result, STYLE).blocks] },
    ...(byTask(worseTasks(result)).length > STYLE.examples ? [movedSection(result, STYLE)] : []),
    reproduceSection(result),
    { title: "Tasks", blocks: exampleBlocks(result, STYLE) },
  ];
  const shown = shownVerdict(result);
  const verdict = [
    paragraph(strong(`${VERDICT_MARKS[shown]} ${verdictLine(result)}`, VERDICT_TONES[shown])),
    note(present(result).map(sideLabel).join(" → ")),
    ...sourceNotes(result),
    ...reasonBlocks(result, STYLE),
    ...blameBlocks(result, STYLE, options),
    ...noticeBlocks(result, STYLE),
    ...metricBlocks(result),
    ...operationsNote(result),
  ];
  return [...sections.map((section) => terminalSection(section, options)), terminalBlocks(verdict, options)]
    .filter(Boolean)
    .join("\n\n");
}

/** Only the cause of a block, and what the search cost. */
export function renderBlame(result: Result, options: TerminalOptions & BlameContext): string {
  return terminalBlocks([...blameBlocks(result, STYLE, options), ...blameCostNote(result)], options);
}

/** Each result compares one variant, as its head, with the same baseline. */
export function renderExperiment(variants: Variant[], options: TerminalOptions): string {
  return experimentSections(variants)
    .map((section) => terminalSection(section, options))
    .filter(Boolean)
    .join("\n\n");
}

/** `runs` is how many of the latest runs are listed. */
export function renderHistory(trend: Trend, runs: number, options: TerminalOptions): string {
  const sections = [runsSection(trend, runs), flakySection(trend, FLAKY_TASKS), trendSection(trend, runs)];
  const headline = strong(trendHeadline(trend), trend.falls.length > 0 ? "bad" : undefined);
  const state = [paragraph(headline, ` (${spanPhrase(trend)})`), ...fallBlocks(trend)];
  return [...sections.map((section) => terminalSection(section, options)), terminalBlocks(state, options)]
    .filter(Boolean)
    .join("\n\n");
}
