import type { Result } from "../../core/domain/result.ts";
import { findingsOf, joinFindings } from "../accept/acceptance.ts";
import { describeFailure } from "../api.ts";
import type { CauseLines } from "../check/causes.ts";
import { type ActionOutcome, canBeAccepted, isRed } from "../check/outcome.ts";
import type { PullRequest } from "../event/event.ts";
import { say, warn } from "../log.ts";
import type { Step } from "../step.ts";
import { describeOutcome, evidenceOf } from "./markdown.ts";
import { acceptedFor, readLive } from "./recall.ts";
import { briefOf, type Links, type State, type StoredVerdict } from "./state.ts";
import { commentOf, readThread, writeComment } from "./thread.ts";

export interface Posted {
  url?: string;
  /** A later run has reported on the same commit, so this one's status would mislead. */
  overtaken?: boolean;
  /** The lines that should have a review comment. Absent if the review comments are to stay as they are. */
  causes?: CauseLines[];
}

export async function updateComment(
  step: Step,
  { number, head }: PullRequest,
  outcome: ActionOutcome,
  links: Links,
): Promise<Posted> {
  if (step.comment === "never") return {};
  try {
    // Read again, since other runs and commands may have written while the trials ran.
    const [thread, live] = await Promise.all([
      readThread(step.api, number),
      readLive(step.api, number).catch(() => undefined),
    ]);
    const existing = commentOf(thread, step.suite.key);
    const previous = existing?.state;
    const later = previous !== undefined && previous.run > step.run.id;
    const sameHead = previous?.head === head;
    const overtaken = later && sameHead && (outcome.kind === "cancelled" || previous.commit !== step.commit);
    if (overtaken || (live ? live.head !== head : later && !sameHead)) {
      say("The pull request has moved on since this run began, so the comment is left as it is.");
      return { overtaken };
    }
    if (!existing && step.comment === "on-change" && !isNews(outcome)) return {};
    const state = nextState(step, head, previous, outcome, links);
    const url = await writeComment(
      step.api,
      number,
      existing,
      describeOutcome(outcome, { links, head }),
      state,
    );
    return { url, causes: state.reviewed ? causesToShow(outcome) : undefined };
  } catch (error) {
    warn(describeFailure("write the comment", "pull-requests: write", error));
    return {};
  }
}

/** A run that reached no verdict of its own says nothing new about the lines. */
function causesToShow({ kind, result, causes = [], searching }: ActionOutcome): CauseLines[] | undefined {
  if (!isRed(result)) return [];
  return kind === "measured" && result.verdict === "blocked" && !searching ? causes : undefined;
}

function isNews({ kind, result }: ActionOutcome): boolean {
  if (kind === "waiting" || kind === "cancelled") return false;
  const moved = Object.values(result.metrics).some(({ finding }) => finding && finding !== "within-noise");
  const flipped = result.tasks.some(({ finding }) => finding === "broke" || finding === "fixed");
  return isRed(result) || moved || flipped || result.causes.length > 0;
}

/** The state to store next. Verdicts reached by trials are kept, whatever later runs do. */
function nextState(
  step: Step,
  head: string,
  previous: State | undefined,
  outcome: ActionOutcome,
  links: Links,
): State {
  const { fingerprint, result } = outcome;
  const kept: StoredVerdict = outcome.kept ?? {
    fingerprint,
    result: briefOf(result),
    findings: joinFindings(result.accepted, findingsOf(result)),
    evidence: evidenceOf(result, { links, head }),
    links,
  };
  const earlier = previous?.decided ?? [];
  const stands = fingerprint !== undefined && decidedByTrials(kept.result);
  return {
    version: 1,
    suite: step.suite,
    head,
    commit: step.commit,
    run: step.run.id,
    open: canBeAccepted(outcome) ? kept : undefined,
    decided: stands ? [kept, ...earlier.filter((item) => item.fingerprint !== fingerprint)] : earlier,
    accepted: acceptedFor(head, previous),
    reviewed: previous?.reviewed || !!outcome.causes?.length || undefined,
  };
}

/**
 * A pass that depends on an acceptance must not be reused for another commit, and a failed setup may work
 * next time.
 */
function decidedByTrials({ verdict, accepted, causes, operations }: Result): boolean {
  if (!operations.head?.trials || causes.some((cause) => cause.kind === "load")) return false;
  return verdict === "blocked" || (verdict === "pass" && !accepted);
}
