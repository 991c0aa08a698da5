import type { Config } from "../../core/domain/config.ts";
import type { Task } from "../../core/domain/task.ts";
import type { ToolRules } from "../../core/domain/tool.ts";
import type { TrialId } from "../../core/domain/trial.ts";
import type { Agent } from "../agent/agent.ts";
import type { Upstreams } from "../model/upstreams.ts";
import type { Environment, Place } from "../process/children.ts";
import type { Secrets } from "../process/secrets.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Checker } from "./check.ts";
import type { HelperModel } from "./helper-model.ts";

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
  judge: HelperModel | undefined;
  userModel: HelperModel | undefined;
  checker: Checker;
  workspace: Workspace;
  upstreams: Upstreams;
  hostEnv: Environment;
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
