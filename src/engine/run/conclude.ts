import type { Acceptance, Assessment } from "../../core/domain/assessment.ts";
import type { GateConfig } from "../../core/domain/config.ts";
import type { Result } from "../../core/domain/result.ts";
import type { TrialSummary } from "../../core/domain/trial.ts";
import { planOf } from "../../core/gate/plan.ts";
import { withSilenceGraded } from "../../core/gate/silence.ts";
import { assess } from "../../core/result/assess.ts";
import { evidenceFor, idleWarnings } from "../../core/result/evidence.ts";
import { commonestError, unkeptBudgetWarnings } from "../../core/result/trial-errors.ts";
import { headSettingsNotices, policyChanges } from "../../core/suite/head-settings.ts";
import { setupChanges } from "../../core/suite/setup-changes.ts";
import {
  anotherWayWarnings,
  hiddenInInstructionsWarnings,
  missingToolNotices,
  sharedServerWarnings,
  staleNameWarnings,
} from "../../core/suite/warnings.ts";
import type { Session } from "../session/session.ts";
import { fullSetup, type Side } from "../session/sides.ts";
import type { Measurement } from "./rounds.ts";

interface Comparison {
  base?: Side;
  head: Side;
  followUps: boolean;
  gate?: GateConfig;
  acceptance?: Acceptance;
}

/** The parts of a result that say what was asked. */
export function resultHeading({ request, config, repository }: Session): Pick<Result, "command" | "suite"> {
  return {
    command: request.base || request.nothingToCompare ? "compare" : "run",
    suite: { name: config.name, config: repository.configPath },
  };
}

/** The result for two of a measurement's sides, or for one. */
export function conclude(session: Session, measurement: Measurement, comparison: Comparison): Result {
  const { suite, subjects, described, ended } = measurement;
  const { base, head, followUps, gate = suite.config.gate, acceptance } = comparison;
  const sides = base ? [base, head] : [head];
  const names = sides.map((side) => side.name);
  const trials = withSilenceGraded(measurement.trials, names);
  const trialsOf = (side: Side) => trials.filter((trial) => trial.side === side.name);
  const setupOf = (side: Side) => fullSetup(session, side, described.get(side) ?? {}, trialsOf(side));
  const plan = {
    ...planOf(suite, names, followUps),
    gate,
    acceptance,
  };
  const assessed = withErrors(assess(plan, sides.flatMap(trialsOf), ended), sides, trialsOf);
  const assessment = qualified(session, measurement, sides, assessed);
  const [baseSetup, headSetup] = [base && setupOf(base), setupOf(head)];

  return session.request.secrets.redactAll({
    version: 1,
    ...assessment,
    notices: [
      ...(subjects.base ? missingToolNotices(suite, subjects.base, subjects.head) : []),
      ...(subjects.base ? headSettingsNotices(suite, subjects.base, subjects.head, trials) : []),
      ...assessment.notices,
    ],
    ...resultHeading(session),
    base: baseSetup ?? null,
    head: headSetup,
    ...evidenceFor(assessment, suite.tasks, { base: base && trialsOf(base), head: trialsOf(head) }),
    changes: baseSetup
      ? {
          ...setupChanges(baseSetup, headSetup),
          policy: subjects.base ? policyChanges(suite, subjects.base, subjects.head) : [],
          renamed: Object.fromEntries(suite.renames),
        }
      : null,
    warnings: warningsOf(session, measurement, sides),
    accepted: acceptance,
  });
}

/** The gate counts errors, and a reader needs their words. */
function withErrors(
  assessment: Assessment,
  sides: Side[],
  trialsOf: (side: Side) => TrialSummary[],
): Assessment {
  const errors = sides.map((side) => commonestError(side.name, trialsOf(side)));
  const sentences = errors.flatMap((error) => error?.sentence ?? []);
  if (assessment.verdict === "inconclusive")
    return { ...assessment, reasons: [...assessment.reasons, ...sentences] };
  const frequent = errors.flatMap((error) => (error && error.share > 0.1 ? error.sentence : []));
  return { ...assessment, notices: [...frequent, ...assessment.notices] };
}

/** What the gate cannot know: that there was no base, or that an agent never reached a model. */
function qualified(
  session: Session,
  { silent }: Measurement,
  sides: Side[],
  assessment: Assessment,
): Assessment {
  const unheard = silent.filter(({ side }) => sides.includes(side));
  if (unheard.length > 0) {
    const reasons = unheard.map(
      ({ side, detail }) => `The ${side.name}'s agent never reached a model through the gateway. ${detail}`,
    );
    const onlyHead = sides.length === 2 && unheard.every(({ side }) => side === sides[1]);
    return {
      ...assessment,
      verdict: onlyHead ? "blocked" : "inconclusive",
      headline: "the agent never called the gateway",
      reasons,
      causes: onlyHead ? [{ kind: "load", tasks: [], blocks: true }] : [],
    };
  }
  const why = session.nothingToCompare;
  if (!why) return assessment;
  if (assessment.verdict !== "pass")
    return { ...assessment, notices: [`Nothing compared. ${why}`, ...assessment.notices] };
  return {
    ...assessment,
    headline: "nothing compared",
    reasons: [`${why} The head ran alone.`, ...assessment.reasons],
  };
}

function warningsOf(session: Session, measurement: Measurement, sides: Side[]): string[] {
  const { suite, subjects, described, runner, trials } = measurement;
  const { base, head } = subjects;
  const showsPath = (side: Side) => {
    const { instructions, tools } = described.get(side) ?? {};
    return (
      runner.showingPath.has(side) ||
      JSON.stringify([instructions, tools]).includes(side.checkout.project.folder.root)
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
    ...anotherWayWarnings(trials),
    ...unkeptBudgetWarnings(suite.config.budget, trials),
    ...session.workspace.warnings,
    ...runner.warnings,
  ];
}
