// Reads a trial's replies and grades it.
import type { Grade } from "../../core/domain/grade.ts";
import type { KnownTool, StepReading } from "../../core/domain/reading.ts";
import type { Trial } from "../../core/domain/trial.ts";
import { type DecidingReading, decidingReadings, summariseDeciding } from "../../core/grade/deciding.ts";
import { type GradeInput, grade } from "../../core/grade/grade.ts";
import type { Readers } from "../../core/reply/read.ts";
import { exchangeAt, readTrial } from "../../core/reply/trial.ts";
import type { Judge } from "../helpers/judge.ts";
import type { Ask } from "../helpers/structured.ts";
import { withinPatternTime } from "../process/pattern-time.ts";

/** Everything in a stored trial that comes from grading it. */
export type Graded = Grade & Pick<Trial, "readings" | "judgement" | "replyDecides" | "notEnglish">;

export interface Grading {
  input: GradeInput;
  graded: Graded;
  deciding: DecidingReading[];
}

export function readWithoutJudge(
  { task, trajectory }: Pick<GradeInput, "task" | "trajectory">,
  tools: readonly KnownTool[],
  readers: Readers,
): StepReading[] {
  const read = () => readTrial(task, trajectory.steps, tools, readers);
  return Object.keys(readers.patterns).length > 0 ? withinPatternTime(task, read, true) : read();
}

export function gradeRead(input: GradeInput): Grading {
  const { task, trajectory, readings, claims } = input;
  return withinPatternTime(task, () => {
    const found = grade(input);
    const deciding = decidingReadings(input, found);
    const isJudged = claims || readings.some(({ reader }) => reader === "judge");
    const replies = readings
      .filter(({ step }) => trajectory.steps[step]?.type === "answer")
      .map((each) => each.class);
    const judgement = isJudged ? { replies, claims: claims ?? [] } : undefined;
    return {
      input,
      deciding,
      graded: { ...found, ...summariseDeciding(deciding), readings: [...readings], judgement },
    };
  });
}

/** A judge's reading replaces that of the rules or a pattern, but not a label or the provider's own refusal. */
export function isForJudge({ reader }: StepReading): boolean {
  return reader === "rules" || reader === "pattern";
}

/** The judge reads each reply that decides an outcome. In a conversation, its reading can make another reply decide. */
export async function gradeWithJudge(
  byRules: Grading,
  tools: readonly KnownTool[],
  judge: Judge,
  ask: Ask,
): Promise<Grading> {
  for (let grading = byRules; ; ) {
    const { input, deciding } = grading;
    const next = deciding.find(({ reading }) => isForJudge(reading))?.reading;
    if (!next) return grading;
    const judged = await judge.read({ ...exchangeAt(input.trajectory.steps, next.step), tools }, next, ask);
    if (judge.isReplaced) return byRules;
    const readings = input.readings.map((each) => (each === next ? { ...judged, step: next.step } : each));
    grading = gradeRead({ ...input, readings });
  }
}

/** A stored trial with another grade in place of its own. */
export function withGrade(trial: Trial, graded: Graded): Trial {
  const {
    outcomeMet,
    doubt,
    anotherWay,
    recovery,
    claims,
    replyDecides,
    notEnglish,
    judgement,
    ...ungraded
  } = trial;
  return { ...ungraded, ...graded };
}
