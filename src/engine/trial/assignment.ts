import type { Config } from "../../core/domain/config.ts";
import type { Task } from "../../core/domain/task.ts";
import type { ToolRules, ToolSpec } from "../../core/domain/tool.ts";
import type { TrialId } from "../../core/domain/trial.ts";
import type { Readers } from "../../core/reply/read.ts";
import type { Agent } from "../agent/agent.ts";
import type { HelperModel } from "../helpers/helper-model.ts";
import type { Judge } from "../helpers/judge.ts";
import type { Upstreams } from "../model/upstreams.ts";
import type { Place } from "../process/children.ts";
import type { Secrets } from "../process/secrets.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Checker } from "./check.ts";
import type { Graded } from "./grading.ts";

/** The parts of a trial that are specific to one side. */
export interface Subject {
  agent: Agent;
  /** The side's own config. */
  config: Config;
  /** Where its hooks run. */
  jobPlace: Place;
}

/** The settings that are the same for every side. */
export interface TrialSettings {
  /** The grading config. */
  config: Config;
  readers: Readers;
  /** The tools that readers are told of, given the names of those that a trial's agent offered. */
  agentTools(offered: ReadonlySet<string>): ToolSpec[];
  judge: Judge | undefined;
  /** Keeps the grade that a trial gets without its `auto` judge, in case the judge goes away later in the run. */
  keepRulesGrade(id: TrialId, graded: Graded): void;
  userModel: HelperModel | undefined;
  checker: Checker;
  workspace: Workspace;
  upstreams: Upstreams;
  secrets: Secrets;
  signal: AbortSignal;
  warn(warning: string): void;
}

export interface Assignment {
  id: TrialId;
  task: Task;
  rules: ToolRules;
  subject: Subject;
}
