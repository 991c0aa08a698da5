import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Acceptance } from "../../core/domain/assessment.ts";
import { groupBy, toList, unique } from "../../core/domain/collections.ts";
import type { GateConfig } from "../../core/domain/config.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { METRICS, type Metric } from "../../core/domain/metric.ts";
import type { Result, Setup, TaskResult } from "../../core/domain/result.ts";
import { counted, listed } from "../../core/domain/text.ts";
import type { Trial } from "../../core/domain/trial.ts";
import type { MeasurementFault } from "../../core/gate/health.ts";
import type { GateTask, Plan, TrialOutcome } from "../../core/gate/plan.ts";
import { metricPolicy } from "../../core/gate/policy.ts";
import { buildResult } from "../../core/result/build.ts";
import { freshTrials } from "../outcomes/cached.ts";
import { coverageOf, nothingShared } from "../outcomes/coverage.ts";
import type { ReadOptions } from "../outcomes/options.ts";
import type { FileOutcome, Recording } from "../outcomes/outcome.ts";
import { type OutcomeSide, readOutcomeSides } from "../outcomes/sides.ts";
import { digestOf, instructionsOf, trialOf } from "../outcomes/trials.ts";
import { version } from "../process/installation.ts";
import { claim } from "../store/out-folder.ts";
import { MANIFEST_FILE } from "../store/results.ts";
import { TRIALS_FILE, writeTrials } from "../store/trial-log.ts";

export interface AnalyzeRequest extends ReadOptions {
  head: string;
  base?: string;
  metric?: string;
  k?: number;
  gate?: GateConfig;
  acceptance?: Acceptance;
  /** The results folder. The files' messages and calls are stored there, for the report. */
  out?: string;
}

/** A side's outcomes by task, each task's in the order of its trials. */
type SideOutcomes = Map<string, (TrialOutcome & { recording?: Recording })[]>;

const NAMES_SHOWN = 20;

/** Computes metrics and a verdict from outcomes recorded elsewhere. They are tested once, with no follow-up trials. */
export async function analyze(request: AnalyzeRequest): Promise<Result> {
  const metric = metricNamed(request.metric ?? "capability");
  const files = await readOutcomeSides(request.head, request.base, request);
  const fresh = {
    base: files.base && freshTrials(files.base, "base"),
    head: freshTrials(files.head, "head"),
  };
  const remarks = [
    ...toList(fresh.base),
    fresh.head,
    ...toList(files.base && coverageOf(files.base, files.head)),
  ];
  const head = byTask(fresh.head.outcomes, "head", metric, request);
  const base = fresh.base && byTask(fresh.base.outcomes, "base", metric, request);
  for (const [file, side] of [
    [request.head, head],
    [request.base ?? request.head, base],
  ] as const) {
    if (side?.size === 0)
      throw new UsageError([
        { file, message: `No trial in this file measures ${metric}. Name another metric.` },
      ]);
  }

  const shared = [...head.keys()].filter((id) => !base || base.has(id));
  const sides = base ? [base, head] : [head];
  const trialsOf = shared.flatMap((id) => sides.map((side) => side.get(id) ?? []));
  const fewest = trialsOf.reduce((least, { length }) => Math.min(least, length), trialsOf[0]?.length ?? 1);
  const k = request.k ?? fewest;
  const gate = request.gate ?? { alpha: 0.01 };
  const plan: Plan = {
    sides: base ? ["base", "head"] : ["head"],
    tasks: shared.map((id) => gateTask(id, head.get(id) ?? [])),
    trials: fewest,
    k,
    gate: { ...gate, [metric]: { ...metricPolicy(gate, metric), mode: "block" } },
    budget: {},
    followUps: false,
    recorded: true,
    acceptance: request.acceptance,
  };
  const unmatched = base ? [...tasksOnlyOn("base", base, head), ...tasksOnlyOn("head", head, base)] : [];
  const recorded = recordedTrials(head, base);
  const result = buildResult(
    plan,
    { outcomes: trialsOf.flat(), recorded },
    {
      command: "analyze",
      suite: {},
      base: files.base ? setupOf(request.base ?? request.head, files.base, k) : null,
      head: setupOf(request.head, files.head, k),
      changes: null,
      notices: remarks.flatMap(({ notices }) => notices),
      warnings: unmatchedWarnings(unmatched),
    },
  );
  if (Object.values(result.metrics).some(({ tasks, passK }) => tasks > 0 && passK.head === null))
    result.warnings.push(
      `pass^${k} and pass@${k} are not defined: no task has ${k} scored trials on every side.`,
    );
  const faults = [
    ...files.unfinished.map((reason) => ({ headline: "the harness did not finish", reason })),
    ...(shared.length === 0 ? [nothingShared(files.head, request)] : remarks.flatMap(({ faults }) => faults)),
  ];
  return {
    ...withFaults(result, faults),
    tasks: [...result.tasks, ...unmatched],
    warnings: [...result.warnings, ...files.warnings],
    ...((await storeTrials(recorded, request)) && { storedTrials: true }),
  };
}

/** A fault in the files rules out a pass. A regression that the trials in them show still blocks. */
function withFaults(result: Result, faults: readonly MeasurementFault[]): Result {
  const reasons = faults.map(({ reason }) => reason);
  if (!faults[0] || result.verdict === "blocked")
    return { ...result, notices: [...reasons, ...result.notices] };
  return { ...result, verdict: "inconclusive", headline: faults[0].headline, reasons };
}

function recordedTrials(head: SideOutcomes, base: SideOutcomes | undefined): Trial[] {
  return [...(base?.values() ?? []), ...head.values()].flat().flatMap(({ recording, ...outcome }) => {
    const wording = base && !base.has(outcome.task) ? "head" : "base";
    return recording ? trialOf({ ...outcome, wording }, recording) : [];
  });
}

/** Replaces the trials of an earlier run in the results folder, unless they are what is being analyzed. */
async function storeTrials(trials: Trial[], { out, head, base = head }: AnalyzeRequest): Promise<boolean> {
  if (out === undefined || !trials.some(({ steps }) => steps.length > 0)) return false;
  const inputs = [head, base].map((path) => resolve(path));
  if (inputs.includes(resolve(out)) || inputs.includes(resolve(out, TRIALS_FILE))) return false;
  claim(out);
  rmSync(join(out, MANIFEST_FILE), { force: true });
  await writeTrials(out, trials);
  return true;
}

function metricNamed(name: string): Metric {
  const plain = name.toLowerCase().replace(/[-_ ]/g, "");
  const metric = METRICS.find((each) => each.toLowerCase() === plain);
  if (!metric) throw new UsageError(`There is no metric "${name}". Use one of ${METRICS.join(", ")}.`);
  return metric;
}

function setupOf(label: string, { read, outcomes }: OutcomeSide, k: number): Setup {
  const instructions = instructionsOf(outcomes);
  return {
    sha: null,
    label,
    read,
    model: read.model,
    instructions,
    k,
    passgate: version(),
    date: new Date().toISOString(),
  };
}

/** passgate's own log says which metrics a trial counts under; any other file's trials count under `metric`. */
function byTask(
  rows: readonly FileOutcome[],
  side: string,
  metric: Metric,
  request: AnalyzeRequest,
): SideOutcomes {
  const wanted = request.metric === undefined ? METRICS : [metric];
  const tasks: SideOutcomes = new Map();
  for (const [task, own] of groupBy(rows, (row) => row.task)) {
    const outcomes = own.sort(byTrial).map(({ passed, own, recording }, trial) => {
      const id = {
        task,
        wording: "base",
        side,
        trial,
        round: 1,
        passed,
        outcomes: { [metric]: passed },
      } as const;
      // The file does not say how a trial failed. Failing to decline is taken for the wrong call that it mostly is.
      const severe = metric === "refusal" && passed === false;
      const digest = recording && !request.independentTrials ? digestOf(recording) : undefined;
      if (!own) return { ...id, severe, digest, recording };
      const under = Object.entries(own.outcomes ?? {}).filter(([name]) =>
        wanted.some((each) => each === name),
      );
      return { ...own, ...id, outcomes: Object.fromEntries(under) };
    });
    if (gateTask(task, outcomes).metrics.length > 0) tasks.set(task, outcomes);
  }
  return tasks;
}

function byTrial(a: FileOutcome, b: FileOutcome): number {
  return Number(a.trial) - Number(b.trial) || Number(a.trial > b.trial) - Number(a.trial < b.trial);
}

function gateTask(id: string, trials: readonly TrialOutcome[]): GateTask {
  const metrics = METRICS.filter((metric) => trials.some(({ outcomes }) => metric in outcomes));
  return { id, wording: "base", role: "kept", metrics, critical: false };
}

function tasksOnlyOn(side: "base" | "head", own: SideOutcomes, other: SideOutcomes): TaskResult[] {
  return [...own]
    .filter(([id]) => !other.has(id))
    .flatMap(([id, trials]) =>
      gateTask(id, trials).metrics.map((metric): TaskResult => {
        const count = (outcome: boolean | null) =>
          trials.filter(({ outcomes }) => outcomes[metric] === outcome).length;
        const tally = { passed: count(true), trials: count(true) + count(false), unscored: count(null) };
        const place =
          side === "base"
            ? ({ wording: "base", role: "deleted" } as const)
            : ({ wording: "head", role: "proposed" } as const);
        return {
          id,
          ...place,
          metric,
          critical: false,
          finding: "within-noise",
          base: null,
          head: null,
          [side]: tally,
        };
      }),
    );
}

function unmatchedWarnings(tasks: readonly TaskResult[]): string[] {
  return (["base", "head"] as const).flatMap((side) => {
    const ids = unique(tasks.filter((task) => task[side]).map(({ id }) => id));
    if (ids.length === 0) return [];
    return `${counted(ids.length, "task")} found only on the ${side}, and left out of the figures: ${listed(ids, NAMES_SHOWN)}.`;
  });
}
