import type { Task } from "../../core/domain/task.ts";
import type { Trial } from "../../core/domain/trial.ts";
import type { Suite } from "../../core/suite/suite.ts";
import type { Upstreams } from "../model/upstreams.ts";
import { requireKeysAndPrices } from "../run/rounds.ts";
import { TrialRunner } from "../run/trial-runner.ts";
import type { Session } from "../session/session.ts";
import type { Side } from "../session/sides.ts";

/** One trial of one task, outside any log. */
export function runSingleTrial(
  session: Session,
  side: Side,
  upstreams: Upstreams,
  suite: Suite,
  task: Task,
): Promise<Trial> {
  requireKeysAndPrices(session, [side], suite);
  session.request.onProgress?.({ phase: "screen", done: 0, planned: 1 });
  const runOne = new TrialRunner(session, [side], upstreams).for({ ...suite, tasks: [task] });
  return runOne({ task: task.id, wording: task.wording, side: side.name, trial: 0, round: 1 });
}
