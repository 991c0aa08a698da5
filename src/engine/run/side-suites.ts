import { unique } from "../../core/domain/collections.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import { selectTasks } from "../../core/suite/selection.ts";
import { buildSuite, type SideSuite, type Suite } from "../../core/suite/suite.ts";
import { rejectUnknownTools } from "../config/unknown-tools.ts";
import type { Session } from "../session/session.ts";
import type { Side } from "../session/sides.ts";

/** By side, for users' own agents: the tools that their traffic has shown. */
export type Offered = Record<string, string[]>;

export interface Subjects {
  base?: SideSuite;
  head: SideSuite;
}

/** Each checkout with its tools. An experiment's sides share one, which then has the tools of them all. */
export function subjectsOf(session: Session, sides: readonly Side[], offered: Offered = {}): Subjects {
  const toolsOf = (side: Side): ToolSpec[] | undefined =>
    side.config.agent.command ? offered[side.name]?.map((name) => ({ name })) : side.agent.describe().tools;
  const subjectOf = (checkout: Session["head"]): SideSuite => {
    const tools = sides.filter((side) => side.checkout === checkout).map(toolsOf);
    const known = tools.every((list) => list !== undefined);
    return { ...checkout.project, tools: known ? tools.flat() : undefined };
  };
  return { base: session.base && subjectOf(session.base), head: subjectOf(session.head) };
}

export function toolNames({ base, head }: Subjects): string[] {
  return unique([...(head.tools ?? []), ...(base?.tools ?? [])].map((tool) => tool.name));
}

/** The suite, narrowed by the filter. Once every side's tools are known, an unknown one is a usage error. */
export function suiteOf(session: Session, subjects: Subjects): Suite {
  const { base, head } = subjects;
  const whole = buildSuite(base, head, session.today);
  const tasks = selectTasks(whole.tasks, session.request.filter);
  if (head.tools && (!base || base.tools)) {
    const observed = !!(head.config.agent.command || base?.config.agent.command);
    const ran = new Set(tasks.map((task) => task.derivedFrom ?? task.id));
    const { project } = session.head;
    const written = observed ? project.written.filter(({ task }) => ran.has(task.id)) : project.written;
    rejectUnknownTools({ ...project, written }, toolNames(subjects), observed);
  }
  return { ...whole, tasks };
}
