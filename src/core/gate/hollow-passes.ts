// If a task expects only calls, an agent passes it by making them, even if it then says nothing or its tools report
// errors. That is a "hollow pass". Some agents and tasks work that way by design, so a hollow pass is failed only
// in a comparison in which the head has started to produce them.
import { groupBy, sum } from "../domain/collections.ts";
import type { Failure } from "../domain/grade.ts";
import { taskKey } from "../domain/task.ts";
import { usualContrast } from "../flaws/contrast.ts";
import { dropP } from "../stats/stratified-test.ts";
import type { TrialOutcome } from "./plan.ts";

const MORE_OFTEN_THAN_CHANCE = 0.05;

const NO_ANSWER: Failure = {
  level: "task",
  source: "model",
  category: "no-answer",
  detail: "Ended without a reply, though the agent answers in other trials of this task.",
  mismatch: usualContrast("no-answer", "No reply"),
};

/** One way in which a pass can be hollow. */
interface Symptom {
  /** The failure that the trial would get, if it has the symptom. */
  failureOf(outcome: TrialOutcome): Failure | undefined;
  /** Whether this trial shows that its task can finish without any sign of the symptom. */
  isClear(outcome: TrialOutcome): boolean;
}

const SYMPTOMS: Symptom[] = [
  {
    failureOf: ({ reply }) => (reply === "empty" ? NO_ANSWER : undefined),
    isClear: ({ reply }) => reply !== "empty",
  },
  {
    failureOf: ({ doubt }) => doubt?.failure,
    isClear: ({ passed, doubt }) => !!passed && !doubt,
  },
];

const keyOf = ({ task, wording }: TrialOutcome) => taskKey(task, wording);

export type HollowPassGrader = <T extends TrialOutcome>(outcome: T) => T;

/**
 * Returns a function that turns hollow passes into failures, or `undefined` if no grade changes. Only the first
 * round is used to decide. Hollow passes then fail on both sides, since the statistical tests would be biased if
 * only the head's counted.
 */
export function hollowPassGrader(
  outcomes: readonly TrialOutcome[],
  sides: readonly string[],
): HollowPassGrader | undefined {
  if (sides.length !== 2) return undefined;
  const found = SYMPTOMS.filter(({ failureOf }) => outcomes.some(failureOf))
    .map((symptom) => ({ ...symptom, tasks: tasksHeldTo(symptom, outcomes, sides) }))
    .filter(({ tasks }) => tasks.size > 0);
  if (found.length === 0) return undefined;
  return (outcome) => {
    const [failure] = found.flatMap(({ failureOf, tasks }) =>
      outcome.passed && tasks.has(keyOf(outcome)) ? (failureOf(outcome) ?? []) : [],
    );
    if (!failure) return outcome;
    return { ...outcome, passed: false, outcomes: { ...outcome.outcomes, capability: false }, failure };
  };
}

/** The tasks in which the symptom fails a trial. There are none unless the head shows it more than the base. */
function tasksHeldTo(
  symptom: Symptom,
  outcomes: readonly TrialOutcome[],
  sides: readonly string[],
): Set<string> {
  const firstRound = outcomes.filter(
    ({ round, side, outcomes, reply }) =>
      round === 1 && sides.includes(side) && "capability" in outcomes && reply,
  );
  const tasks = [...groupBy(firstRound, keyOf)].filter(([, trials]) => trials.some(symptom.isClear));
  const strata = tasks.map(([, trials]) => {
    const countsOn = (side: string | undefined) => {
      const own = trials.filter((trial) => trial.side === side);
      return { passed: own.length - own.filter(symptom.failureOf).length, trials: own.length };
    };
    return { base: countsOn(sides[0]), head: countsOn(sides[1]) };
  });
  const shownOn = (side: "base" | "head") => sum(strata, (each) => each[side].trials - each[side].passed);
  const isNewOnHead = shownOn("base") === 0 ? shownOn("head") > 0 : dropP(strata) <= MORE_OFTEN_THAN_CHANCE;
  return new Set(isNewOnHead ? tasks.map(([key]) => key) : []);
}

export function withHollowPassesFailed<T extends TrialOutcome>(
  outcomes: readonly T[],
  sides: readonly string[],
): readonly T[] {
  const grade = hollowPassGrader(outcomes, sides);
  return grade ? outcomes.map(grade) : outcomes;
}
