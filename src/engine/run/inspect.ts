import type { Config } from "../../core/domain/config.ts";
import { messageOf, RunStopped, UsageError } from "../../core/domain/errors.ts";
import type { Task } from "../../core/domain/task.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { idleWarnings } from "../../core/grade/evidence.ts";
import type { Suite } from "../../core/suite/suite.ts";
import { hiddenInInstructionsWarnings } from "../../core/suite/warnings.ts";
import type { Upstreams } from "../model/upstreams.ts";
import { currentEnvironment } from "../process/environment.ts";
import { Secrets } from "../process/secrets.ts";
import { explainFullDisk } from "../workspace/temp-folder.ts";
import { type JobRequest, WORKING_TREE } from "./request.ts";
import { type Session, withSession } from "./session.ts";
import { setUp } from "./set-up.ts";
import { loadSide, openUpstreams, type Side } from "./sides.ts";
import { subjectsOf, suiteOf } from "./suite-of.ts";

export interface Inspection {
  config: Config;
  tasks: Task[];
  /** Unknown for a user's own agent. */
  tools: ToolSpec[] | undefined;
  instructions?: string;
  warnings: string[];
}

/** The working tree's agent, ready for trials. With no base to blame, whatever keeps it from loading is bad usage. */
export async function loadAlone(
  session: Session,
  variants: Record<string, Config> = { head: session.config },
): Promise<{ sides: [Side, ...Side[]]; upstreams: Upstreams }> {
  const upstreams = openUpstreams(session);
  const { head: checkout } = session;
  session.request.onProgress?.({ phase: "setup", done: 0, planned: 0 });
  try {
    const environments = await setUp(session, checkout);
    const sides: Side[] = [];
    for (const [name, config] of Object.entries(variants)) {
      sides.push(await loadSide(session, { name, checkout, config, environments, upstreams }));
    }
    return { sides: sides as [Side, ...Side[]], upstreams };
  } catch (error) {
    if (error instanceof UsageError || error instanceof RunStopped || explainFullDisk(error)) throw error;
    throw new UsageError(session.request.secrets.redact(messageOf(error)));
  }
}

export function inspect(session: Session, side: Side): Inspection & { suite: Suite } {
  const subjects = subjectsOf(session, [side]);
  const suite = suiteOf(session, subjects);
  const { instructions } = side.agent.describe();
  const { config, tasks } = suite;
  const warnings = [
    ...idleWarnings(tasks),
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
