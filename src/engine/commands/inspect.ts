import type { Config } from "../../core/domain/config.ts";
import type { Task } from "../../core/domain/task.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { idleWarnings } from "../../core/result/evidence.ts";
import type { Suite } from "../../core/suite/suite.ts";
import { toolWarnings } from "../../core/suite/tool-warnings.ts";
import { hiddenInInstructionsWarnings } from "../../core/suite/warnings.ts";
import { currentEnvironment } from "../process/environment.ts";
import { Secrets } from "../process/secrets.ts";
import { subjectsOf, suiteOf } from "../run/side-suites.ts";
import { loadAlone } from "../session/load-alone.ts";
import { type JobRequest, WORKING_TREE } from "../session/request.ts";
import { type Session, withSession } from "../session/session.ts";
import type { Side } from "../session/sides.ts";

export interface Inspection {
  config: Config;
  tasks: Task[];
  /** Unknown for a user's own agent. */
  tools: ToolSpec[] | undefined;
  instructions?: string;
  warnings: string[];
}

export function inspect(session: Session, side: Side): Inspection & { suite: Suite } {
  const subjects = subjectsOf(session, [side]);
  const suite = suiteOf(session, subjects);
  const { instructions } = side.agent.describe();
  const { config, tasks } = suite;
  const warnings = [
    ...idleWarnings(tasks),
    ...toolWarnings(tasks, subjects.head.tools),
    ...hiddenInInstructionsWarnings(tasks, [instructions ?? ""]),
    ...session.workspace.warnings,
  ];
  return {
    suite,
    config,
    tasks,
    tools: subjects.head.tools && [...subjects.head.tools],
    instructions,
    warnings,
  };
}

/** The working tree's suite with its probes. It makes no model call. */
export function inspectSuite(config: string, options: Partial<JobRequest> = {}): Promise<Inspection> {
  const defaults = {
    env: currentEnvironment(),
    secrets: new Secrets(),
    signal: new AbortController().signal,
  };
  return withSession({ config, head: WORKING_TREE, ...defaults, ...options }, async (session) => {
    const { sides } = await loadAlone(session);
    return inspect(session, sides[0]);
  });
}
