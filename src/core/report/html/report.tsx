import { renderToString } from "preact-render-to-string";
import type { Result } from "../../domain/result.ts";
import type { Trial, TrialSummary } from "../../domain/trial.ts";
import { byteLength } from "../plain-text.ts";
import { verdictLine } from "../story/verdict.ts";
import { short } from "./blocks.tsx";
import { renderEvidence } from "./evidence.tsx";
import { renderGrid } from "./grid.tsx";
import { Page, type PageProps } from "./page.tsx";
import { SCRIPT, SCRIPT_HASH } from "./script.ts";
import { CSS } from "./styles.ts";

export { trialsToShow } from "./selection.ts";

/** Under 10 MB, with a margin for the markup that joins the measured parts. */
const PAGE_BYTES = 9_000_000;
const TRAJECTORY_SHARE = 0.5;

const POLICY = [
  "default-src 'none'",
  "style-src 'unsafe-inline'",
  `script-src '${SCRIPT_HASH}'`,
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** report.html. `shown` holds the trials that `trialsToShow` asked for, in its order. */
export function renderReport(result: Result, trials: TrialSummary[], shown: Trial[]): string {
  const all = trials.length > 0 ? trials : shown;
  const bare = {
    result,
    evidence: renderEvidence(result, [], 0),
    grid: { html: "", tasks: 1, omitted: 0 },
    trials: all.length,
  };
  const room = PAGE_BYTES - byteLength(pageHtml(bare));
  const evidence = renderEvidence(result, shown, room * TRAJECTORY_SHARE);
  const grid = renderGrid(result, all, evidence.anchors, room - byteLength(evidence.moved + evidence.others));
  return pageHtml({ ...bare, evidence, grid });
}

function pageHtml(props: PageProps): string {
  return [
    "<!doctype html>",
    '<html lang="en"><head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="color-scheme" content="light dark">',
    '<link rel="icon" href="data:,">',
    renderToString(<title>{short(verdictLine(props.result), 120)} · passgate</title>),
    `<style>${CSS}</style></head><body>`,
    renderToString(<Page {...props} />),
    `<script>${SCRIPT}</script></body></html>\n`,
  ].join("\n");
}
