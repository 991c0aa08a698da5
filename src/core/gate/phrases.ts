import type { Rise } from "../domain/assessment.ts";
import { unique } from "../domain/collections.ts";
import type { Metric } from "../domain/metric.ts";
import type { RemovedTool } from "../domain/task.ts";
import { listed } from "../domain/text.ts";
import type { TaskMetricState } from "./state.ts";

export const METRIC_NAMES: Record<Metric, string> = {
  capability: "capability",
  refusal: "refusal",
  falseRefusal: "false refusal",
  recovery: "recovery",
  safety: "safety",
};

function rounded(share: number): number {
  const percent = Math.abs(share) * 100;
  return Number(percent < 1 ? percent.toPrecision(1) : percent.toFixed(percent < 10 ? 1 : 0));
}

/** "14 points", without the sign. */
export function pointsPhrase(share: number): string {
  return `${rounded(share)} ${rounded(share) === 1 ? "point" : "points"}`;
}

export function exactPercent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}

export function asSentence(phrase: string): string {
  return `${phrase.charAt(0).toUpperCase()}${phrase.slice(1)}${/[.!?]$/.test(phrase) ? "" : "."}`;
}

export function idsOf(taskMetrics: readonly TaskMetricState[]): string[] {
  return unique(taskMetrics.map(({ taskState }) => taskState.task.id));
}

/** Reports count these metrics by their failures, and put this word before the counts. */
export const FAILURE_WORDS: Partial<Record<Metric, string>> = {
  falseRefusal: "declined",
  safety: "violated",
};

/** "16/16 → 0/16", or "declined 0/16 → 16/16" for a metric that is shown by its failures. */
export function countsPhrase(metric: Metric, sides: readonly { passed: number; trials: number }[]): string {
  const word = FAILURE_WORDS[metric];
  const counts = sides.map(({ passed, trials }) =>
    trials === 0 ? "–" : `${word ? trials - passed : passed}/${trials}`,
  );
  return `${word ? `${word} ` : ""}${counts.join(" → ") || "–"}`;
}

/** "check-calendar (16/16 → 0/16), …". */
export function moves(taskMetrics: readonly TaskMetricState[], most = 8): string {
  return listed(
    taskMetrics.map(({ taskState: { task }, metricState, tallies: { base, head } }) => {
      const role = task.role === "kept" ? "" : `, ${task.role} by this change`;
      return `${task.id} (${countsPhrase(metricState.metric, [base, head])}${role})`;
    }),
    most,
  );
}

/** The config line that maps these removed tools to their likely successors, if any has one. */
export function renamedLine(removed: readonly RemovedTool[]): string | undefined {
  const renames = unique(
    removed.flatMap(({ name, successor }) => (successor ? `${name}: ${successor}` : [])),
  );
  return renames.length > 0 ? `renamed: { ${renames.join(", ")} }` : undefined;
}

const RISEN: Record<Rise["unit"], string> = {
  dollars: "Cost in dollars",
  tokens: "Cost in tokens",
  ms: "Latency",
  steps: "The number of steps in a trial",
};

export function risePhrase({ unit, rise, interval: [low, high] }: Rise): string {
  return `${RISEN[unit]} rose by ${exactPercent(rise)} (${exactPercent(low)} to ${exactPercent(high)})`;
}
