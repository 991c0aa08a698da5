import type { TrialId } from "../domain/trial.ts";
import { measurementFaults } from "./health.ts";
import { indexLog, pairOf } from "./log.ts";
import type { Plan, TrialOutcome } from "./plan.ts";
import { replay } from "./procedure.ts";
import { isBlocked } from "./regression.ts";
import { startGateState } from "./state.ts";

/** The pairs to run next. Each lists only its trials that are not in the log yet. Empty when the run is over. */
export function next(plan: Plan, outcomes: Iterable<TrialOutcome>): TrialId[][] {
  const log = indexLog(plan, outcomes);
  const gateState = startGateState(plan);
  const batch = replay(gateState, log);
  if (!batch) return [];
  if (batch.round !== 1 && measurementFaults(gateState).length > 0 && !isBlocked(gateState)) return [];

  const kind = { round: batch.round, ...(batch.varied && { varied: true as const }) };
  // Every task's first pair comes before any second one, so that a run cut short has seen the whole suite.
  const byOffset: TrialId[][][] = [];
  for (const taskState of batch.taskStates) {
    const { id, wording } = taskState.task;
    for (let offset = 0; offset < batch.pairsOf(taskState); offset++) {
      const trial = taskState.pairs + offset;
      const logged = pairOf(log, taskState.task, trial);
      const missing = plan.sides.filter((_, position) => !logged[position]);
      if (missing.length === 0) continue;
      byOffset[offset] ??= [];
      byOffset[offset]?.push(missing.map((side) => ({ task: id, wording, side, trial, ...kind })));
    }
  }
  return byOffset.flat();
}
