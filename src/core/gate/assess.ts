import type { Assessment } from "../domain/assessment.ts";
import { sum } from "../domain/collections.ts";
import { counted } from "../domain/text.ts";
import { likelyRates } from "../stats/rates.ts";
import { withTrials } from "./estimates.ts";
import type { Standing } from "./ledger.ts";
import { METRIC_NAMES, points } from "./phrases.ts";
import type { Ended, Outcome, Plan } from "./plan.ts";
import { type Design, detectableDrop, growthToCatch } from "./power.ts";
import { decide } from "./verdict.ts";

/** A suite is too small where it would miss a drop of this much beyond the tolerance. */
const TOO_COARSE = { block: 0.25, warn: 0.5, off: 1 };
const WORTH_CATCHING = 0.1;

/** The findings and the verdict. `ended` says why the run did not finish, if it did not. */
export function assess(plan: Plan, outcomes: Iterable<Outcome>, ended?: Ended): Assessment {
  const [assessment, ledger] = decide(plan, outcomes, ended);
  for (const standing of ledger.standings) {
    const result = assessment.metrics[standing.metric];
    if (result?.finding !== "within-noise") continue;
    const design = result.tasks > 0 ? designOf(plan, standing) : undefined;
    const drop = design ? detectableDrop(design) : null;
    result.detectable = drop === null ? null : Number(drop.toPrecision(3));
    if (design && (drop === null || drop > TOO_COARSE[result.mode] + result.tolerance)) {
      assessment.notices.push(tooSmall(design, drop));
    }
  }
  return assessment;
}

/** The metric is within noise, so both sides' trials tell what its tasks' rates are. */
function designOf(plan: Plan, { metric, policy, share, sequential, all }: Standing): Design {
  const tasks = withTrials(plan, all.series, 1);
  const pooled = tasks.map(({ base, head }) => ({
    passed: base.passed + head.passed,
    trials: base.trials + head.trials,
  }));
  // The number of pairs that would give the precision of these trials, however unevenly they fell.
  const asPairs = (2 * tasks.length) / sum(tasks, ({ base, head }) => 1 / base.trials + 1 / head.trials);
  const trials = sequential ? plan.trials : Math.round(asPairs);
  return { metric, policy, share, sequential, trials, rates: likelyRates(pooled) };
}

function tooSmall(design: Design, drop: number | null): string {
  const { metric, policy, rates, trials } = design;
  const missed = drop === null ? "any broad drop" : `a broad drop under ${points(drop)}`;
  const size = `${counted(rates.length, `${METRIC_NAMES[metric]} task`)} at ${counted(trials, "trial")} a side`;
  const wanted = policy.tolerance + WORTH_CATCHING;
  const growth = growthToCatch(design, wanted);
  const advice =
    growth === undefined
      ? "Its tasks pass too rarely to fall: add some that the agent passes."
      : `To catch a drop of ${points(wanted)}, add about ${counted(Math.ceil(rates.length * (growth - 1)), "task")} or raise the trials to ${Math.ceil(trials * growth)}.`;
  return `The suite is too small to show ${missed} with ${size}. ${advice}`;
}
