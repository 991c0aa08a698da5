import { setTimeout as sleep } from "node:timers/promises";
import type { Api } from "../api.ts";
import { latestAttempts, ownArtifacts } from "./names.ts";

export interface Run {
  id: number;
  event: string;
  conclusion: string | null;
}

/** One suite's uploaded results. */
export interface Archive {
  id: number;
  run: number;
  slug: string;
  expired: boolean;
  createdAt?: string;
}

/** Newest first. */
export async function runsFor({ octokit, repo }: Api, head: string): Promise<Run[]> {
  const parameters = { ...repo, head_sha: head, per_page: 100 };
  const runs = await octokit.paginate(octokit.rest.actions.listWorkflowRunsForRepo, parameters);
  return runs.filter((run) => run.head_sha === head).sort((a, b) => b.id - a.id);
}

/** The newest archive of each suite in these runs. */
export async function archivesOf({ octokit, repo }: Api, runs: readonly number[]): Promise<Archive[]> {
  const newest = new Map<string, Archive>();
  for (const run of runs) {
    const parameters = { ...repo, run_id: run, per_page: 100 };
    const artifacts = await octokit.paginate(octokit.rest.actions.listWorkflowRunArtifacts, parameters);
    const uploaded = latestAttempts(ownArtifacts(artifacts)).filter(({ content }) => content === "results");
    // Where the Action cannot upload, the workflow does it, and names the artifact with only the suite's slug.
    const byHand = artifacts
      .filter(({ name }) => /^passgate(?!.*shard)[\w-]*$/.test(name))
      .map((item) => ({ ...item, slug: item.name }));
    for (const { id, slug, expired, created_at } of uploaded.length > 0 ? uploaded : byHand) {
      if (id > (newest.get(slug)?.id ?? -1))
        newest.set(slug, { id, run, slug, expired, createdAt: created_at ?? undefined });
    }
  }
  return [...newest.values()];
}

export async function fetchArchive({ octokit, repo }: Api, id: number): Promise<Uint8Array> {
  const { data } = await octokit.rest.actions.downloadArtifact({
    ...repo,
    artifact_id: id,
    archive_format: "zip",
  });
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new Error("the server sent no archive");
}

const POLL_MS = 5_000;
const LONGEST_WAIT_MS = 15 * 60_000;

/** GitHub can re-run jobs only after their whole run has ended, so this waits for the run's other jobs. */
export async function runFailedJobsAgain(
  { octokit, repo }: Api,
  id: number,
  signal: AbortSignal,
): Promise<void> {
  const run = { ...repo, run_id: id };
  const read = () => octokit.rest.actions.getWorkflowRun(run).catch(() => undefined);
  const deadline = Date.now() + LONGEST_WAIT_MS;
  let current = await read();
  while (current?.data.status && current.data.status !== "completed" && Date.now() < deadline) {
    await sleep(POLL_MS, undefined, { signal });
    current = await read();
  }
  if (current?.data.conclusion !== "success") await octokit.rest.actions.reRunWorkflowFailedJobs(run);
}
