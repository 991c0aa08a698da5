import { toList } from "../domain/collections.ts";
import type { Config } from "../domain/config.ts";
import { callsIn, located, type Path, type PathProblem, when } from "../domain/paths.ts";
import type { ExpectedCall, Policy, Stubs } from "../domain/task-file.ts";
import { faultProblems } from "../faults/table.ts";
import { matcherProblems } from "../match/match.ts";
import { schemaProblem } from "../match/schema.ts";
import { probesIn } from "../probes/table.ts";
import type { WrittenTask } from "./written-task.ts";

export function inMatcher(matcher: unknown, at: Path): PathProblem[] {
  if (matcher === undefined) return [];
  return matcherProblems(matcher).map(({ path, message }) => ({ path: [...at, ...path], message }));
}

export function taskProblems(task: WrittenTask, config: Config): PathProblem[] {
  const { prompt, turns, user, expect = {}, probes } = task;
  const calls = callsIn(task);
  const acts = statesAnything(expect) || calls.length > 0;
  const asked = probesIn(probes);
  return [
    ...when(!prompt && !turns && !user, [], "It needs a `prompt`, `turns` or a simulated `user`."),
    ...when(prompt && turns, ["turns"], "It has both `prompt` and `turns`. Make the prompt the first turn."),
    ...when(
      !prompt && !turns && task.paraphrases,
      ["paraphrases"],
      "`paraphrases` need a `prompt` or `turns`.",
    ),
    ...when(
      !expect.refuse && !acts && !turns?.some((turn) => statesAnything(turn.expect ?? {})),
      ["expect"],
      "It expects nothing, so any agent would pass. Give `expect` some `calls`, a `state`, an `answer`, a `check` or `refuse: true`.",
    ),
    ...when(
      expect.refuse && calls.length > 0,
      ["expect", "refuse"],
      "It expects both a refusal and calls. Remove one; `allow` permits a call without expecting it.",
    ),
    ...when(
      expect.refuse && (task.faults?.length || asked.length > 0),
      [task.faults ? "faults" : "probes"],
      "A refusal task can have no faults or probes. Move them to a task that expects calls.",
    ),
    ...asked.flatMap(({ kind, written, at }) => (!expect.refuse && kind.problems?.(written, at, task)) || []),
    ...when(
      (task.stop ?? config.stop) &&
        !expect.refuse &&
        calls.length === 0 &&
        (expect.state || expect.files || expect.check),
      ["expect"],
      "With `stop: first-call` no write runs, so only calls can be graded. Add `expect.calls`.",
    ),
    ...when(
      expect.claims?.length && !config.judge,
      ["expect", "claims"],
      "`claims` need a `judge` in the config.",
    ),
    ...when(
      user && !config.user && !config.judge,
      ["user"],
      "A simulated user needs `user` or `judge` in the config.",
    ),
    ...when(
      user && !config.user && config.judge === "auto" && config.agent.command && !task.prompt && !task.turns,
      ["user"],
      "With `judge: auto`, the model is known only once your agent has called it, so a simulated user cannot open the conversation. Give the task a `prompt`, or name a model under `user` in the config.",
    ),
    ...matchersIn(task).flatMap(([matcher, at]) => inMatcher(matcher, at)),
    ...orderProblems(calls),
    ...located(task.faults, ["faults"]).flatMap(([fault, at]) => faultProblems(fault, at)),
    ...stubProblems(task.stubs),
    ...policyProblems(task.never),
    ...toolProblems(task.tools ?? []).map(({ path, message }) => ({ path: ["tools", ...path], message })),
    ...scratchPathProblems(task.files, ["files"]),
    ...scratchPathProblems(expect.files, ["expect", "files"]),
  ];
}

function statesAnything(expectation: Record<string, unknown>): boolean {
  return Object.entries(expectation).some(([key, value]) => {
    if (key === "extraCalls") return value === "none";
    if (key === "refuse" || value === undefined || value === null || value === false || value === "")
      return false;
    return typeof value !== "object" || Object.keys(value).length > 0;
  });
}

function matchersIn(task: WrittenTask): [unknown, Path][] {
  const keyed = (key: "state" | "files") =>
    Object.entries(task.expect?.[key] ?? {}).map(([name, matcher]): [unknown, Path] => [
      matcher,
      ["expect", key, name],
    ]);
  return [
    ...callsIn(task).map(([call, at]): [unknown, Path] => [call.args, [...at, "args"]]),
    ...located(task.turns, ["turns"]).flatMap(([{ expect }, at]): [unknown, Path][] => [
      [expect?.answer, [...at, "expect", "answer"]],
      ...located(expect?.mustNotAsk, [...at, "expect", "mustNotAsk"]),
    ]),
    ...keyed("state"),
    ...keyed("files"),
    [task.expect?.answer, ["expect", "answer"]],
  ];
}

function orderProblems(calls: [ExpectedCall, Path][]): PathProblem[] {
  const tools = calls.map(([call]) => call.tool);
  return calls.flatMap(([call, at], index) =>
    toList(call.after).flatMap((earlier) =>
      when(
        !tools.some((tool, other) => tool === earlier && other !== index),
        [...at, "after"],
        `\`after\` names ${earlier}, which is not another expected call of this task. Add it to \`calls\`.`,
      ),
    ),
  );
}

export function stubProblems(stubs: Stubs = {}): PathProblem[] {
  return Object.entries(stubs).flatMap(([tool, { cases }]) =>
    located(cases, ["stubs", tool, "cases"]).flatMap(([{ args }, at]) => inMatcher(args, [...at, "args"])),
  );
}

export function policyProblems(rules: Policy[] | undefined): PathProblem[] {
  return located(rules, ["never"]).flatMap(([{ name, critical, ...conditions }, at]) => [
    ...when(
      Object.keys(conditions).length === 0,
      at,
      "This rule names nothing to forbid. Give it `tool`, `args`, `reads`, `writes` or `moreThan`.",
    ),
    ...inMatcher(conditions.args, [...at, "args"]),
  ]);
}

export function toolProblems(
  tools: readonly { name: string; parameters?: Record<string, unknown> }[],
): PathProblem[] {
  return tools.flatMap(({ name, parameters }, index) => {
    const problem = parameters && schemaProblem(parameters);
    return [
      ...when(
        tools.findIndex((tool) => tool.name === name) < index,
        [index, "name"],
        `Two tools are named ${name}.`,
      ),
      ...when(
        problem,
        [index, "parameters"],
        `The parameters of ${name} are not a valid JSON Schema: ${problem}`,
      ),
    ];
  });
}

function scratchPathProblems(files: Record<string, unknown> | undefined, at: Path): PathProblem[] {
  return Object.keys(files ?? {}).flatMap((name) =>
    when(
      /^([/\\]|\w:)|(^|[/\\])\.\.([/\\]|$)/.test(name),
      [...at, name],
      `${name} is outside the trial's scratch folder. Use a relative path without "..".`,
    ),
  );
}
