import { renderToString } from "preact-render-to-string";
import type { Result } from "../../domain/result.ts";
import type { Trial, TrialSummary } from "../../domain/trial.ts";
import { renderTerminal } from "../terminal.ts";

export function trialsToShow(_result: Result, trials: TrialSummary[]): TrialSummary[] {
  return trials.slice(0, 300);
}

export function renderReport(result: Result, _trials: TrialSummary[], _shown: Trial[]): string {
  return `<!doctype html>${renderToString(<pre>{renderTerminal(result, { color: false })}</pre>)}`;
}
