// Searches for the cause of a block in a run that has been stored.
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf, RunStopped, UsageError } from "../../core/domain/errors.ts";
import type { Result } from "../../core/domain/result.ts";
import { summaryOf, type TrialSummary } from "../../core/domain/trial.ts";
import { shellWord } from "../../core/report/story/reproduce.ts";
import { inferredPlan } from "../../core/result/stored-plan.ts";
import { buildSuite } from "../../core/suite/suite.ts";
import { blame } from "../blame/blame.ts";
import { requireKeysAndPrices } from "../run/rounds.ts";
import { enforceMinutes } from "../run/scheduler.ts";
import { subjectsOf } from "../run/side-suites.ts";
import { TrialRunner } from "../run/trial-runner.ts";
import { prepareSides } from "../session/prepare.ts";
import type { JobRequest } from "../session/request.ts";
import { withSession } from "../session/session.ts";
import { openUpstreams } from "../session/sides.ts";
import { type Manifest, readManifest } from "../store/manifest.ts";
import { claim } from "../store/out-folder.ts";
import { BLAME_FILE, PATCH_FILE } from "../store/results.ts";
import { readTrials } from "../store/trial-log.ts";
import { findRepository, resolveCommit } from "../workspace/repository.ts";

/** `request.config` only has to lie in the repository, since the result names its own config. */
export async function blameStored(dir: string, result: Result, request: JobRequest): Promise<Result> {
  claim(dir);
  const manifest = readManifest(dir);
  const trials: TrialSummary[] = [];
  for await (const trial of readTrials(dir)) trials.push(summaryOf(trial));

  return withSession(
    { ...request, ...(await sourceOf(result, manifest, request.config)) },
    async (session) => {
      enforceMinutes(session);
      request.onProgress?.({ phase: "setup", done: 0, planned: 0 });
      if (!session.base) throw new RunStopped(session.unfetched ?? "The base's suite cannot be read.");
      const upstreams = openUpstreams(session);
      const sides = (await prepareSides(session, upstreams)).map((load, index) => {
        if (load.status === "fulfilled") return load.value;
        throw new RunStopped(
          `The ${index === 0 ? "base" : "head"} could not be prepared. ${messageOf(load.reason)}`,
        );
      });
      const { base, head } = subjectsOf(session, sides, manifest.offered);
      const suite = buildSuite(base, head, result.head.date.slice(0, 10));
      requireKeysAndPrices(session, sides, suite);
      const runner = new TrialRunner(session, sides, upstreams);
      // One trial of the base shows which model it uses, and how its tools are described to a reader of replies.
      const lead = trials.find(({ side, offered }) => side === "base" && offered?.length);
      const id = lead && { task: lead.task, wording: lead.wording, side: "base", trial: 0, round: null };
      const preparatory = id ? [await runner.for(suite)(id)] : [];
      const plan = manifest.plan ?? inferredPlan(result, trials, suite.config);
      const run = { suite, plan, trials, charged: [], preparatory, runner, upstreams };
      const scratch = session.workspace.folder();
      const searched = await blame(
        session,
        run,
        { ...result, blame: undefined, blameDetails: undefined },
        scratch,
      );
      rejectUseless(searched, result, session.signal);
      for (const name of [BLAME_FILE, PATCH_FILE]) {
        rmSync(join(dir, name), { force: true });
        if (existsSync(join(scratch, name))) copyFileSync(join(scratch, name), join(dir, name));
      }
      return searched;
    },
  );
}

/** A search that could not run, or that found less than an earlier one, leaves the stored results as they are. */
function rejectUseless(searched: Result, stored: Result, signal: AbortSignal): void {
  const hasCause = ({ blame }: Result) => blame?.some(({ found }) => found);
  if (hasCause(searched)) return;
  const [why = searched.warnings[0]] =
    searched.blameDetails?.evidence.flatMap((it) => (it.found ? [] : it.why)) ?? [];
  if (hasCause(stored))
    throw new RunStopped(`No cause was found this time, so the earlier one is kept. ${why}`);
  if (!searched.blame || (signal.aborted && !searched.operations.blame?.trials))
    throw new RunStopped(`The search could not run. ${why}`);
}

/** The config and the commits that the run measured. For a working tree, that is the snapshot which the run made of it. */
async function sourceOf(result: Result, { identity }: Manifest, near: string) {
  const repository = await findRepository(near);
  if (repository.notGit)
    throw new UsageError("Run this in the repository that was measured, or name its config with --config.");
  const revisionOf = async (side: "base" | "head") => {
    const { sha, label = side, dirty } = result[side] ?? {};
    const commit = (dirty ? identity[`the ${side}'s commit`] : sha) ?? "";
    const found = await resolveCommit(repository, commit).catch(() => {
      const fix = dirty
        ? "It was a working tree with uncommitted changes. Run `passgate compare --blame` there."
        : `Run this in the repository that was measured, after \`git fetch origin ${shellWord(commit)}\`.`;
      throw new UsageError(`This repository does not have the run's ${side}. ${fix}`);
    });
    return { sha: found, label };
  };
  const config = join(repository.root, result.suite.config ?? repository.configPath);
  return { config, base: await revisionOf("base"), head: await revisionOf("head") };
}
