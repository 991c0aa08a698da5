import type { Result } from "../../domain/result.ts";
import type { Trial, TrialSummary } from "../../domain/trial.ts";
import { byteLength } from "../plain-text.ts";
import { verdictLine } from "../story/verdict.ts";
import { htmlDocument } from "./document.tsx";
import { renderEvidence } from "./evidence.tsx";
import { renderGrid } from "./grid.tsx";
import { Page, type PageProps } from "./page.tsx";
import { SCRIPT, SCRIPT_HASH } from "./script.ts";
import { CSS } from "./styles.ts";

export { trialsToShow } from "./selection.ts";

/** Under 10 MB, with a margin for the markup that joins the measured parts. */
const PAGE_BYTES = 9_000_000;
const TRAJECTORY_SHARE = 0.5;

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
  const script = { text: SCRIPT, hash: SCRIPT_HASH };
  return htmlDocument(verdictLine(props.result), CSS, <Page {...props} />, script);
}
