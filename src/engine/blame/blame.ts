import { join } from "node:path";
import { afterFix } from "../../core/blame/after-fix.ts";
import { SEARCH_LIMITS, searchCauses } from "../../core/blame/search.ts";
import { targetsOf } from "../../core/blame/targets.ts";
import { SearchStopped } from "../../core/blame/tester.ts";
import { type Unit, unitsOf } from "../../core/blame/units.ts";
import { totalCost } from "../../core/domain/cost.ts";
import { messageOf, RunStopped } from "../../core/domain/errors.ts";
import type { Result } from "../../core/domain/result.ts";
import { labelsFileOf } from "../config/labels.ts";
import { checkoutsOf, type Session } from "../session/session.ts";
import { writeWhole } from "../store/out-folder.ts";
import { BLAME_FILE, PATCH_FILE } from "../store/results.ts";
import { TrialLog } from "../store/trial-log.ts";
import { watchedBy } from "../workspace/watch.ts";
import { Change } from "./changed-files.ts";
import { type BlockedRun, VariantTrials } from "./trials.ts";
import { Variants } from "./variants.ts";

/** The result with the cause of its block. It never throws and never changes the verdict. */
export async function blame(session: Session, run: BlockedRun, result: Result, out: string): Promise<Result> {
  const { secrets } = session.request;
  try {
    return secrets.redactAll(await withBlame(session, run, result, out));
  } catch (error) {
    const warning = secrets.redact(`The search for the cause failed: ${messageOf(error)}`);
    return { ...result, warnings: [warning, ...result.warnings] };
  }
}

async function withBlame(session: Session, run: BlockedRun, result: Result, out: string): Promise<Result> {
  const { base, head, repository, workspace, request } = session;
  if (!base?.commit || !head.commit) throw new Error("The run has no two commits to compare.");
  const change = await Change.read(repository.root, base.commit, head.commit, searchedIn(session));
  const units = unitsOf(change.files, run.suite.renames);
  const log = await TrialLog.create(out, run.preparatory, BLAME_FILE);
  session.defer(() => log.close());
  const trials = new VariantTrials(session, run, new Variants(session, change, run.upstreams), log);

  const outOfTime = new RunStopped(`The search reached its limit of ${SEARCH_LIMITS.minutes} minutes.`);
  const timer = setTimeout(() => session.stop(outOfTime), SEARCH_LIMITS.minutes * 60_000);
  const { blame, evidence, fix } = await searchCauses(units, targetsOf(result), trials).finally(() =>
    clearTimeout(timer),
  );

  const patch = fix.length > 0 && (await change.patchTo(await change.commitWithout(fix, workspace.folder())));
  // A patch with a secret redacted would not apply.
  const isStored = !!patch && request.secrets.redact(String(patch)) === String(patch);
  if (isStored) writeWhole(join(out, PATCH_FILE), patch);
  const round = await roundWithout(fix, trials);
  return {
    ...result,
    blame,
    blameDetails: {
      evidence,
      patch: isStored,
      afterFix: round && afterFix(run.plan, result, run.trials, round),
    },
    operations: { ...result.operations, blame: totalCost(log.summaries) },
  };
}

/** Tasks and labels come from the base in every variant, so a change to them cannot be the cause. */
function searchedIn(session: Session): (path: string) => boolean {
  const projects = checkoutsOf(session).map(({ project }) => project);
  const isWatched = watchedBy([(session.base ?? session.head).project, session.head.project]);
  const grading = new Set(
    projects.flatMap(({ written, folder, configPath }) => [
      labelsFileOf(folder, configPath).file,
      ...written.map(({ document }) => document.file),
    ]),
  );
  return (path) => isWatched(path) && !grading.has(path);
}

async function roundWithout(fix: readonly Unit[], trials: VariantTrials) {
  if (fix.length === 0) return undefined;
  return trials.firstRound(fix).catch((error) => {
    if (!(error instanceof SearchStopped)) throw error;
    return undefined;
  });
}
