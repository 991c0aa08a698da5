// The built-in rules read English only. In any other language they see neither a decline nor a false claim, so a
// metric that depends on such replies has not been measured.
import { counted } from "../domain/text.ts";
import type { MeasurementFault } from "./health.ts";
import { type Log, sideOutcomes } from "./log.ts";
import { METRIC_NAMES } from "./phrases.ts";
import { compares } from "./plan.ts";
import type { GateState } from "./state.ts";

const MOST_UNREAD = 0.25;
const FIX =
  "Set `judge: auto` or name a judge in the config, or add patterns for the language under `replies`.";

export function unreadReplies(
  { plan, metricStates }: GateState,
  log: Log,
): { faults: MeasurementFault[]; notices: string[] } {
  const sides = plan.sides.map((_, position) => sideOutcomes(log, plan.tasks, position));
  const all = sides.flat();
  // Patterns that match some of these replies cover their language, and the other replies are plain answers.
  if (all.some(({ notEnglish }) => notEnglish === "pattern")) return { faults: [], notices: [] };
  const unread = all.filter(({ notEnglish }) => notEnglish).length;
  if (unread === 0) return { faults: [], notices: [] };

  const fix = all.some(({ judgeTrouble }) => judgeTrouble?.replaced)
    ? FIX.replace("Set `judge: auto` or name", "Name")
    : FIX;
  const whose = compares(plan) ? "the base's" : "the agent's";
  const faults = metricStates.flatMap(({ metric, policy, accepted }) => {
    const deciding = sides[0]?.filter(({ replyDecides }) => replyDecides?.includes(metric)) ?? [];
    const count = deciding.filter(({ notEnglish }) => notEnglish).length;
    if (policy.mode !== "block" || accepted || count <= MOST_UNREAD * deciding.length) return [];
    return {
      headline: "the replies are not in English",
      reason: `${count} of ${whose} ${counted(deciding.length, "reply", "replies")} that decide ${METRIC_NAMES[metric]} are not in English, and the built-in rules read only English. ${fix}`,
    };
  });
  const notice = `In ${counted(unread, "trial")}, the reply that decides is not in English, and the built-in rules may have misread it. ${fix}`;
  return { faults: faults.slice(0, 1), notices: faults.length > 0 ? [] : [notice] };
}
