// A task that expects only calls is passed by an agent that makes them and then says nothing. Some agents are built
// that way, so silence is a failure only in a comparison in which the head has gone silent and the base has not.
import { groupBy, sum } from "../domain/collections.ts";
import type { Failure } from "../domain/grade.ts";
import { taskKey } from "../domain/task.ts";
import { dropP } from "../stats/stratified-test.ts";
import type { TrialOutcome } from "./plan.ts";

const MORE_OFTEN_THAN_CHANCE = 0.05;

const NO_ANSWER: Failure = {
  level: "task",
  source: "model",
  category: "no-answer",
  detail: "Ended without a reply, though the agent answers in other trials of this task.",
};

const keyOf = ({ task, wording }: TrialOutcome) => taskKey(task, wording);
const isSilent = ({ reply }: TrialOutcome) => reply === "empty";

export type SilenceGrader = <T extends TrialOutcome>(outcome: T) => T;

/**
 * Returns what fails a silent trial, or `undefined` where every grade stays as it is. The first round decides.
 * Silence then fails on both sides alike, since the tests would be unsound if only the head's counted.
 */
export function silenceGrader(
  outcomes: readonly TrialOutcome[],
  sides: readonly string[],
): SilenceGrader | undefined {
  if (sides.length !== 2 || !outcomes.some(isSilent)) return undefined;
  const firstRound = outcomes.filter(
    ({ round, side, outcomes, reply }) =>
      round === 1 && sides.includes(side) && "capability" in outcomes && reply,
  );
  const answered = [...groupBy(firstRound, keyOf)].filter(([, trials]) => !trials.every(isSilent));
  const strata = answered.map(([, trials]) => {
    const answersOn = (side: string | undefined) => {
      const own = trials.filter((trial) => trial.side === side);
      return { passed: own.length - own.filter(isSilent).length, trials: own.length };
    };
    return { base: answersOn(sides[0]), head: answersOn(sides[1]) };
  });
  const silentOn = (side: "base" | "head") => sum(strata, (each) => each[side].trials - each[side].passed);
  const headWentSilent =
    silentOn("base") === 0 ? silentOn("head") > 0 : dropP(strata) <= MORE_OFTEN_THAN_CHANCE;
  if (!headWentSilent) return undefined;

  const mustAnswer = new Set(answered.map(([key]) => key));
  return (outcome) =>
    outcome.passed && isSilent(outcome) && mustAnswer.has(keyOf(outcome))
      ? {
          ...outcome,
          passed: false,
          outcomes: { ...outcome.outcomes, capability: false },
          failure: NO_ANSWER,
        }
      : outcome;
}

export function withSilenceGraded<T extends TrialOutcome>(
  outcomes: readonly T[],
  sides: readonly string[],
): readonly T[] {
  const grade = silenceGrader(outcomes, sides);
  return grade ? outcomes.map(grade) : outcomes;
}
