import { messageOf, RunStopped, UsageError } from "../../core/domain/errors.ts";
import { type Result, unmeasuredResult } from "../../core/domain/result.ts";
import { type Plan, planOf } from "../../core/gate/plan.ts";
import type { Suite } from "../../core/suite/suite.ts";
import type { BlockedRun } from "../blame/trials.ts";
import { NotOwnFiles } from "../config/named-files.ts";
import { conclude, resultHeading } from "../run/conclude.ts";
import { type Measurement, type MoreTrials, runRounds } from "../run/rounds.ts";
import { endedBy, enforceMinutes } from "../run/scheduler.ts";
import { subjectsOf, suiteOf } from "../run/side-suites.ts";
import { prepareSides } from "../session/prepare.ts";
import type { MeasureOptions } from "../session/request.ts";
import type { Session } from "../session/session.ts";
import { bareSetup, openUpstreams } from "../session/sides.ts";
import { storePlan } from "../store/manifest.ts";
import { claim } from "../store/out-folder.ts";
import { writeTrials } from "../store/trial-log.ts";

/** What a command adds to a run. */
export interface Steering {
  /** May throw `UsageError`, before any trial has run. */
  check?(suite: Suite): void;
  moreTrials?: MoreTrials;
  /** Gives the result in place of the gate alone. */
  conclude?(session: Session, measurement: Measurement, plan: Plan): Result;
  /** Gets what a search for the cause of a block would need. */
  keep?(run: BlockedRun): void;
}

export function unmeasured(
  session: Session,
  known: Pick<Result, "verdict" | "headline" | "reasons"> & Partial<Result>,
): Result {
  const { base, head, workspace, request } = session;
  const setups = { base: base ? bareSetup(session, base) : null, head: bareSetup(session, head) };
  return request.secrets.redactAll(
    unmeasuredResult({ ...resultHeading(session), ...setups, warnings: workspace.warnings, ...known }),
  );
}

/** Throws only `UsageError`; every other ending is a verdict. */
export async function measure(
  session: Session,
  options: MeasureOptions,
  steering: Steering,
): Promise<Result> {
  claim(options.out);
  enforceMinutes(session);
  session.request.onProgress?.({ phase: "setup", done: 0, planned: 0 });
  const upstreams = openUpstreams(session);
  const loads = session.unfetched ? [] : await prepareSides(session, upstreams);
  const incomplete = options.shard && { shard: { ...options.shard, complete: false } };
  const stopped = (reason: string, headline = "nothing was measured") =>
    unmeasured(session, {
      verdict: "inconclusive",
      headline,
      reasons: [reason],
      ...incomplete,
    });
  // An earlier run's trials must not be mistaken for this run's, so they are cleared unless the run is resumed.
  const withNoTrials = async (result: Result) => {
    if (!options.resume) await writeTrials(options.out, []);
    return result;
  };
  const ended = endedBy(session.signal);
  if (ended) return withNoTrials(stopped(ended.reason));
  if (session.unfetched)
    return withNoTrials(stopped(session.unfetched, "the base's suite could not be fetched"));

  const sides = loads.flatMap((load) => (load.status === "fulfilled" ? load.value : []));
  if (sides.length < loads.length) return withNoTrials({ ...loadFailure(session, loads), ...incomplete });

  try {
    steering.check?.(suiteOf(session, subjectsOf(session, sides)));
    const measurement = await runRounds(session, sides, upstreams, {
      ...options,
      followUps: true,
      moreTrials: steering.moreTrials,
    });
    const names = sides.map(({ name }) => name);
    const plan = {
      ...planOf(measurement.suite, names, !options.shard),
      nothingToCompare: session.nothingToCompare,
      acceptance: options.acceptance,
    };
    const result = (steering.conclude ?? conclude)(session, measurement, plan);
    storePlan(options.out, measurement.manifest, session.request.secrets.redactAll(plan));
    steering.keep?.({ ...measurement, charged: measurement.trials, plan, upstreams });
    return options.shard ? asShard(result, options.shard, measurement.ended?.reason) : result;
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const result = stopped(
      error instanceof RunStopped ? error.message : `passgate failed: ${messageOf(error)}`,
    );
    // Mismatched shards are rejected before the log opens. Any other error leaves the log as it is.
    return options.shards && error instanceof RunStopped ? withNoTrials(result) : result;
  }
}

/** If the base does not load, there is nothing to compare with. If only the head does not load, the change broke it. */
function loadFailure(session: Session, loads: PromiseSettledResult<unknown>[]): Result {
  const names = session.base ? ["base", "head"] : ["head"];
  const failures = loads.flatMap((load, index) =>
    load.status === "rejected" ? { side: names[index], error: load.reason } : [],
  );
  const reasons = failures.map(({ side, error }) => `The ${side} could not be prepared. ${messageOf(error)}`);
  const [first] = failures;
  // A file that is invalid on every side was not broken by the change, so it is reported as bad config.
  const last = failures.at(-1)?.error;
  if (last instanceof UsageError && failures.length === loads.length) throw last;
  if (last instanceof NotOwnFiles && failures.at(-1)?.side === "head") throw last;
  const headline = `the ${first?.side} could not be prepared`;
  const blocked = first?.side === "head" && resultHeading(session).command === "compare";
  if (!blocked) return unmeasured(session, { verdict: "inconclusive", headline, reasons });
  return unmeasured(session, {
    verdict: "blocked",
    headline,
    reasons,
    causes: [{ kind: "load", tasks: [], blocks: true }],
  });
}

function asShard(
  result: Result,
  shard: { index: number; count: number },
  endedBecause: string | undefined,
): Result {
  return {
    ...result,
    verdict: "inconclusive",
    headline: `shard ${shard.index}/${shard.count} ${endedBecause ? "did not finish" : "is done"}`,
    reasons: [endedBecause ?? "The job that merges the shards gives the verdict."],
    notices: [],
    causes: [],
    shard: { ...shard, complete: !endedBecause },
  };
}
