import type { Wording } from "../../domain/task.ts";
import type { TrialId } from "../../domain/trial.ts";

const LONGEST_SLUG = 100;

export function taskAnchor(id: string, wording: Wording): string {
  return `${wording === "head" ? "new-" : ""}task-${slug(id)}`;
}

export function trialAnchor({ task, wording, side, trial }: TrialId): string {
  return `${wording === "head" ? "new-" : ""}trial-${slug(task)}-${slug(side)}-${trial}`;
}

/** The anchor of the step at which a changed task's base and head trials diverge. */
export function partingAnchor(id: string, wording: Wording): string {
  return `parting-${taskAnchor(id, wording)}`;
}

/** The anchor of what went wrong in a task's trial on the head. */
export function failureAnchor(id: string, wording: Wording): string {
  return `failure-${taskAnchor(id, wording)}`;
}

/** Needs no escape in a URL's fragment, and differs for names that differ. */
function slug(name: string): string {
  const safe = name
    .slice(0, LONGEST_SLUG + 1)
    .replace(/[^\w./-]/g, (it) => `~${it.charCodeAt(0).toString(36)}~`);
  return safe.length <= LONGEST_SLUG ? safe : `${safe.slice(0, LONGEST_SLUG)}~${fnv1a(name).toString(36)}`;
}

function fnv1a(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
