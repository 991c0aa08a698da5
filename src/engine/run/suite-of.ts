import { unique } from "../../core/domain/collections.ts";
import { UsageError } from "../../core/domain/errors.ts";
import { metricsOf, type Task } from "../../core/domain/task.ts";
import { listed, nearest } from "../../core/domain/text.ts";
import type { ToolSpec } from "../../core/domain/tool.ts";
import type { Plan } from "../../core/gate/plan.ts";
import {
  buildSuite,
  filterTasks,
  type SideSuite,
  type Suite,
  type TaskFilter,
} from "../../core/suite/suite.ts";
import { rejectUnknownTools } from "../config/unknown-tools.ts";
import type { Session } from "./session.ts";
import type { Side } from "./sides.ts";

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
  const whole = buildSuite(base, head);
  const tasks = narrowed(whole.tasks, session.request.filter);
  if (head.tools && (!base || base.tools)) {
    const observed = !!(head.config.agent.command || base?.config.agent.command);
    const ran = new Set(tasks.map((task) => task.derivedFrom ?? task.id));
    const { project } = session.head;
    const written = observed ? project.written.filter(({ task }) => ran.has(task.id)) : project.written;
    rejectUnknownTools({ ...project, written }, toolNames(subjects), observed);
  }
  return { ...whole, tasks };
}

function narrowed(tasks: Task[], filter: TaskFilter | undefined): Task[] {
  if (!filter) return tasks;
  const ids = unique(tasks.map((task) => task.id));
  const tags = unique(tasks.flatMap((task) => task.tags));
  for (const id of filter.ids) {
    if (filterTasks(tasks, { ids: [id], tags: [] }).length > 0) continue;
    throw new UsageError(
      `No task has the id ${id}. The nearest is ${nearest(id, ids)}; \`passgate check\` lists them all.`,
    );
  }
  const unknownTag = filter.tags.find((tag) => !tags.includes(tag));
  if (unknownTag)
    throw new UsageError(
      `No task has the tag ${unknownTag}. The suite's tags: ${listed(tags, 20) || "none"}.`,
    );
  const chosen = filterTasks(tasks, filter);
  if (chosen.length === 0)
    throw new UsageError("No task has both one of those ids and one of those tags. Drop one filter.");
  return chosen;
}

export function planOf(
  { config, tasks }: Pick<Suite, "config" | "tasks">,
  sides: string[],
  followUps: boolean,
): Plan {
  const { trials, k = trials, gate, budget } = config;
  const gateTasks = tasks.map((task) => {
    const { id, wording, role, removedTool, critical } = task;
    return { id, wording, role, removedTool, critical, metrics: metricsOf(task) };
  });
  return { sides, tasks: gateTasks, trials, k, gate, budget, followUps };
}

/** Tasks are dealt out in the order of their ids, so every job computes the same shares. */
export function shardOf(tasks: readonly Task[], { index, count }: { index: number; count: number }): Task[] {
  const ids = unique(tasks.map((task) => task.id)).sort();
  const mine = new Set(ids.filter((_, position) => position % count === index - 1));
  return tasks.filter((task) => mine.has(task.id));
}
