import type { Assessment } from "../domain/assessment.ts";
import type { Ended, Outcome, Plan } from "./plan.ts";
import { decide } from "./verdict.ts";

export function assess(plan: Plan, outcomes: Iterable<Outcome>, ended?: Ended): Assessment {
  return decide(plan, outcomes, ended)[0];
}
