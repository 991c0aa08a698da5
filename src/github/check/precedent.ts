import type { Acceptance } from "../../core/domain/assessment.ts";
import { acceptedResult } from "../accept/acceptance.ts";
import { acceptedFor, acceptedInQueue, recallState } from "../comment/recall.ts";
import type { Accepted, StoredVerdict } from "../comment/state.ts";
import { pullRequestOf, type Trigger } from "../event/event.ts";
import type { Inputs } from "../event/inputs.ts";
import { warn } from "../log.ts";
import type { Step } from "../step.ts";
import { type ActionOutcome, repeatedOutcome } from "./outcome.ts";

export type Check = Exclude<Trigger, { kind: "command" | "nothing" }>;

/** The verdicts of earlier runs, and any acceptance that a person has given. */
export interface Precedent {
  decided: StoredVerdict[];
  accepted?: Acceptance & Partial<Accepted>;
}

export async function precedentOf(step: Step, trigger: Check, inputs: Inputs): Promise<Precedent> {
  const pullRequest = pullRequestOf(trigger);
  if (!pullRequest && trigger.kind !== "merge-queue")
    return { decided: [], accepted: inputs.accept && { ...inputs.accept, by: step.event.actor } };
  if (inputs.accept)
    warn(
      'The input "accept" is ignored here, since a pull request could set it. Comment /passgate accept <reason>.',
    );
  if (pullRequest) {
    const state = await recallState(step, pullRequest.number);
    const decided = step.comment === "never" ? [] : (state?.decided ?? []);
    return { decided, accepted: acceptedFor(pullRequest.head, state) };
  }
  const queued = trigger.kind === "merge-queue" ? trigger.queued : undefined;
  const accepted = queued === undefined ? undefined : await acceptedInQueue(step, queued);
  return { decided: [], accepted: accepted && { ...accepted, kept: undefined } };
}

/** An earlier verdict that still holds for this commit or these watched files, so that no trial has to run. */
export function standingOutcome(
  { decided, accepted }: Precedent,
  commit: string,
  fingerprint: string | undefined,
): ActionOutcome | undefined {
  const kept = accepted?.kept;
  if (kept && (kept.result.head.sha === commit || (fingerprint && kept.fingerprint === fingerprint)))
    return { ...repeatedOutcome(kept), result: acceptedResult(kept.result, accepted) };
  const earlier = fingerprint && decided.find((item) => item.fingerprint === fingerprint);
  return earlier ? repeatedOutcome(earlier) : undefined;
}

/** The gate applies an acceptance only if it names a task or a metric. */
export function acceptanceForGate({ accepted }: Precedent): Acceptance | undefined {
  const { by = "", reason = "", tasks = [], metrics = [] } = accepted ?? {};
  return tasks.length + metrics.length > 0 ? { by, reason, tasks, metrics } : undefined;
}
