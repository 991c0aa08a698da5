import { listed } from "../domain/text.ts";
import { METRIC_NAMES } from "./phrases.ts";
import type { GateState } from "./state.ts";

/** What a reviewer must see of the tasks in quarantine. The headline names a blocking metric that has no others. */
export function quarantineRemarks({ taskStates, metricStates }: GateState): {
  headlines: string[];
  notices: string[];
} {
  const tasks = taskStates.map(({ task }) => task).filter(({ role }) => role === "quarantined");
  if (tasks.length === 0) return { headlines: [], notices: [] };
  const emptied = metricStates.filter(
    ({ metric, policy, all }) =>
      policy.mode === "block" &&
      all.taskMetrics.length === 0 &&
      tasks.some(({ metrics }) => metrics.includes(metric)),
  );
  const names = new Intl.ListFormat("en").format(emptied.map(({ metric }) => METRIC_NAMES[metric]));
  return {
    headlines: emptied.length > 0 ? [`every ${names} task is in quarantine`] : [],
    notices: [`In quarantine, so they ran but cannot block: ${listed(tasks.map(({ id }) => id).sort())}.`],
  };
}
