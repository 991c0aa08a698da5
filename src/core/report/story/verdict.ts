import type { Verdict } from "../../domain/assessment.ts";
import type { Result } from "../../domain/result.ts";
import { excerpt } from "../../domain/text.ts";
import {
  type Block,
  code,
  paragraph,
  type Section,
  type Style,
  sentences,
  series,
  strong,
  type Tone,
} from "../document.ts";
import { capitalized, sentence, whole } from "../figures.ts";

const NEAR_THE_TOP = 8;
const OUTPUT_LINES = 25;
const OUTPUT_WIDTH = 400;

/** A verdict as it is shown. A pass that carries a regression must not look like a clean one. */
export type ShownVerdict = Verdict | "warning";

export function shownVerdict({ verdict, causes }: Result): ShownVerdict {
  return verdict === "pass" && causes.some(({ accepted }) => !accepted) ? "warning" : verdict;
}

export const VERDICT_ICONS: Record<ShownVerdict, string> = {
  pass: "✅",
  warning: "⚠️",
  blocked: "❌",
  inconclusive: "⚠️",
  skipped: "⏭️",
};

export const VERDICT_MARKS: Record<ShownVerdict, string> = {
  pass: "✓",
  warning: "⚠",
  blocked: "✕",
  inconclusive: "?",
  skipped: "–",
};

export const VERDICT_TONES: Record<ShownVerdict, Tone | undefined> = {
  pass: "good",
  warning: "warn",
  blocked: "bad",
  inconclusive: "warn",
  skipped: undefined,
};

/** "Blocked: refusal calibration regressed". */
export function verdictLine({ verdict, headline }: Result): string {
  return headline ? `${capitalized(verdict)}: ${headline}` : capitalized(verdict);
}

/** Lines after a reason's first are a program's output, such as that of a failed setup, and end with the cause. */
export function reasonBlocks(result: Result, style: Style): Block[] {
  const most = Math.min(style.rows, NEAR_THE_TOP);
  const reasons = result.reasons.map((reason) => reason.trim().split("\n"));
  const openings = reasons.map(([first = ""]) => first);
  const outputs = reasons.slice(0, most).flatMap(([, ...output]): Block[] => {
    const lines = output
      .slice(-Math.min(style.diffLines, OUTPUT_LINES))
      .map((line) => excerpt(line, OUTPUT_WIDTH));
    return lines.length > 0 ? [{ type: "listing", language: "text", text: lines.join("\n") }] : [];
  });
  return [
    ...(openings.length === 1 ? [paragraph(...openings)] : sentences("list", openings, most)),
    ...outputs,
    ...acceptanceBlocks(result, style),
  ];
}

function acceptanceBlocks({ accepted }: Result, style: Style): Block[] {
  if (!accepted) return [];
  const covered = series([...accepted.metrics, ...accepted.tasks].map(code), Math.min(style.rows, 10));
  return [
    paragraph(
      strong("Accepted", "warn"),
      " by ",
      code(accepted.by),
      `: ${sentence(accepted.reason)}`,
      ...(covered.length > 0 ? [" This covers ", ...covered, "."] : []),
    ),
  ];
}

export function noticeBlocks({ notices }: Result, style: Style): Block[] {
  return sentences("alert", notices, Math.min(style.rows, 2 * NEAR_THE_TOP));
}

export function warningsSection({ warnings }: Result, style: Style): Section {
  return {
    title: `Warnings (${whole(warnings.length)})`,
    blocks: sentences("list", warnings, style.rows),
    open: warnings.length <= 3,
  };
}
