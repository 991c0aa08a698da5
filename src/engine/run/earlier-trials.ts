import { RunStopped, UsageError } from "../../core/domain/errors.ts";
import { jsonText } from "../../core/domain/json.ts";
import type { Trial } from "../../core/domain/trial.ts";
import { hashOf } from "../config/folder.ts";
import { version } from "../process/installation.ts";
import type { MeasureOptions } from "../session/request.ts";
import type { Session } from "../session/session.ts";
import { codeHash, type Side, suiteHash } from "../session/sides.ts";
import { type Manifest, readManifest, resumable, shardProblems } from "../store/manifest.ts";
import { readTrials, TrialLog } from "../store/trial-log.ts";
import { gitIfAny } from "../workspace/git.ts";

/** What a run starts from: nothing, its own earlier log, or its shards' logs. */
export async function earlierTrials(
  session: Session,
  sides: readonly Side[],
  { out, resume, shard, shards }: MeasureOptions,
): Promise<{ manifest: Manifest; openLog(): Promise<TrialLog> }> {
  const current: Manifest = { version: 1, identity: await identityOf(session, sides), shard };
  if (resume) return { manifest: resumable(out, current), openLog: () => TrialLog.resume(out) };
  if (!shards) return { manifest: current, openLog: () => TrialLog.create(out) };

  let manifests: Manifest[];
  try {
    manifests = shards.map(readManifest);
  } catch (error) {
    throw error instanceof UsageError
      ? new RunStopped(`A shard's results cannot be read. ${error.message}`)
      : error;
  }
  const problems = shardProblems(manifests, current);
  if (problems.length > 0) throw new RunStopped(`${problems.join(" ")} Run all the jobs again.`);
  return {
    manifest: { ...current, observed: manifests.find((it) => it.observed)?.observed },
    openLog: () => TrialLog.create(out, allOf(shards)),
  };
}

async function* allOf(dirs: readonly string[]): AsyncIterable<Trial> {
  for (const dir of dirs) yield* readTrials(dir);
}

async function identityOf(session: Session, sides: readonly Side[]): Promise<Manifest["identity"]> {
  const identity: Manifest["identity"] = {
    "the passgate version": version(),
    "the filter": hashOf(session.request.filter ?? { ids: [], tags: [] }),
  };
  for (const side of sides) {
    const { name, checkout, config, agent } = side;
    // A larger budget or lower concurrency is the usual reason to resume. None of these changes a trial.
    const { budget, concurrency, blame, history, ...measured } = config;
    const { endpoint, instructions, tools } = agent.describe();
    const described = jsonText([instructions, tools]).replaceAll(checkout.project.folder.root, "");
    identity[`the ${name}'s commit`] =
      checkout.commit ?? hashOf([checkout.sha, codeHash(side), await uncommittedEdits(session)]);
    identity[`the ${name}'s config`] = hashOf([measured, checkout.project.labels]);
    identity[`the ${name}'s tasks`] = suiteHash(checkout.project);
    identity[`the ${name}'s instructions or tools`] = hashOf(described);
    // A server on this machine gets a new port each time that it starts.
    identity[`the ${name}'s endpoint`] = hashOf(
      endpoint?.replace(/^(https?:\/\/(127\.0\.0\.1|localhost)):\d+/, "$1") ?? "",
    );
  }
  return identity;
}

/**
 * Covers only tracked files, because an agent that runs in the checkout may create new ones. The config is
 * hashed separately.
 */
function uncommittedEdits({ repository: { root, configPath } }: Session): Promise<string | undefined> {
  return gitIfAny(root, [
    "diff",
    "--no-ext-diff",
    "--submodule=diff",
    "HEAD",
    "--",
    ".",
    `:(exclude,literal)${configPath}`,
  ]);
}
