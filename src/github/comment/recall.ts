import { type Api, describeFailure } from "../api.ts";
import type { PullRequest } from "../event/event.ts";
import { warn } from "../log.ts";
import type { Step } from "../step.ts";
import type { Accepted, State } from "./state.ts";
import { commentOf, readThread } from "./thread.ts";

export type LivePullRequest = Pick<PullRequest, "head" | "draft" | "labels"> & {
  repository?: string;
  author?: string;
};

/** The pull request's current state. A re-run gets the first attempt's payload, whose labels and head may be stale. */
export async function readLive({ octokit, repo }: Api, number: number): Promise<LivePullRequest> {
  const { data } = await octokit.rest.pulls.get({ ...repo, pull_number: number });
  return {
    head: data.head.sha,
    draft: data.draft ?? false,
    labels: (data.labels ?? []).map((label) => label.name),
    repository: data.head.repo?.full_name,
    author: data.user?.login,
  };
}

/** The state stored in this suite's comment. Warns and returns `undefined` when the comments cannot be read. */
export async function recallState({ api, suite }: Step, number: number): Promise<State | undefined> {
  try {
    return commentOf(await readThread(api, number), suite.key)?.state;
  } catch (error) {
    warn(describeFailure("look for an earlier verdict or acceptance", "pull-requests: read", error));
    return undefined;
  }
}

export function acceptedFor(head: string, state: State | undefined): Accepted | undefined {
  return state?.head === head ? state.accepted : undefined;
}

/** A push removes a pull request from the merge queue, so its current head is the queued one. */
export async function acceptedInQueue(step: Step, number: number): Promise<Accepted | undefined> {
  const state = await recallState(step, number);
  if (!state?.accepted) return undefined;
  try {
    return acceptedFor((await readLive(step.api, number)).head, state);
  } catch (error) {
    warn(describeFailure("check which commit was accepted", "pull-requests: read", error));
    return undefined;
  }
}
