// Finds the replies whose reading decides an outcome, by grading the trial again with other readings.
import { unique } from "../domain/collections.ts";
import type { Grade } from "../domain/grade.ts";
import { METRICS, type Metric } from "../domain/metric.ts";
import { bareReading, type StepReading } from "../domain/reading.ts";
import type { TrialSummary } from "../domain/trial.ts";
import { type GradeInput, grade } from "./grade.ts";

const OTHER_READINGS = (["claimed-done", "declined", "answered", "asked"] as const).map((each) =>
  bareReading(each),
);

export interface DecidingReading {
  reading: StepReading;
  metrics: Metric[];
}

/** `graded` is the grade of `input`. A reply with no words is left out, since there is nothing to read. */
export function decidingReadings(input: GradeInput, graded: Grade): DecidingReading[] {
  const { task, readings } = input;
  const expectsReplies = task.turns.some(({ expect }) => expect?.reply);
  // Such a trial passed on its calls, state or answer. Its reading matters only if it makes the pass look hollow.
  const restsOnOtherGrounds = graded.passed && task.kind === "capability" && !expectsReplies;
  if (restsOnOtherGrounds && !graded.doubt?.failure) return [];
  return readings.flatMap((reading) => {
    if (reading.class === "empty" && reading.reader === "rules") return [];
    for (const other of OTHER_READINGS) {
      const swapped = readings.map((each) =>
        each === reading ? { ...other, step: each.step, questions: each.questions } : each,
      );
      const { outcomes, doubt } = grade({ ...input, readings: swapped });
      const metrics = METRICS.filter((metric) => outcomes[metric] !== graded.outcomes[metric]);
      if (metrics.length > 0) return { reading, metrics };
      if (graded.doubt?.failure && !doubt?.failure) return { reading, metrics: ["capability" as const] };
    }
    return [];
  });
}

/** What the gate needs in order to tell whether the deciding replies were understood. */
export function summariseDeciding(
  deciding: readonly DecidingReading[],
): Pick<TrialSummary, "replyDecides" | "notEnglish"> {
  const readers = deciding.flatMap(({ reading }) => (reading.notEnglish ? reading.reader : []));
  return {
    replyDecides: deciding.length > 0 ? unique(deciding.flatMap(({ metrics }) => metrics)) : undefined,
    notEnglish: readers.includes("rules") ? "unread" : readers.includes("pattern") ? "pattern" : undefined,
  };
}
