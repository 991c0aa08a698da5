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

/** As it is now. A re-run gets the payload of the first attempt, with the labels and head of that time. */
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

/** What this suite's comment remembers. Nothing, with a warning, when the comments cannot be read. */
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

/** A push takes a pull request out of the queue, so its head now is the one that is queued. */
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
