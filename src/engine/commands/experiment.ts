import { join } from "node:path";
import type { Config } from "../../core/domain/config.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { jsonText } from "../../core/domain/json.ts";
import type { Result } from "../../core/domain/result.ts";
import type { Trial } from "../../core/domain/trial.ts";
import { type HollowPassGrader, hollowPassGrader } from "../../core/gate/hollow-passes.ts";
import { planOf, sharingAlpha } from "../../core/gate/plan.ts";
import { configProblems } from "../../core/suite/config-problems.ts";
import { problemsIn } from "../config/validate.ts";
import { conclude } from "../run/conclude.ts";
import { runRounds } from "../run/rounds.ts";
import { enforceMinutes } from "../run/scheduler.ts";
import { loadAlone } from "../session/load-alone.ts";
import type { JobRequest, MeasureOptions } from "../session/request.ts";
import { type Session, withSession } from "../session/session.ts";
import { storePlan } from "../store/manifest.ts";
import { claim, writeWhole } from "../store/out-folder.ts";
import { EXPERIMENT_FILE, writeResult } from "../store/results.ts";
import { readTrials, writeTrials } from "../store/trial-log.ts";

const BASELINE = "baseline";

export interface Experiment {
  version: 1;
  /** Each comparison's share of `gate.alpha`. */
  alpha: number;
  /** Each result has the baseline as its base, and the variant as its head. */
  variants: { name: string; result: Result }[];
}

/** Runs the config's agent and its variants in one interleaved round, and compares each variant with it. */
export async function experiment(
  request: JobRequest,
  names: string[],
  options: MeasureOptions,
): Promise<Experiment> {
  const { out } = options;
  const { measurement, compared } = await withSession(request, async (session) => {
    const configs = variantConfigs(session, names);
    claim(out);
    enforceMinutes(session);
    const { sides, upstreams } = await loadAlone(session, { [BASELINE]: session.config, ...configs });
    const measurement = await runRounds(session, sides, upstreams, { ...options, followUps: false });
    const heads = sides.filter(({ name }) => name !== BASELINE);
    const compared = heads.map(({ name }) => {
      const plan = sharingAlpha(planOf(measurement.suite, [BASELINE, name], false), heads.length);
      return { name, plan, result: labelled(conclude(session, measurement, plan), name) };
    });
    return { measurement, compared };
  });

  const alpha = measurement.suite.config.gate.alpha / compared.length;
  const found: Experiment = {
    version: 1,
    alpha,
    variants: compared.map(({ name, result }) => ({ name, result })),
  };
  writeWhole(join(out, EXPERIMENT_FILE), `${jsonText(found, 2)}\n`);
  for (const { name, plan, result } of compared) {
    const dir = join(out, name);
    claim(dir);
    await writeTrials(dir, asComparison(out, name, hollowPassGrader(measurement.trials, plan.sides)));
    storePlan(dir, measurement.manifest, { ...plan, sides: ["base", "head"] });
    result.warnings.push(...(await writeResult(dir, result)));
  }
  return found;
}

function variantConfigs({ config, head }: Session, names: string[]): Record<string, Config> {
  const known = Object.keys(config.variants);
  const fail = (path: string[], message: string) =>
    new UsageError(problemsIn(head.project.document, [{ path, message }]));
  if (known.length === 0)
    throw fail(
      [],
      "There are no `variants` to try. Add some, such as variants: { small: { model: my-small-model } }.",
    );
  if (known.includes(BASELINE))
    throw fail(["variants", BASELINE], "`baseline` is the name of `agent` itself. Rename this variant.");
  const unknown = names.find((name) => !known.includes(name));
  if (unknown)
    throw new UsageError(`There is no variant named ${unknown}. The config has ${known.join(", ")}.`);

  const entries = (names.length > 0 ? names : known).map((name) => {
    const changes = config.variants[name];
    // A command agent and the built-in loop share no config keys except `env`.
    const switchesKind = config.agent.command ? changes?.model : changes?.command;
    const variant = {
      ...config,
      agent: { ...(switchesKind ? { env: config.agent.env } : config.agent), ...changes },
    };
    const [problem] = configProblems(variant);
    if (problem) throw fail(["variants", name], problem.message);
    return [name, variant];
  });
  return Object.fromEntries(entries);
}

function labelled(result: Result, name: string): Result {
  return {
    ...result,
    base: result.base && { ...result.base, label: BASELINE },
    head: { ...result.head, label: name },
  };
}

async function* asComparison(
  out: string,
  variant: string,
  failHollowPass: HollowPassGrader = (trial) => trial,
): AsyncIterable<Trial> {
  for await (const trial of readTrials(out)) {
    if (trial.side === BASELINE || trial.side === variant)
      yield { ...failHollowPass(trial), side: trial.side === BASELINE ? "base" : "head" };
  }
}
