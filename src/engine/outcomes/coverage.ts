// Whether two files hold two runs of the same tasks.
import { isDeepStrictEqual } from "node:util";
import { unique } from "../../core/domain/collections.ts";
import { counted, listed } from "../../core/domain/text.ts";
import type { MeasurementFault } from "../../core/gate/health.ts";
import { optionName, type ReadOptions } from "./options.ts";
import type { OutcomeSide } from "./sides.ts";

/** What reading the files showed. A fault rules out a pass. */
export interface Remarks {
  notices: string[];
  faults: MeasurementFault[];
}

const tasksOf = ({ outcomes }: OutcomeSide) => new Set(outcomes.map(({ task }) => task));

export function nothingShared({ read, outcomes }: OutcomeSide, options: ReadOptions): MeasurementFault {
  const groups = unique(outcomes.flatMap(({ recording }) => recording?.group ?? []));
  const source = groups.length > 1 ? `the Inspect task, its arguments and "${read.task}"` : `"${read.task}"`;
  return {
    headline: "nothing was compared",
    reason: `No task is in both files. Their names were read from ${source}. Give each task the same name in both, or choose another column with ${optionName(options, "taskColumn")}.`,
  };
}

/** A harness that was killed or given a limit leaves a file that looks whole, but lacks tasks. */
export function coverageOf(base: OutcomeSide, head: OutcomeSide): Remarks {
  if (!head.outcomes.some(({ recording }) => recording)) return { notices: [], faults: [] };
  if (isDeepStrictEqual(base.outcomes, head.outcomes))
    return { notices: ["Both files hold the same run, so no change was measured."], faults: [] };
  const [onBase, onHead] = [tasksOf(base), tasksOf(head)];
  const missing = [...onBase].filter((task) => !onHead.has(task));
  if (missing.length === 0) return { notices: [], faults: [] };
  const reason = `The head has no trial of ${missing.length} of the base's ${counted(onBase.size, "task")}: ${listed(missing)}. Unless the change deletes or renames them, its run was cut short or limited.`;
  return 2 * missing.length > onBase.size
    ? { notices: [], faults: [{ headline: "most tasks are missing from the head", reason }] }
    : { notices: [reason], faults: [] };
}
