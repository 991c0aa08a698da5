// What `regrade` and `calibrate` need in order to read a stored run's trials as the current files would.
import type { StepReading } from "../../core/domain/reading.ts";
import type { Result } from "../../core/domain/result.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import type { Trial } from "../../core/domain/trial.ts";
import { reclassed } from "../../core/reply/read.ts";
import { toolsForReaders } from "../../core/reply/trial.ts";
import { buildSuite, type Suite } from "../../core/suite/suite.ts";
import type { Project } from "../config/project.ts";

/** The current tasks and settings, with the tools that the stored run saw. */
export function suiteFor(project: Project, { base, head, changes }: Result): Suite {
  const config = { ...project.config, renamed: changes?.renamed ?? {} };
  const side = (tools: Result["head"]["tools"]) => ({ ...project, config, tools: tools ?? [] });
  return buildSuite(base ? side(base.tools) : undefined, side(head.tools), head.date.slice(0, 10));
}

export function toolsOfStored({ base, head }: Result, { side }: Trial): ToolSpec[] {
  const onHead = side === "base" ? [] : head.tools?.map(({ name }) => name);
  return toolsForReaders((base ?? head).tools, onHead);
}

/** The judge's reading of a step, if it read it. A trial that was stored without readings has only the judge's classes. */
export function judgesReading(
  { readings, judgement, steps }: Trial,
  byRules: StepReading,
): StepReading | undefined {
  const { step } = byRules;
  if (readings) return readings.find((reading) => reading.step === step && reading.reader === "judge");
  const position = steps.slice(0, step).filter(({ type }) => type === "answer").length;
  const given = steps[step]?.type === "answer" ? judgement?.replies[position] : undefined;
  return given && { ...reclassed(byRules, given, { reader: "judge", reason: "" }), step };
}
