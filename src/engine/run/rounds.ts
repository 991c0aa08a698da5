import { unique } from "../../core/domain/collections.ts";
import { type Budget, namedJudge } from "../../core/domain/config.ts";
import { RunStopped, UsageError } from "../../core/domain/errors.ts";
import type { Trial, TrialId, TrialSummary } from "../../core/domain/trial.ts";
import { hollowPassGrader } from "../../core/gate/hollow-passes.ts";
import { next } from "../../core/gate/next.ts";
import type { Ended } from "../../core/gate/plan.ts";
import { planOf } from "../../core/gate/plan.ts";
import { sidesWithoutRequests } from "../../core/result/trial-errors.ts";
import { shardOf } from "../../core/suite/selection.ts";
import { misjudgedTasks, retireByTrials, type Suite } from "../../core/suite/suite.ts";
import type { AgentSetup } from "../agent/agent.ts";
import type { Upstreams } from "../model/upstreams.ts";
import type { MeasureOptions, Progress } from "../session/request.ts";
import { missingKeysOf, type Session } from "../session/session.ts";
import type { Side } from "../session/sides.ts";
import { type Manifest, writeManifest } from "../store/manifest.ts";
import { removeResult } from "../store/results.ts";
import { readTrials, TrialLog } from "../store/trial-log.ts";
import { earlierTrials } from "./earlier-trials.ts";
import { requirePrices } from "./enforce-budget.ts";
import { Scheduler } from "./scheduler.ts";
import { type Offered, type Subjects, subjectsOf, suiteOf, toolNames } from "./side-suites.ts";
import { TrialRunner } from "./trial-runner.ts";

/** Everything that the trials measured. */
export interface Measurement {
  suite: Suite;
  subjects: Subjects;
  trials: TrialSummary[];
  described: Map<Side, AgentSetup>;
  runner: TrialRunner;
  ended?: Ended;
  manifest: Manifest;
}

/** Follow-up trials that something other than the gate asks for, once the gate has all that it needs. */
export type MoreTrials = (suite: Suite, trials: readonly TrialSummary[]) => TrialId[][];

/** The main loop: ask the gate which trials are next, run them, and append them to the log. */
export async function runRounds(
  session: Session,
  sides: readonly Side[],
  upstreams: Upstreams,
  options: MeasureOptions & { followUps: boolean; moreTrials?: MoreTrials },
): Promise<Measurement> {
  const { out, shard, acceptance } = options;
  const names = sides.map((side) => side.name);
  const narrow = (whole: Suite) => (shard ? { ...whole, tasks: shardOf(whole.tasks, shard) } : whole);
  const { manifest, openLog } = await earlierTrials(session, sides, options);
  let subjects = subjectsOf(session, sides, manifest.offered);
  let suite = narrow(suiteOf(session, subjects));
  requireKeysAndPrices(session, sides, suite);
  session.request.secrets.keepNames([
    session.repository.configPath,
    ...sides.flatMap((side) => [side.name, side.checkout.sha]),
    ...suite.tasks.map((task) => task.id),
    ...toolNames(subjects),
  ]);

  let log = await openLog();
  session.defer(() => log.close());
  removeResult(out);
  writeManifest(out, manifest);
  upstreams.resumeFrom(log.summaries);
  const runner = new TrialRunner(session, sides, upstreams);
  const scheduler = new Scheduler(session, shareOf(suite.config.budget, shard?.count), log.summaries);
  const pending = (followUps: boolean) => {
    const pairs = next({ ...planOf(suite, names, followUps), acceptance }, log.summaries);
    return pairs.length === 0 && followUps ? (options.moreTrials?.(suite, log.summaries) ?? []) : pairs;
  };
  const rewriteLog = async (trials: AsyncIterable<Trial>) => {
    log.close();
    log = await TrialLog.create(out, trials);
  };
  const runBatch = async (phase: Progress["phase"]): Promise<boolean> => {
    let pairs = scheduler.ended ? [] : pending(phase === "follow-up");
    const [first] = pairs[0] ?? [];
    if (!first) return false;
    const runOne = runner.for(suite);
    const runAndLog = async (id: TrialId) => log.append(await runOne(id));
    if (runner.awaitsBaseTraffic) {
      const lead = pairs.flat().find(({ side }) => side === names[0]);
      // A resumed run may lack only trials of the head. One of the base's is then repeated, and is not logged twice.
      await scheduler.run([[lead ?? { ...first, side: names[0] ?? "" }]], phase, lead ? runAndLog : runOne);
      pairs = pairs.map((pair) => pair.filter((id) => id !== lead)).filter((pair) => pair.length > 0);
    }
    await scheduler.run(pairs, phase, runAndLog);
    const byRules = runner.takeRulesGrades();
    if (byRules) await rewriteLog(mapped(readTrials(out), byRules));
    return true;
  };

  const missing = options.shards ? pending(false).flat().length : 0;
  if (missing > 0) {
    session.stop(
      new RunStopped(
        `The shards lack ${missing} of the first round's trials. Run the shards that did not finish again.`,
      ),
    );
  }
  await runBatch("screen");

  const reachedModel = sidesWithoutRequests(names, log.summaries).length === 0;
  const offered = offeredIn(sides, log.summaries);
  if (offered && !shard && !scheduler.ended && reachedModel) {
    const assumed = suite;
    subjects = subjectsOf(session, sides, offered);
    suite = suiteOf(session, subjects);
    const misjudged = misjudgedTasks(assumed, suite, toolNames(subjects), log.summaries);
    if (misjudged.size > 0) await rewriteLog(without(misjudged, readTrials(out)));
    writeManifest(out, Object.assign(manifest, { offered }));
    await runBatch("screen");
  }

  do {
    const headTrials = log.summaries.filter((trial) => trial.side === "head");
    if (subjects.base?.tools) suite = retireByTrials(suite, subjects.base, subjects.head, headTrials);
  } while (options.followUps && !shard && reachedModel && (await runBatch("follow-up")));

  // The gate already counts hollow passes (see `hollowPassGrader`) as failures. Once the first round is
  // complete, rewrite the log to match.
  const failHollowPass = !shard && hollowPassGrader(log.summaries, names);
  if (failHollowPass && pending(false).length === 0)
    await rewriteLog(mapped(readTrials(out), failHollowPass));

  const described = new Map(sides.map((side) => [side, describe(side, manifest.observed?.[side.name])]));
  if (offered && shard) {
    const observed = Object.fromEntries([...described].map(([side, setup]) => [side.name, setup]));
    manifest.observed = session.request.secrets.redactAll(observed);
  }
  return { suite, subjects, trials: log.summaries, described, runner, ended: scheduler.ended, manifest };
}

async function* without(tasks: Set<string>, trials: AsyncIterable<Trial>): AsyncIterable<Trial> {
  for await (const trial of trials) if (!tasks.has(trial.task)) yield trial;
}

async function* mapped(trials: AsyncIterable<Trial>, change: (trial: Trial) => Trial): AsyncIterable<Trial> {
  for await (const trial of trials) yield change(trial);
}

/** A job that merges shards may see no traffic of its own. */
function describe(side: Side, stored: AgentSetup | undefined): AgentSetup {
  const live = side.agent.describe();
  return stored && (stored.tools?.length ?? 0) >= (live.tools?.length ?? 0) ? stored : live;
}

export function requireKeysAndPrices(session: Session, sides: readonly Side[], { config }: Suite): void {
  if (session.request.standIn) return;
  const missing = missingKeysOf(session, sides);
  if (missing.length > 0) {
    throw new UsageError(
      `There is no model key. Set ${missing.join(" and ")}, or OPENAI_BASE_URL for a server that needs none.`,
    );
  }
  const models = [
    ...sides.map((side) => side.config.agent.model),
    namedJudge(config)?.model,
    config.user?.model,
  ];
  requirePrices(config, models);
}

function shareOf({ trials, tokens, dollars, minutes }: Budget, shards = 1): Budget {
  return {
    minutes,
    trials: trials && Math.ceil(trials / shards),
    tokens: tokens && tokens / shards,
    dollars: dollars && dollars / shards,
  };
}

/**
 * The tools that users' own agents offered, by side. `undefined` if there is no such agent, or one has no
 * scored trial yet.
 */
function offeredIn(sides: readonly Side[], trials: readonly TrialSummary[]): Offered | undefined {
  const own = sides.filter((side) => side.config.agent.command);
  const bySide = own.map(({ name }) => ({ name, trials: trials.filter((trial) => trial.side === name) }));
  if (own.length === 0 || bySide.some((side) => side.trials.every((trial) => trial.passed === null)))
    return undefined;
  return Object.fromEntries(
    bySide.map((side) => [side.name, unique(side.trials.flatMap((trial) => trial.offered ?? [])).sort()]),
  );
}
