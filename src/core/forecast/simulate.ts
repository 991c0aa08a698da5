import { METRICS, type Metric } from "../domain/metric.ts";
import type { GateTask, Plan, Score } from "../gate/plan.ts";
import { batches, enterBatch } from "../gate/procedure.ts";
import { type GateState, startGateState } from "../gate/state.ts";

/** The chance that a trial of a task passes under a metric. */
export type Chance = (task: GateTask, metric: Metric) => number;

/** A score for each set of failed metrics, by bit mask, so that a draw allocates nothing. */
const SCORES = Array.from(
  { length: 2 ** METRICS.length },
  (_, failed): Score => ({
    passed: failed === 0,
    outcomes: Object.fromEntries(METRICS.map((metric, bit) => [metric, (failed & (1 << bit)) === 0])),
  }),
);

/** Takes the gate's steps on drawn outcomes, to their end or until `settled`. */
export function simulate(
  plan: Plan,
  sides: { base: Chance; head: Chance },
  random: () => number,
  settled?: (gateState: GateState) => boolean,
): GateState {
  // One draw serves all of a trial's metrics, since they fail together: a false refusal fails the task too.
  const draw = (task: GateTask, chance: Chance) => {
    const drawn = random();
    let failed = 0;
    for (const metric of task.metrics)
      if (drawn >= chance(task, metric)) failed |= 1 << METRICS.indexOf(metric);
    return SCORES[failed];
  };
  const gateState = startGateState(plan);
  for (const batch of batches(gateState)) {
    enterBatch(gateState, batch, (task) => [draw(task, sides.base), draw(task, sides.head)]);
    if (settled?.(gateState)) break;
  }
  return gateState;
}
