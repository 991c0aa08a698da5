import type { Acceptance } from "../domain/assessment.ts";
import { METRICS } from "../domain/metric.ts";
import type { History } from "./series.ts";

/** A request to start a new reference. */
export interface AcceptRequest {
  by: string;
  /** A reason, which may follow task ids or metrics and a colon. */
  text: string;
  /** The request is written in a workflow, which repeats it in every run until someone removes it. */
  standing?: boolean;
}

/** Covers every metric, unless the text starts with names that are all tasks or metrics. */
export function acceptanceOf({ by, text }: AcceptRequest, taskIds: readonly string[]): Acceptance {
  const [, list = "", reason = ""] = /^(.+?):\s+(\S.*)$/s.exec(text.trim()) ?? [];
  const names = list.split(/[,\n]/).map((name) => name.trim());
  const metrics = METRICS.filter((metric) => names.includes(metric));
  const tasks = taskIds.filter((id) => names.includes(id));
  const known = new Set<string>([...metrics, ...tasks]);
  if (names.every((name) => known.has(name))) return { by, reason, tasks, metrics };
  return { by, reason: text.trim(), tasks: [], metrics: [...METRICS] };
}

/** The date on which the history recorded this acceptance, if it has. */
export function acceptedOn({ records }: History, { reason }: Acceptance): string | undefined {
  return records.findLast(({ accepted }) => accepted?.reason === reason)?.date;
}
