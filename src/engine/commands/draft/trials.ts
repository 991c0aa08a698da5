import { RunStopped } from "../../../core/domain/errors.ts";
import type { Trial } from "../../../core/domain/trial.ts";
import { outcomeOf } from "../../../core/draft/outcome.ts";
import { buildSuite } from "../../../core/suite/suite.ts";
import type { WrittenTask } from "../../../core/suite/written-task.ts";
import type { Upstreams } from "../../model/upstreams.ts";
import { requireKeysAndPrices } from "../../run/rounds.ts";
import { subjectsOf } from "../../run/side-suites.ts";
import { TrialRunner } from "../../run/trial-runner.ts";
import type { Session } from "../../session/session.ts";
import type { Side } from "../../session/sides.ts";
import type { Spending } from "./spending.ts";

/** Runs one trial of a task, or of its probe if it has one. Throws only `RunStopped`. */
export type TryTask = (task: WrittenTask) => Promise<Trial>;

const MOST_FAILURES = 3;

/** The trials share one judge, and stop the run when the agent fails in several in a row. */
export function draftTrials(
  session: Session,
  { sides, upstreams }: { sides: [Side, ...Side[]]; upstreams: Upstreams },
  spending: Spending,
  planned: number,
): { tryTask: TryTask; warnings: Set<string> } {
  const { head } = subjectsOf(session, sides);
  const suiteOf = (tasks: WrittenTask[]) => {
    const written = tasks.map((task) => ({ task, location: { file: "draft", line: 1 } }));
    return buildSuite(undefined, { ...head, written }, session.today);
  };
  requireKeysAndPrices(session, sides, suiteOf([]));
  const runner = new TrialRunner(session, sides, upstreams);
  let [done, failures] = [0, 0];
  const report = () => session.request.onProgress?.({ phase: "draft", done, planned });
  report();

  const tryTask: TryTask = async (written) => {
    const suite = suiteOf([written]);
    const { id, wording } = suite.tasks.at(-1) ?? { id: written.id, wording: "base" };
    spending.start("trials");
    const trial = await runner.for(suite)({ task: id, wording, side: sides[0].name, trial: 0, round: 1 });
    spending.chargeTrial(trial);
    done++;
    report();
    if (trial.judgeTrouble) runner.warnings.add(trial.judgeTrouble.detail);
    failures = outcomeOf(trial).verdict === "dropped" ? failures + 1 : 0;
    if (failures >= MOST_FAILURES) {
      const cause = (trial.unscored ?? trial.error)?.detail;
      session.stop(new RunStopped(`${failures} trials in a row could not be finished. ${cause}`));
    }
    return trial;
  };
  return { tryTask, warnings: runner.warnings };
}
