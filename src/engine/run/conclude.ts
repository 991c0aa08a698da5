import { jsonText } from "../../core/domain/json.ts";
import type { Result } from "../../core/domain/result.ts";
import type { Plan } from "../../core/gate/plan.ts";
import { buildResult } from "../../core/result/build.ts";
import { idleWarnings } from "../../core/result/evidence.ts";
import { lookupNotices } from "../../core/result/lookups.ts";
import { unkeptBudgetWarnings } from "../../core/result/trial-errors.ts";
import { headSettingsNotices, policyChanges } from "../../core/suite/head-settings.ts";
import { endedQuarantineNotices } from "../../core/suite/quarantine.ts";
import { filterNotices } from "../../core/suite/selection.ts";
import { setupChanges } from "../../core/suite/setup-changes.ts";
import {
  anotherWayWarnings,
  hiddenInInstructionsWarnings,
  missingToolNotices,
  sharedServerWarnings,
  staleNameWarnings,
} from "../../core/suite/warnings.ts";
import { taskHash } from "../config/task-hash.ts";
import type { Session } from "../session/session.ts";
import { fullSetup, type Side } from "../session/sides.ts";
import type { Measurement } from "./rounds.ts";

/** The parts of a result that identify the command and the suite. */
export function resultHeading({ request, config, repository }: Session): Pick<Result, "command" | "suite"> {
  return {
    command: request.base || request.nothingToCompare ? "compare" : "run",
    suite: { name: config.name, config: repository.configPath },
  };
}

/** The result for the sides of a measurement that the plan names. */
export function conclude(session: Session, measurement: Measurement, plan: Plan): Result {
  const { suite, subjects, described, trials, ended } = measurement;
  const sides = plan.sides.flatMap((name) => [...described.keys()].filter((side) => side.name === name));
  const setups = sides.map((side) =>
    fullSetup(
      session,
      side,
      described.get(side) ?? {},
      trials.filter((trial) => trial.side === side.name),
    ),
  );
  const [base, head] = [setups.at(-2), setups.at(-1)];
  if (!head) throw new Error("The plan names no side that was measured.");
  const { filter } = session.request;
  const circumstances = {
    ...resultHeading(session),
    base: base ?? null,
    head,
    changes: base
      ? {
          ...setupChanges(base, head),
          policy: subjects.base ? policyChanges(suite, subjects.base, subjects.head) : [],
          renamed: Object.fromEntries(suite.renames),
        }
      : null,
    filter: filter && { ids: filter.ids, tags: filter.tags },
    notices: [
      ...filterNotices(filter, suite.tasks),
      ...endedQuarantineNotices(suite.tasks),
      ...(subjects.base
        ? [
            ...missingToolNotices(suite, subjects.base, subjects.head),
            ...headSettingsNotices(suite, subjects.base, subjects.head, trials),
          ]
        : []),
    ],
    warnings: warningsOf(session, measurement, sides),
  };
  const measured = { trials, tasks: suite.tasks, hashOf: taskHash };
  const result = buildResult(plan, measured, circumstances, ended);
  const headTrials = trials.filter((trial) => trial.side === plan.sides.at(-1));
  const lookups = lookupNotices(result, headTrials, head.tools ?? [], suite.isReadOnly);
  return session.request.secrets.redactAll({ ...result, notices: [...lookups, ...result.notices] });
}

function warningsOf(session: Session, measurement: Measurement, sides: Side[]): string[] {
  const { suite, subjects, described, runner, trials } = measurement;
  const { base, head } = subjects;
  const showsPath = (side: Side) => {
    const { instructions, tools } = described.get(side) ?? {};
    return (
      runner.showingPath.has(side) ||
      jsonText([instructions, tools]).includes(side.checkout.project.folder.root)
    );
  };
  const pathWarning = (side: Side) =>
    `The path of the ${side.name}'s own worktree shows in its model requests. It differs between the sides for the whole run, so it acts like a change. Keep it out of instructions and tool results.`;
  return [
    ...(base
      ? [
          ...sharedServerWarnings(base, head),
          ...staleNameWarnings(base, head),
          ...sides.filter(showsPath).map(pathWarning),
        ]
      : []),
    ...idleWarnings(suite.tasks),
    ...hiddenInInstructionsWarnings(
      suite.tasks,
      sides.map((side) => described.get(side)?.instructions ?? ""),
    ),
    ...anotherWayWarnings(suite.tasks, trials),
    ...unkeptBudgetWarnings(suite.config.budget, trials),
    ...session.workspace.warnings,
    ...runner.warnings,
  ];
}
