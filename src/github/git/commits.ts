import { RunStopped, UsageError } from "../../core/domain/errors.ts";
import type { JobRequest, Revision } from "../../engine/session/request.ts";
import type { PullRequest, Trigger } from "../event/event.ts";
import type { Inputs } from "../event/inputs.ts";
import { warn } from "../log.ts";
import type { Clone } from "./clone.ts";
import { previousRelease } from "./releases.ts";

type Commit = Required<Revision> & { tag?: string };
export type Commits = Pick<JobRequest, "nothingToCompare"> & { base?: Commit; head: Commit };
export type Comparison = Extract<
  Trigger,
  { kind: "pull-request" | "merge-queue" | "push" | "release" | "track" }
>;

/** Resolves and fetches an event's base and head commits. The inputs `base` and `head` each override their side. */
export async function resolveCommits(trigger: Comparison, inputs: Inputs, clone: Clone): Promise<Commits> {
  if ("privileged" in trigger && trigger.privileged) refuseForeignRefs(trigger, inputs);
  const base = inputs.base ? await namedCommit("base", inputs.base, clone) : undefined;
  const named = inputs.head ? await namedCommit("head", inputs.head, clone) : undefined;
  if (trigger.kind === "pull-request") return pullRequestCommits(trigger, { base, head: named }, clone);

  const tag = trigger.kind === "release" ? trigger.tag : undefined;
  const head = named ?? { ...(await fetched(trigger.head || "HEAD", clone, tag)), tag };
  if (trigger.kind === "track") return { head };
  if (base) return { base, head };
  if (trigger.kind === "merge-queue") return { base: await fetched(trigger.base, clone), head };
  if (trigger.kind === "push") return pushCommits(trigger, head, clone);

  const previous = previousRelease(await clone.tags(), head, inputs.tagPattern);
  if (previous) return { base: await fetched(previous.sha, clone, previous.name), head };
  const among = inputs.tagPattern ? `the tags that match ${inputs.tagPattern}` : "the version tags";
  return { head, nothingToCompare: `There is no earlier release among ${among}.` };
}

/** A fork's commits can be fetched from this repository by SHA or by pull request ref, so both forms are refused. */
function refuseForeignRefs(trigger: Comparison, { base, head }: Inputs): void {
  const own = trigger.kind === "pull-request" ? trigger.pullRequest : { head: trigger.head, base: undefined };
  const mayBeForeign = (ref: string | undefined) =>
    ref !== undefined &&
    ref !== own.head &&
    ref !== own.base &&
    /^((refs\/)?pull\/|[0-9a-f]{7,}([~^]|$))/i.test(ref);
  if (mayBeForeign(head) || mayBeForeign(base))
    throw new UsageError(
      'This event has access to repository secrets, so "base" and "head" may name only its branches and tags.',
    );
}

async function fetched(revision: string, clone: Clone, label?: string): Promise<Commit> {
  const sha = await clone.commit(revision);
  return { sha, label: label ?? sha.slice(0, 7) };
}

async function namedCommit(side: string, name: string, clone: Clone): Promise<Commit> {
  const unknown = new UsageError(
    `The input "${side}" is "${name}", which is not a branch, a tag or a full commit SHA.`,
  );
  // git cannot follow `HEAD~2` or `main^` past the edge of a shallow clone.
  const [, stem, step, digits] = /^(.+)([~^])(\d*)$/.exec(name) ?? [];
  if (stem) {
    const count = Number(digits || 1);
    const [generations, parent] = step === "~" || count === 0 ? [count, 0] : [1, count - 1];
    let { sha } = await namedCommit(side, stem, clone);
    for (let back = 0; back < generations; back++) {
      const next = (await clone.parents(sha))[parent];
      if (!next) throw unknown;
      sha = await clone.commit(next);
    }
    return { sha, label: name };
  }
  if (/^([0-9a-f]{40}|[0-9a-f]{64})$/i.test(name))
    return fetched(name, clone).catch(() => Promise.reject(unknown));
  const candidates = [name, `refs/tags/${name}`, `refs/heads/${name.replace(/^origin\//, "")}`];
  const local = await clone.localCommit(name);
  const refs = local || name.startsWith("-") ? new Map<string, string>() : await clone.refs(...candidates);
  const sha = local ?? candidates.map((ref) => refs.get(ref)).find(Boolean);
  if (!sha) throw unknown;
  const commit = await fetched(sha, clone, name);
  const tag = name.replace(/^refs\/tags\//, "");
  const isTag = refs.has(`refs/tags/${tag}`) || (await clone.localCommit(`refs/tags/${tag}`));
  return isTag ? { ...commit, tag } : commit;
}

async function pullRequestCommits(
  { pullRequest, merge }: Extract<Trigger, { kind: "pull-request" }>,
  named: Partial<Commits>,
  clone: Clone,
): Promise<Commits> {
  const label = `pull request ${pullRequest.number}`;
  // GitHub drops a test merge some time after the next one replaces it.
  const testMerge = merge && (await clone.commit(merge).catch(() => undefined));
  if (testMerge && (named.head?.sha ?? testMerge) === testMerge) {
    const [first, second] = await clone.parents(testMerge);
    if (first && second === pullRequest.head) {
      const base = named.base ?? (await fetched(first, clone, pullRequest.baseBranch));
      return { base, head: { sha: testMerge, label } };
    }
  }
  const head = named.head ?? (await fetched(pullRequest.head, clone, label));
  return { base: named.base ?? (await branchPoint(pullRequest, head.sha, clone)), head };
}

/** The merge base: where the pull request branched off its base branch, or last merged it in. */
async function branchPoint(pullRequest: PullRequest, head: string, clone: Clone): Promise<Commit> {
  const tip = await branchTip(pullRequest.baseBranch, clone);
  for (const candidate of [tip, pullRequest.base]) {
    const sha = candidate && (await clone.mergeBase(await clone.commit(candidate), head));
    // After the pull request is merged, the base branch contains the head, so the merge base would be the head itself.
    if (sha && (sha !== head || candidate === pullRequest.base))
      return fetched(sha, clone, pullRequest.baseBranch);
  }
  throw new UsageError('The pull request shares no history with its base branch. Set the input "base".');
}

async function branchTip(branch: string | undefined, clone: Clone): Promise<string | undefined> {
  const ref = `refs/heads/${branch}`;
  const refs = branch ? await clone.refs(ref).catch(() => undefined) : undefined;
  return refs?.get(ref);
}

async function pushCommits(
  { before, defaultBranch }: Extract<Trigger, { kind: "push" }>,
  head: Commit,
  clone: Clone,
): Promise<Commits> {
  if (before) {
    const base = await fetched(before, clone).catch(() => undefined);
    if (base) return { base, head };
    warn(`The commit before this push, ${before}, could not be fetched, as after a forced push.`);
  }
  const tip = await branchTip(defaultBranch, clone);
  const shared = tip && (await clone.mergeBase(await clone.commit(tip), head.sha));
  if (shared && shared !== head.sha) return { base: await fetched(shared, clone, defaultBranch), head };
  // The push may hold many commits, so comparing with the head's parent would test only the last one.
  if (before) {
    throw new RunStopped(
      `The commit before this push, ${before}, could not be fetched, so there is no base to compare with. ` +
        'Run the job again, or after a forced push name a commit in the input "base".',
    );
  }
  const [parent] = await clone.parents(head.sha);
  if (parent) return { base: await fetched(parent, clone), head };
  return { head, nothingToCompare: "This is the first commit of the repository." };
}
