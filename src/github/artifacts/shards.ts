import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { glob } from "tinyglobby";
import { messageOf, UsageError } from "../../core/domain/errors.ts";
import { slugOf } from "../../engine/store/slug.ts";
import type { Shard } from "../event/inputs.ts";
import type { Step } from "../step.ts";
import { latestAttempts, ownArtifacts } from "./names.ts";
import { offersArtifacts } from "./upload.ts";

export function shardContent({ index, count }: Shard): string {
  return `shard-${index}-of-${count}`;
}

/** Calls `use` with the folder of each shard of this suite in this run. The job checks that the shards match. */
export async function withShards<T>(
  step: Step,
  given: string | undefined,
  use: (folders: string[]) => Promise<T>,
): Promise<T> {
  if (given) {
    const found = await glob("**/run.json", {
      cwd: resolve(step.workspace, given),
      absolute: true,
      dot: true,
    });
    return use(found.sort().map(dirname));
  }
  if (!offersArtifacts(step.server))
    throw new UsageError(
      'The Action cannot download artifacts on this server. Download the shards in an earlier step, and set "shards-dir".',
    );
  const scratch = await mkdtemp(join(process.env.RUNNER_TEMP ?? tmpdir(), "passgate-shards-"));
  try {
    const folders = await download(step, scratch).catch((error) => {
      throw new Error(`Could not download the shards: ${messageOf(error)}`);
    });
    return await use(folders);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function download(step: Step, scratch: string): Promise<string[]> {
  const { default: client } = await import("@actions/artifact");
  const { artifacts } = await client.listArtifacts();
  const shards = latestAttempts(ownArtifacts(artifacts)).filter(
    ({ slug, content }) => slug === slugOf(step.suite.key) && content.startsWith("shard-"),
  );
  const folders: string[] = [];
  for (const { id, name } of shards) {
    step.signal.throwIfAborted();
    const path = join(scratch, name);
    await client.downloadArtifact(id, { path });
    folders.push(path);
  }
  return folders;
}
