import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import { claim } from "../../engine/store/out-folder.ts";
import { type Api, createOctokit, statusOf } from "../api.ts";
import { filesIn } from "./archive.ts";
import { apiUrlOf, type Location, locate, tokenFor } from "./location.ts";
import { RESULT_FILES } from "./names.ts";
import { type Archive, archivesOf, fetchArchive, runsFor } from "./runs.ts";

const EARLIER_RUNS = 30;
const EXPIRED = 'The results have expired. Run the job again, or use "passgate compare".';

/** Resolves to the folders written: `out` itself, or a folder in it for each of several suites. */
export async function downloadResults(
  target: string,
  { repo, out }: { repo?: string; out: string },
  tell: (line: string) => void,
): Promise<string[]> {
  const location = await locate(target, repo);
  const octokit = createOctokit(await tokenFor(location.server), tell, apiUrlOf(location.server));
  const api = { octokit, repo: location.repo };
  try {
    const archives = await findArchives(api, location, tell);
    if (archives.length === 0)
      throw new UsageError(
        `No passgate results were uploaded for ${describe(location)}. It may be unfinished, skipped or a repeated verdict, or "Re-run all jobs" has hidden them.`,
      );
    if (archives.every((archive) => archive.expired)) throw new UsageError(EXPIRED);
    const folders: string[] = [];
    for (const { id, slug, expired } of archives) {
      if (expired) tell(`${slug}: ${EXPIRED}`);
      else folders.push(unpack(await fetchArchive(api, id), archives.length > 1 ? join(out, slug) : out));
    }
    return folders;
  } catch (error) {
    throw error instanceof UsageError ? error : new UsageError(explain(error, location));
  }
}

async function findArchives(api: Api, location: Location, tell: (line: string) => void): Promise<Archive[]> {
  const { octokit, repo } = api;
  const { pullRequest = 0, run, artifact } = location;
  if (run !== undefined) {
    const archives = await archivesOf(api, [run]);
    const named = archives.filter(({ id }) => id === artifact);
    return named.length > 0 ? named : archives;
  }
  const { head } = (await octokit.rest.pulls.get({ ...repo, pull_number: pullRequest })).data;
  const current = await archivesOf(
    api,
    (await runsFor(api, head.sha)).map(({ id }) => id),
  );
  if (current.length > 0) return current;

  // A verdict that was repeated has its trials in the run of an earlier commit.
  const parameters = { ...repo, branch: head.ref, event: "pull_request", per_page: EARLIER_RUNS };
  const { workflow_runs: earlier } = (await octokit.rest.actions.listWorkflowRunsForRepo(parameters)).data;
  for (const { id, head_sha, head_repository } of earlier) {
    const archives = head_repository?.full_name === head.repo?.full_name ? await archivesOf(api, [id]) : [];
    if (archives.length === 0) continue;
    tell(`The newest commit has no results. These are from commit ${head_sha.slice(0, 7)}.`);
    return archives;
  }
  return [];
}

function unpack(archive: Uint8Array, folder: string): string {
  const files = filesIn(archive, RESULT_FILES);
  if (files.size === 0) throw new UsageError("The artifact holds no passgate results.");
  claim(folder);
  // Removing first keeps two runs' files apart, and never writes through a link.
  for (const name of RESULT_FILES) rmSync(join(folder, name), { force: true });
  for (const [name, content] of files) writeFileSync(join(folder, name), content);
  return folder;
}

function describe({ repo, pullRequest, run }: Location): string {
  return `${run === undefined ? `pull request ${pullRequest}` : `run ${run}`} of ${repo.owner}/${repo.repo}`;
}

function explain(error: unknown, location: Location): string {
  const status = /rate limit/i.test(messageOf(error)) ? undefined : statusOf(error);
  if (status === 401) return 'GitHub rejected the token. Set a valid one, or run "gh auth login".';
  if (status === 403)
    return `Access to ${describe(location)} is forbidden. The token needs "actions: read", and "pull-requests: read" for a pull request.`;
  if (status === 404)
    return `GitHub did not find ${describe(location)}. Check the number, and that the token can see the repository.`;
  return status === 410
    ? EXPIRED
    : `Could not download the results of ${describe(location)}: ${messageOf(error)}`;
}
