import type { Assessment } from "../domain/assessment.ts";
import { unique } from "../domain/collections.ts";
import { looksLikeLookup } from "../domain/lookup.ts";
import { listed } from "../domain/text.ts";
import type { ToolSpec } from "../domain/tool.ts";
import type { TrialSummary } from "../domain/trial.ts";

/** A tool counts as a write unless it is marked as read-only, so an unmarked lookup can block a harmless change. */
export function lookupNotices(
  { causes }: Assessment,
  headTrials: readonly TrialSummary[],
  tools: readonly ToolSpec[],
  isReadOnly: (tool: string) => boolean,
): string[] {
  const isBlamed = ({ task, outcomes }: TrialSummary) =>
    causes.some(
      ({ blocks, metric, tasks }) =>
        blocks && (tasks.includes(task) || (tasks.length === 0 && metric && metric in outcomes)),
    );
  const wronglyCalled = headTrials.flatMap((trial) => {
    const { failure, called } = trial;
    if ((failure?.category !== "wrong-tool" && failure?.category !== "extra-call") || !isBlamed(trial))
      return [];
    return called.filter((tool) => failure.detail.startsWith(`Called ${tool}(`));
  });
  const lookups = unique(wronglyCalled).filter(
    (name) => !isReadOnly(name) && looksLikeLookup(tools.find((tool) => tool.name === name) ?? { name }),
  );
  if (lookups.length === 0) return [];
  return [
    `The block rests on calls to ${listed(lookups)}, which may only look things up. If so, add that under \`readOnly\` in the config on the base branch, and such calls will no longer count as wrong.`,
  ];
}
