import type { Result, TaskResult } from "../../domain/result.ts";
import { gates, type Role } from "../../domain/task.ts";
import { excerpt } from "../../domain/text.ts";
import { METRIC_NAMES } from "../../gate/phrases.ts";
import {
  type Block,
  code,
  type Line,
  leftOut,
  note,
  numeric,
  paragraph,
  type Section,
  type Style,
  series,
  strong,
  table,
} from "../document.ts";
import { NONE, whole } from "../figures.ts";
import { showsFailures } from "./metrics.ts";
import {
  byTask,
  failingTasks,
  movedTasks,
  movementWord,
  type ShownTask,
  tallies,
  taskName,
  wentDown,
} from "./movement.ts";
import { pastTotal } from "./past.ts";
import { baseName, isCompared } from "./sides.ts";

/** With one side nothing moves, so this lists the tasks that failed. */
export function movedSection(result: Result, style: Style): Section {
  const compared = isCompared(result);
  const tasks = compared ? movedTasks(result) : failingTasks(result);
  const ifTracked = <T>(cell: T) => (tasks.some(({ past }) => past) ? [cell] : []);
  const rows = tasks
    .slice(0, style.rows)
    .map((task) => [
      taskName(task),
      METRIC_NAMES[task.metric],
      tallies(task),
      compared ? [findingOf(task), ...failureOf(task, ": ")] : failureOf(task, ""),
      ...ifTracked(pastTotal(task) ?? NONE),
    ]);
  const moved = tasks.some(({ misses, finding }) => misses && finding !== "broke")
    ? "moved or fall short"
    : "moved";
  return {
    title: `Tasks that ${compared ? moved : "failed"} (${whole(byTask(tasks).length)})`,
    blocks: [
      ...table(
        ["Task", "Metric", passedColumn(result), compared ? "Finding" : "Failure", ...ifTracked("History")],
        rows,
      ),
      ...leftOut(tasks.length, style.rows),
    ],
  };
}

function passedColumn(result: Result) {
  return numeric(isCompared(result) ? `Passed, ${baseName(result)} → head` : "Passed");
}

function findingOf(task: ShownTask) {
  if (task.finding === "broke" || task.misses) return strong(movementWord(task), "bad");
  return task.finding === "fixed" ? strong("fixed", "good") : movementWord(task);
}

function failureOf(task: ShownTask, lead: string) {
  const failure = wentDown(task) && task.metric !== "safety" && task.examples?.head?.failure;
  return failure ? [lead, code(failure.category)] : [];
}

/** What the head did to the suite. */
export function editedSection(result: Result, style: Style): Section {
  const tasks = result.tasks.filter(
    (task) => task.role !== "kept" && task.role !== "quarantined" && !showsFailures(task.metric),
  );
  const onBase = new Set(tasks.filter((task) => task.wording === "base").map((task) => task.id));
  const changeOf = (task: TaskResult): string => {
    const changes: Record<Role, string> = {
      kept: "",
      quarantined: "",
      proposed: onBase.has(task.id) ? "edited: the head's version" : "added",
      edited: "edited: the base's version",
      deleted: "deleted",
      retired: task.retiredBecause ? `retired: ${excerpt(task.retiredBecause, 300)}` : "retired",
    };
    return changes[task.role];
  };
  const rows = tasks
    .toSorted((a, b) => Number(a.id > b.id) - Number(a.id < b.id))
    .slice(0, style.rows)
    .map((task): Line[] => [
      taskName(task),
      METRIC_NAMES[task.metric],
      tallies(task),
      task.finding === "broke" && gates(task) ? [`${changeOf(task)}; `, findingOf(task)] : changeOf(task),
    ]);
  const count = new Set(tasks.map((task) => task.id)).size;
  const rule =
    "For an edited or deleted task, the base's version counts toward the verdict and the rates. " +
    "Added tasks, the head's versions of edited tasks and retired tasks are only listed.";
  return {
    title: `Tasks added, edited, deleted or retired (${whole(count)})`,
    blocks:
      rows.length === 0
        ? []
        : [
            ...table(["Task", "Metric", passedColumn(result), "Change"], rows),
            ...leftOut(tasks.length, style.rows),
            note(
              result.command === "analyze" ? "A task that is in only one file counts toward nothing." : rule,
            ),
          ],
  };
}

export function quarantineSection(result: Result, style: Style): Section {
  const tasks = result.tasks.filter(
    (task) =>
      task.role === "quarantined" && (!showsFailures(task.metric) || task.head?.passed !== task.head?.trials),
  );
  const rows = tasks
    .slice(0, style.rows)
    .map((task): Line[] => [
      taskName(task),
      METRIC_NAMES[task.metric],
      tallies(task),
      task.quarantine?.until ?? "",
      excerpt(task.quarantine?.reason ?? "", 300),
    ]);
  return {
    title: `Tasks in quarantine (${whole(new Set(tasks.map((task) => task.id)).size)})`,
    blocks:
      rows.length === 0
        ? []
        : [
            ...table(["Task", "Metric", passedColumn(result), "Until", "Reason"], rows),
            ...leftOut(tasks.length, style.rows),
            note("These tasks ran, but count toward neither the verdict nor the rates."),
          ],
  };
}

export function unsteadySection(result: Result, style: Style): Section {
  const passedOnBase = new Set(
    result.tasks.filter((task) => task.role === "retired" && task.base?.passed).map(({ id }) => id),
  );
  const withPattern = (pattern: TaskResult["pattern"]) =>
    byTask(result.tasks.filter((task) => task.pattern === pattern && !passedOnBase.has(task.id))).map(
      ([task]) => taskName(task),
    );
  const [never, flaky] = [withPattern("never-passes"), withPattern("flaky")];
  const named = (title: string, meaning: string, names: typeof never): Block[] =>
    names.length > 0 ? [paragraph(strong(title), ` (${meaning}): `, ...series(names, style.rows), ".")] : [];
  const counts = [
    flaky.length > 0 && `${whole(flaky.length)} flaky`,
    never.length > 0 && `${whole(never.length)} never passing`,
  ];
  return {
    title: `Tasks to look into (${counts.filter(Boolean).join(", ")})`,
    blocks: [
      ...named("Never pass", "they cannot detect a regression, and often the task itself is wrong", never),
      ...named("Flaky", "they pass and fail on the same code", flaky),
    ],
  };
}
