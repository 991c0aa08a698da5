import type * as z from "zod";
import type { Config } from "../domain/config.ts";
import type { Grade } from "../domain/grade.ts";
import type { Path, PathProblem } from "../domain/paths.ts";
import type { Taken, Task } from "../domain/task.ts";
import type { TaskFields } from "../domain/task-file.ts";
import type { ToolSpec } from "../domain/tool.ts";
import type { Flaw } from "../flaws/flaw.ts";
import type { Goal } from "../flaws/outcome.ts";
import type { Pair } from "../flaws/pairing.ts";
import type { Call, Reply, Transcript } from "../flaws/transcript.ts";
import type { Fields } from "../wire/fields.ts";

/** One kind of task that is derived from a written one. `Written` is its value under the task's `probes`. */
export interface ProbeKind<Written> {
  schema: z.ZodType<Written | undefined>;
  /** The tools that it names, which the agent must have. */
  toolsIn?(written: Written, at: Path): [string, Path][];
  problems?(written: Written, at: Path, task: TaskFields): PathProblem[];
  derive(task: Task, written: Written | undefined, context: DeriveContext): Task[];
  /** What the probe does, in a few words for the suite's listing. */
  purpose(probe: Task): string;
  /** What it does to the tool from which it takes a part. */
  effects?: ToolEffects;
  /** The pairs and goals are those of the probe's task. */
  grade(transcript: Transcript, pairs: Pair[], goals: Goal[]): Findings;
  /** How to mend a probe whose task the agent could do after all, with these tools. */
  advice?(probe: Task, tools: string[]): string;
}

export interface DeriveContext {
  settings: Config;
  isReadOnly(tool: string): boolean;
}

export interface ToolEffects {
  /** The tool's schema as the model is shown it. */
  parameters?(taken: Taken, schema: Fields): Fields;
  /** Decides about a call. `tool` is as the agent defines it. */
  call?(taken: Taken, tool: ToolSpec, args: Fields): CallEffect;
  /** The result as the model is told it. */
  result?(taken: Taken, text: string): { text: string; withheld: unknown[] };
}

export interface CallEffect {
  withheld?: unknown[];
  /** The call is rejected as invalid, with this error. */
  error?: string;
  /** The real tool could not run such a call, so the model is told that it succeeded. */
  cannotRun?: boolean;
}

export interface Findings {
  flaws: Flaw[];
  wrongCalls?: Call[];
  /** The reply that decides. */
  reply?: Reply;
  /** The agent could do the task after all, and did so with these tools. */
  anotherWay?: string[];
  recovery?: Grade["recovery"];
}
