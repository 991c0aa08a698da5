import { unique } from "../domain/collections.ts";
import { UsageError } from "../domain/errors.ts";
import type { Task } from "../domain/task.ts";
import { counted, listed, nearest } from "../domain/text.ts";
import { nameMatches } from "../domain/tool.ts";

export interface TaskFilter {
  ids: string[];
  tags: string[];
  /** The head cannot change which tasks a tag selects, unless no task on the base has that tag yet. */
  byBaseTags?: true;
}

/** Selecting a task also selects its probes. If both ids and tags are given, a task must match both. */
export function filterTasks(tasks: readonly Task[], { ids, tags, byBaseTags }: TaskFilter): Task[] {
  const onBase = new Set(byBaseTags && tasks.flatMap((task) => (task.wording === "base" ? task.tags : [])));
  const hasTag = (task: Task, tag: string) =>
    task.tags.includes(tag) || (!onBase.has(tag) && task.headTags?.includes(tag));
  return tasks.filter(
    (task) =>
      (ids.length === 0 || nameMatches(ids, task.id) || nameMatches(ids, task.derivedFrom ?? task.id)) &&
      (tags.length === 0 || tags.some((tag) => hasTag(task, tag))),
  );
}

export function filterNotices(filter: TaskFilter | undefined, tasks: readonly Task[]): string[] {
  if (!filter) return [];
  const conditions = [
    filter.tags.length > 0 && `the tag ${filter.tags.join(" or ")}`,
    filter.ids.length > 0 && `the id ${listed(filter.ids, 5)}`,
  ];
  const count = counted(new Set(tasks.map(({ id }) => id)).size, "task");
  return [
    `This run was filtered by ${conditions.filter(Boolean).join(" and ")}. It measured ${count}, probes included, and says nothing about the rest of the suite.`,
  ];
}

/** The same, but a filter that matches nothing is a usage error. */
export function selectTasks(tasks: Task[], filter: TaskFilter | undefined): Task[] {
  if (!filter) return tasks;
  const ids = unique(tasks.map((task) => task.id));
  const tags = unique(tasks.flatMap((task) => [...task.tags, ...(task.headTags ?? [])]));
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

/** Tasks are assigned round-robin in the order of their ids, so every job computes the same shards. */
export function shardOf(tasks: readonly Task[], { index, count }: { index: number; count: number }): Task[] {
  const ids = unique(tasks.map((task) => task.id)).sort();
  const mine = new Set(ids.filter((_, position) => position % count === index - 1));
  return tasks.filter((task) => mine.has(task.id));
}
