import type { Result } from "../domain/result.ts";
import { note, paragraph, type Style, strong } from "./document.ts";
import { changeBlocks, diffSection } from "./story/changes.ts";
import { exampleBlocks } from "./story/examples.ts";
import { experimentSections, type Variant } from "./story/experiment.ts";
import { failuresSection } from "./story/failures.ts";
import { metricBlocks } from "./story/metrics.ts";
import { byTask, worseTasks } from "./story/movement.ts";
import { operationsNote } from "./story/operations.ts";
import { reproduceSection } from "./story/reproduce.ts";
import { present, sideLabel } from "./story/sides.ts";
import { editedSection, movedSection, unsteadySection } from "./story/tasks.ts";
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

const ROOM = { examples: 5, rows: 40, diffLines: 30, characters: 4000 };

/**
 * The same content as the comment, without a final newline. The verdict comes last, since that is what a terminal
 * leaves on screen. `headName` is "head" by default.
 */
export function renderTerminal(result: Result, options: TerminalOptions & { headName?: string }): string {
  const style: Style = { ...ROOM, headName: options.headName ?? "head" };
  const sections = [
    failuresSection(result, style),
    editedSection(result, style),
    unsteadySection(result, style),
    warningsSection(result, style),
    { title: "Setup", blocks: [...changeBlocks(result, style), ...diffSection(result, style).blocks] },
    ...(byTask(worseTasks(result)).length > style.examples ? [movedSection(result, style)] : []),
    reproduceSection(result),
    { title: "Tasks", blocks: exampleBlocks(result, style) },
  ];
  const shown = shownVerdict(result);
  const verdict = [
    paragraph(strong(`${VERDICT_MARKS[shown]} ${verdictLine(result)}`, VERDICT_TONES[shown])),
    note(present(result).map(sideLabel).join(" → ")),
    ...reasonBlocks(result, style),
    ...noticeBlocks(result, style),
    ...metricBlocks(result),
    ...operationsNote(result),
  ];
  return [...sections.map((section) => terminalSection(section, options)), terminalBlocks(verdict, options)]
    .filter(Boolean)
    .join("\n\n");
}

/** Each result compares one variant, as its head, with the same baseline. */
export function renderExperiment(variants: Variant[], options: TerminalOptions): string {
  return experimentSections(variants)
    .map((section) => terminalSection(section, options))
    .filter(Boolean)
    .join("\n\n");
}
