import { distance } from "fastest-levenshtein";
import type { Acceptance } from "../domain/assessment.ts";
import { UsageError } from "../domain/errors.ts";
import { METRICS } from "../domain/metric.ts";
import type { Task } from "../domain/task.ts";
import { nearest } from "../domain/text.ts";
import type { History } from "./series.ts";

/** A request to start a new reference. */
export interface AcceptRequest {
  by: string;
  /** A reason, which may follow task ids or metrics and a colon. */
  text: string;
  /** The request is written in a workflow, which repeats it in every run until someone removes it. */
  standing?: boolean;
}

/** Splits "calendar, recovery: the tool is retired" at its colon. Both parts are empty if the text has another form. */
export function splitAcceptance(text: string): { list: string; reason: string } {
  const [, list = "", reason = ""] = /^(.+?):\s+(\S.*)$/s.exec(text) ?? [];
  return { list, reason };
}

/** Covers every metric, unless the text starts with names of tasks or metrics. A task's name covers its probes. */
export function acceptanceOf(
  { by, text }: AcceptRequest,
  suite: readonly Pick<Task, "id" | "derivedFrom">[],
): Acceptance {
  const { list, reason } = splitAcceptance(text.trim());
  const names = list.split(/[,\n]/).map((name) => name.trim());
  const known = [...METRICS, ...suite.map(({ id }) => id)];
  const meant = names.map((name) => nearest(name, known) ?? "");
  // A misspelt name must not pass for the start of a reason, which would accept everything.
  const isList = names.some(
    (name, index) => distance(name, meant[index] ?? "") <= Math.min(2, name.length / 4),
  );
  if (!isList) return { by, reason: text.trim(), tasks: [], metrics: [...METRICS] };

  const unknown = names.findIndex((name) => !known.includes(name));
  if (unknown >= 0) {
    throw new UsageError(
      `The acceptance names "${names[unknown]}", which is no task or metric. Did you mean "${meant[unknown]}"? To accept everything, leave out the colon.`,
    );
  }
  const tasks = suite.filter(({ id, derivedFrom = id }) => names.includes(id) || names.includes(derivedFrom));
  return {
    by,
    reason,
    tasks: tasks.map(({ id }) => id),
    metrics: METRICS.filter((it) => names.includes(it)),
  };
}

/** The date on which the history recorded this acceptance, if it has. */
export function acceptedOn({ records }: History, { reason }: Acceptance): string | undefined {
  return records.findLast(({ accepted }) => accepted?.reason === reason)?.date;
}
