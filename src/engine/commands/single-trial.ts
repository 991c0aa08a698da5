import type { Task } from "../../core/domain/task.ts";
import type { Trial } from "../../core/domain/trial.ts";
import { buildSuite, type Suite, taskOnSide } from "../../core/suite/suite.ts";
import type { WrittenTask } from "../../core/suite/written-task.ts";
import type { Upstreams } from "../model/upstreams.ts";
import { requireKeysAndPrices } from "../run/rounds.ts";
import { subjectsOf } from "../run/side-suites.ts";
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

/** One trial of a prompt that has no expectations yet. `file` is where its task would be written. */
export async function runPrompt(
  session: Session,
  { sides, upstreams }: { sides: [Side, ...Side[]]; upstreams: Upstreams },
  draft: Pick<WrittenTask, "id" | "prompt" | "state">,
  file: string,
) {
  const open: WrittenTask = { ...draft, expect: { extraCalls: "any" }, probes: false };
  const written = [{ task: open, location: { file, line: 1 } }];
  const suite = buildSuite(undefined, { ...subjectsOf(session, sides).head, written }, session.today);
  const [task] = suite.tasks;
  if (!task) throw new Error("The prompt gave no task.");
  const trial = await runSingleTrial(session, sides[0], upstreams, suite, task);
  return { trial, rules: taskOnSide(suite, task, "head").rules };
}
