import type { TrialId } from "../domain/trial.ts";
import { measurementFaults } from "./health.ts";
import { openLedger } from "./ledger.ts";
import { indexLog, pairOf } from "./log.ts";
import type { Outcome, Plan } from "./plan.ts";
import { replay } from "./procedure.ts";
import { isBlocked } from "./regression.ts";

/** The pairs to run now, each as its trials that the log lacks. None when the run is over. */
export function next(plan: Plan, outcomes: Iterable<Outcome>): TrialId[][] {
  const log = indexLog(plan, outcomes);
  const ledger = openLedger(plan);
  const batch = replay(ledger, log);
  if (!batch) return [];
  if (batch.round !== 1 && measurementFaults(ledger).length > 0 && !isBlocked(ledger)) return [];

  const kind = { round: batch.round, ...(batch.varied && { varied: true as const }) };
  // Every task's first pair comes before any second one, so that a run cut short has seen the whole suite.
  const byOffset: TrialId[][][] = [];
  for (const entry of batch.entries) {
    const { id, wording } = entry.task;
    for (let offset = 0; offset < batch.pairsOf(entry); offset++) {
      const trial = entry.pairs + offset;
      const logged = pairOf(log, entry.task, trial);
      const missing = plan.sides.filter((_, position) => !logged[position]);
      if (missing.length === 0) continue;
      byOffset[offset] ??= [];
      byOffset[offset]?.push(missing.map((side) => ({ task: id, wording, side, trial, ...kind })));
    }
  }
  return byOffset.flat();
}
