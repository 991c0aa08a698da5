import { groupBy } from "../domain/collections.ts";
import type { Result, TaskResult } from "../domain/result.ts";
import { gates } from "../domain/task.ts";
import { inert } from "./plain-text.ts";
import { movementWord, tallies } from "./story/movement.ts";
import { verdictLine } from "./story/verdict.ts";

interface Case {
  name: string;
  location?: TaskResult["location"];
  problem?: { tag: "failure" | "error" | "skipped"; message: string };
  output: string;
}

/** A case for the verdict, and one for each task under each metric. Only what blocks is a failure. */
export function renderJUnit(result: Result): string {
  const name = result.suite.name ? `passgate.${result.suite.name}` : "passgate";
  const causes = result.verdict === "blocked" ? result.causes.filter((cause) => cause.blocks) : [];
  const blocking = new Set(causes.flatMap((cause) => cause.tasks.map((id) => `${cause.metric ?? ""}:${id}`)));
  const blocks = ({ id, metric, finding }: TaskResult) =>
    blocking.has(`${metric}:${id}`) || (finding === "broke" && blocking.has(`:${id}`));
  const suites = [
    { name, cases: [verdictCase(result)] },
    ...[...groupBy(result.tasks, (task) => task.metric)].map(([metric, tasks]) => ({
      name: `${name}.${metric}`,
      cases: tasks.map((task) => taskCase(task, gates(task) && blocks(task))),
    })),
  ];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name, ...totals(suites.flatMap((suite) => suite.cases)) })}>`,
    ...suites.flatMap(({ name, cases }) => [
      `  <testsuite${attributes({ name, ...totals(cases) })}>`,
      ...cases.map((it) => caseXml(name, it)),
      "  </testsuite>",
    ]),
    "</testsuites>\n",
  ].join("\n");
}

function verdictCase(result: Result): Case {
  const tag = ({ pass: undefined, blocked: "failure", inconclusive: "error", skipped: "skipped" } as const)[
    result.verdict
  ];
  const message = verdictLine(result);
  return {
    name: "verdict",
    problem: tag && { tag, message },
    output: [message, ...result.reasons, ...result.notices].join("\n"),
  };
}

function taskCase(task: TaskResult, blocks: boolean): Case {
  const summary = task.base ? `${movementWord(task)}: ${tallies(task)}` : tallies(task);
  const { failure, violation } = task.examples?.head ?? {};
  const output = [summary, failure && `${failure.category}: ${failure.detail}`, violation];
  return {
    name: task.wording === "head" ? `${task.id} (new wording)` : task.id,
    location: task.location,
    problem: blocks ? { tag: "failure", message: summary } : skip(task),
    output: output.filter(Boolean).join("\n"),
  };
}

function skip({ role, retiredBecause, quarantine, head }: TaskResult): Case["problem"] {
  if (role === "retired") return { tag: "skipped", message: retiredBecause ?? "retired" };
  if (quarantine)
    return { tag: "skipped", message: `in quarantine until ${quarantine.until}: ${quarantine.reason}` };
  return head?.trials ? undefined : { tag: "skipped", message: "no trial was scored" };
}

function totals(cases: Case[]) {
  const count = (tag: string) => cases.filter((it) => it.problem?.tag === tag).length;
  return {
    tests: cases.length,
    failures: count("failure"),
    errors: count("error"),
    skipped: count("skipped"),
  };
}

function caseXml(classname: string, { name, location, problem, output }: Case): string {
  const tag = problem?.tag ?? "system-out";
  const child = `<${tag}${attributes({ message: problem?.message })}>${escaped(output)}</${tag}>`;
  return `    <testcase${attributes({ name, classname, ...location })}>${child}</testcase>`;
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .map(([key, value]) => (value === undefined ? "" : ` ${key}="${escaped(String(value))}"`))
    .join("");
}

function escaped(text: string): string {
  return inert(text).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
