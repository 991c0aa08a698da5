import { groupBy } from "../domain/collections.ts";
import type { TrialId } from "../domain/trial.ts";
import { measurementFaults } from "../gate/health.ts";
import type { TrialOutcome } from "../gate/plan.ts";
import { decide } from "../gate/verdict.ts";
import { lookAtMetric, type MetricLook } from "./metric-test.ts";
import type { Demand } from "./task-test.ts";
import { type Tracking, watchedMetrics } from "./watch.ts";

export function looksOf(tracking: Tracking, trials: readonly TrialOutcome[]): MetricLook[] {
  return watchedMetrics(tracking, trials).map((watched) => lookAtMetric(watched, tracking.tolerance));
}

/** The trials on which the verdict still depends. */
export function blockingDemands(looks: readonly MetricLook[]): Demand[] {
  return looks.flatMap(({ policy, due, taskLooks }) =>
    policy.mode === "block" ? due : taskLooks.flatMap((look) => (look.watched.critical && look.due) || []),
  );
}

/** Whether the trials say enough about the agent, by the rules of a run with one side. */
export function isMeasured({ plan }: Tracking, trials: readonly TrialOutcome[]): boolean {
  const [{ verdict }, gateState] = decide(plan, trials);
  return verdict !== "inconclusive" && gateState.rounds > 0 && measurementFaults(gateState).length === 0;
}

/** The follow-up trials to run after the first round, each in a list of its own. Empty when the run is over. */
export function nextFollowUps(tracking: Tracking, trials: readonly TrialOutcome[]): TrialId[][] {
  const looks = looksOf(tracking, trials);
  const blocking = blockingDemands(looks);
  const demands = blocking.length > 0 ? blocking : looks.flatMap(({ due }) => due);
  if (demands.length === 0 || !isMeasured(tracking, trials)) return [];

  // Metrics share tasks, so one task's trials can meet several demands.
  return [...groupBy(demands, ({ watched }) => watched.task)].flatMap(([{ id, wording }, own]) => {
    const logged = own[0] ? [...own[0].watched.plain, ...own[0].watched.varied] : [];
    const lacking = (varied: true | undefined) => {
      const wanted = Math.max(0, ...own.map((demand) => (demand.varied === varied ? demand.trials : 0)));
      const length = wanted - logged.filter((trial) => trial.varied === varied).length;
      return Array.from({ length }, () => varied && { varied });
    };
    return [...lacking(undefined), ...lacking(true)].map((kind, offset) => [
      { task: id, wording, side: "head", trial: logged.length + offset, round: null, ...kind },
    ]);
  });
}
