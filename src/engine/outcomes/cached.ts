import { counted, listed } from "../../core/domain/text.ts";
import type { Remarks } from "./coverage.ts";
import type { FileOutcome } from "./outcome.ts";
import type { OutcomeSide } from "./sides.ts";

const FIXES = {
  promptfoo: "Run promptfoo with --no-cache.",
  inspect: "Run Inspect without its cache of model calls.",
};

interface FreshTrials extends Remarks {
  outcomes: FileOutcome[];
}

/**
 * A reply from a cache repeats an earlier trial, and says nothing about this change. Such trials are left out. A task
 * that has no others keeps them as unscored, so that it is still listed, and the run cannot pass.
 */
export function freshTrials({ outcomes, read }: OutcomeSide, side: string): FreshTrials {
  const isCached = ({ recording }: FileOutcome) => !!recording?.cached;
  const cached = outcomes.filter(isCached);
  if (cached.length === 0) return { outcomes, notices: [], faults: [] };
  const measured = new Set(outcomes.filter((outcome) => !isCached(outcome)).map(({ task }) => task));
  const stale = cached.filter(({ task }) => !measured.has(task));
  const kept = [...outcomes.filter((it) => !isCached(it)), ...stale.map((it) => ({ ...it, passed: null }))];

  const count = `${cached.length} of the ${side}'s ${counted(outcomes.length, "trial")}`;
  const found = `Cached replies are not fresh trials, so ${count} did not count.`;
  const fix = read.format === "inspect" ? FIXES.inspect : FIXES.promptfoo;
  if (stale.length === 0) return { outcomes: kept, notices: [`${found} ${fix}`], faults: [] };
  const names = [...new Set(stale.map(({ task }) => task))];
  const reason = `${found} That leaves no trial of ${counted(names.length, "task")}: ${listed(names)}. ${fix}`;
  return { outcomes: kept, notices: [], faults: [{ headline: "the replies came from a cache", reason }] };
}
