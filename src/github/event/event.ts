import * as z from "zod";
import { UsageError } from "../../core/domain/errors.ts";

export interface PullRequest {
  number: number;
  /** The author's commit, which carries the status. */
  head: string;
  /** May be hours behind the base branch. */
  base: string;
  baseBranch?: string;
  draft: boolean;
  labels: string[];
  fork: boolean;
  /** GitHub withholds the repository's secrets from forks and from Dependabot. */
  secretless: boolean;
}

export interface Command {
  id: number;
  pullRequest: number;
  author: string;
  body: string;
  createdAt?: string;
}

/** What an event asks for, and the commits that it names. */
export type Trigger =
  /** `merge` is the commit that should be GitHub's test merge. */
  | { kind: "pull-request"; pullRequest: PullRequest; merge?: string; privileged: boolean }
  | { kind: "merge-queue"; base: string; head: string; queued?: number }
  | { kind: "push"; before?: string; head: string; defaultBranch?: string; privileged?: boolean }
  | { kind: "release"; head: string; tag?: string }
  /** The default branch under `mode: track`. */
  | { kind: "track"; head: string }
  /** A fork's code, on an event that has access to the repository's secrets. */
  | { kind: "refused"; pullRequest?: PullRequest }
  | { kind: "command"; command: Command }
  | { kind: "nothing"; why: string };

export interface Event {
  name: string;
  payload: unknown;
  sha: string;
  ref: string;
  /** owner/name */
  repository: string;
  actor: string;
}

export const DEPENDABOT = "dependabot[bot]";
const sha = z.string().regex(/^[0-9a-f]{7,64}$/);
const repository = z.object({ full_name: z.string().optional(), id: z.number().optional() }).nullish();
const pullRequestSchema = z.object({
  number: z.int().optional(),
  draft: z.boolean().default(false),
  labels: z.array(z.object({ name: z.string() })).default([]),
  user: z.object({ login: z.string() }).nullish(),
  head: z.object({ sha, repo: repository }),
  base: z.object({ sha, ref: z.string().optional(), repo: repository }),
});
const ownRepository = z.object({ default_branch: z.string().optional() }).optional();

const READERS: Record<string, (event: Event) => Trigger> = {
  pull_request: readPullRequest,
  pull_request_review: readPullRequest,
  pull_request_review_comment: readPullRequest,
  pull_request_target: readPullRequestTarget,
  workflow_run: readWorkflowRun,
  merge_group: readMergeGroup,
  push: readPush,
  release: readRelease,
  issue_comment: readComment,
};

export function triggerOf(event: Event): Trigger {
  return (READERS[event.name] ?? readRef)(event);
}

/**
 * What an event asks for under `mode: track`: a push to the default branch or a schedule is tracked. So is a manual
 * run of that branch if it accepts a fall. Every other event keeps its usual meaning.
 */
export function trackedTriggerOf(event: Event, accepts: boolean): Trigger {
  const usual = triggerOf(event);
  const isManual = event.name === "workflow_dispatch" && accepts;
  const onDefaultBranch = () => {
    const { repository } = parse(event, z.object({ repository: ownRepository }));
    return event.ref === `refs/heads/${repository?.default_branch}`;
  };
  const isTracked = event.name === "schedule" || ((event.name === "push" || isManual) && onDefaultBranch());
  return isTracked && usual.kind !== "nothing" ? { kind: "track", head: event.sha } : usual;
}

export function pullRequestOf(trigger: Trigger | undefined): PullRequest | undefined {
  return trigger?.kind === "pull-request" || trigger?.kind === "refused" ? trigger.pullRequest : undefined;
}

function parse<T>(event: Event, schema: z.ZodType<T>): T {
  const { data, error } = schema.safeParse(event.payload);
  if (data) return data;
  const path = error?.issues[0]?.path.join(".");
  throw new UsageError(`The payload of this ${event.name} event has no valid "${path}".`);
}

function parsePullRequest(event: Event): { pullRequest: PullRequest; own: boolean } {
  const payload = parse(event, z.object({ number: z.int().optional(), pull_request: pullRequestSchema }));
  const { number = payload.number, draft, labels, user, head, base } = payload.pull_request;
  if (number === undefined) throw new UsageError(`The payload of this ${event.name} event has no "number".`);
  const own = sameName(head.repo?.full_name, event.repository);
  // A fork that has been deleted is `null`.
  const fork = head.repo === null || (head.repo?.full_name !== undefined && !own);
  const pullRequest = {
    number,
    head: head.sha,
    base: base.sha,
    baseBranch: base.ref,
    draft,
    labels: labels.map((label) => label.name),
    fork,
    secretless: fork || event.actor === DEPENDABOT || user?.login === DEPENDABOT,
  };
  return { pullRequest, own };
}

function readPullRequest(event: Event): Trigger {
  const { pullRequest } = parsePullRequest(event);
  return { kind: "pull-request", pullRequest, merge: event.sha || undefined, privileged: false };
}

function readPullRequestTarget(event: Event): Trigger {
  const { pullRequest, own } = parsePullRequest(event);
  return own ? { kind: "pull-request", pullRequest, privileged: true } : { kind: "refused", pullRequest };
}

function readWorkflowRun(event: Event): Trigger {
  const run = z.object({
    head_sha: sha,
    head_repository: repository,
    pull_requests: z.array(pullRequestSchema.required({ number: true })).default([]),
  });
  const payload = parse(event, z.object({ workflow_run: run, repository: ownRepository }));
  const { head_sha: head, head_repository, pull_requests } = payload.workflow_run;
  if (!sameName(head_repository?.full_name, event.repository)) return { kind: "refused" };
  // The list also holds pull requests from this repository into its forks.
  const found = pull_requests.find((item) => item.base.repo?.id === item.head.repo?.id);
  if (!found)
    return { kind: "push", head, defaultBranch: payload.repository?.default_branch, privileged: true };
  const { number, base } = found;
  const known = { draft: false, labels: [], fork: false, secretless: false };
  const pullRequest = { number, head, base: base.sha, baseBranch: base.ref, ...known };
  return { kind: "pull-request", pullRequest, privileged: true };
}

function readMergeGroup(event: Event): Trigger {
  const group = z.object({ base_sha: sha, head_sha: sha, head_ref: z.string().default(event.ref) });
  const { base_sha, head_sha, head_ref } = parse(event, z.object({ merge_group: group })).merge_group;
  const queued = /\/pr-(\d+)-[^/]*$/.exec(head_ref)?.[1];
  return { kind: "merge-queue", base: base_sha, head: head_sha, queued: queued ? Number(queued) : undefined };
}

function readPush(event: Event): Trigger {
  const { before, deleted, repository } = parse(
    event,
    z.object({ before: sha.optional(), deleted: z.boolean().optional(), repository: ownRepository }),
  );
  if (deleted) return { kind: "nothing", why: "This push deletes a branch or a tag." };
  if (event.ref.startsWith("refs/tags/")) return readRef(event);
  const known = before && !/^0+$/.test(before) ? before : undefined;
  return { kind: "push", before: known, head: event.sha, defaultBranch: repository?.default_branch };
}

function readRelease(event: Event): Trigger {
  const { release } = parse(event, z.object({ release: z.object({ tag_name: z.string() }) }));
  return { kind: "release", head: event.sha, tag: release.tag_name };
}

/** Tags, manual dispatches and scheduled runs are all compared with the previous release. */
function readRef(event: Event): Trigger {
  return { kind: "release", head: event.sha, tag: /^refs\/tags\/(.+)$/.exec(event.ref)?.[1] };
}

function readComment(event: Event): Trigger {
  const { action, issue, comment } = parse(
    event,
    z.object({
      action: z.string().default("created"),
      issue: z.object({ number: z.int(), pull_request: z.unknown().optional() }),
      comment: z.object({
        id: z.number().default(0),
        body: z.string(),
        user: z.object({ login: z.string() }),
        created_at: z.string().optional(),
      }),
    }),
  );
  // Edits are ignored: other people can edit a comment, and it still shows its original author.
  if (action !== "created" || !issue.pull_request || !/^\s*\/passgate(\s|$)/i.test(comment.body))
    return { kind: "nothing", why: "This is not a new /passgate comment on a pull request." };
  const { id, body, user, created_at: createdAt } = comment;
  return { kind: "command", command: { id, pullRequest: issue.number, author: user.login, body, createdAt } };
}

export function sameName(a: string | undefined, b: string): boolean {
  return a?.toLowerCase() === b.toLowerCase();
}
