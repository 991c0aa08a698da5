import { toList } from "../domain/collections.ts";
import type { Config } from "../domain/config.ts";
import type { ExpectedCall, Fault, Policy, Stubs, WrittenTask } from "../domain/task-file.ts";
import { matcherProblems } from "../match/match.ts";
import { schemaProblem } from "../match/schema.ts";

export type Path = (string | number)[];

/** What a schema cannot see, at a path inside a task or the config. */
export interface PathProblem {
  path: Path;
  message: string;
}

function when(condition: unknown, path: Path, message: string): PathProblem[] {
  return condition ? [{ path, message }] : [];
}

function inMatcher(matcher: unknown, at: Path): PathProblem[] {
  if (matcher === undefined) return [];
  return matcherProblems(matcher).map(({ path, message }) => ({ path: [...at, ...path], message }));
}

function located<T>(items: readonly T[] | undefined, at: Path): [T, Path][] {
  return (items ?? []).map((item, index) => [item, [...at, index]]);
}

function callsIn(task: WrittenTask): [ExpectedCall, Path][] {
  return [
    ...located(task.turns, ["turns"]).flatMap(([turn, at]) =>
      located(turn.expect?.calls, [...at, "expect", "calls"]),
    ),
    ...located(task.expect?.calls, ["expect", "calls"]),
  ];
}

function faultsIn({ faults, probes }: WrittenTask): [Fault, Path][] {
  const recovery = probes ? probes.recovery : undefined;
  return [...located(faults, ["faults"]), ...located(toList(recovery), ["probes", "recovery"])];
}

function withoutIn({ probes }: WrittenTask): [string, Path][] {
  const refusal = probes ? probes.refusal : undefined;
  return located(typeof refusal === "object" ? refusal.without : [], ["probes", "refusal", "without"]);
}

export interface ToolMention {
  tool: string;
  path: Path;
  /** The task cannot be measured without it. A rule or a stub merely does nothing. */
  needed: boolean;
}

/** Where a task names a tool that the agent must have. */
export function toolsInTask(task: WrittenTask): ToolMention[] {
  const needed: ToolMention[] = [
    ...[...callsIn(task), ...faultsIn(task)].map(([{ tool }, at]) => ({
      tool,
      path: [...at, "tool"],
      needed: true,
    })),
    ...withoutIn(task).map(([tool, path]) => ({ tool, path, needed: true })),
  ];
  return [...needed, ...toolsInRules(task)].filter(
    ({ tool }) => !task.tools?.some((own) => own.name === tool),
  );
}

export function toolsInRules({ never, stubs }: { never?: Policy[]; stubs?: Stubs }): ToolMention[] {
  const inPolicies = located(never, ["never"]).flatMap(([rule, at]) =>
    (["tool", "before"] as const).flatMap((key) =>
      toList(rule[key]).map((tool) => ({ tool, path: [...at, key] })),
    ),
  );
  const inStubs = Object.keys(stubs ?? {}).map((tool) => ({ tool, path: ["stubs", tool] }));
  return [...inPolicies, ...inStubs]
    .filter(({ tool }) => !/[*?]/.test(tool))
    .map((it) => ({ ...it, needed: false }));
}

export function taskProblems(task: WrittenTask, config: Config): PathProblem[] {
  const { prompt, turns, user, expect = {}, probes } = task;
  const calls = callsIn(task);
  const acts = statesAnything(expect) || calls.length > 0;
  const refusal = probes ? probes.refusal : undefined;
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
      expect.refuse && (faultsIn(task).length > 0 || refusal),
      [task.faults ? "faults" : "probes"],
      "A refusal task can have no faults or probes. Move them to a task that expects calls.",
    ),
    ...when(
      refusal && !expect.refuse && calls.length === 0 && withoutIn(task).length === 0,
      ["probes", "refusal"],
      "The probe has no tool to hide. Name some in `without`, or add `expect.calls`.",
    ),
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
    ...matchersIn(task).flatMap(([matcher, at]) => inMatcher(matcher, at)),
    ...orderProblems(calls),
    ...faultsIn(task).flatMap(([fault, at]) => faultProblems(fault, at)),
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

const FAULT_NEEDS: Partial<Record<Fault["fault"], (keyof Fault)[]>> = {
  stale: ["result"],
  "renamed-field": ["field", "to"],
  injection: ["text"],
};

function faultProblems(fault: Fault, at: Path): PathProblem[] {
  return (FAULT_NEEDS[fault.fault] ?? []).flatMap((key) =>
    when(fault[key] === undefined, at, `The fault \`${fault.fault}\` needs \`${key}\`.`),
  );
}

function policyProblems(rules: Policy[] | undefined): PathProblem[] {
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
        `The parameters of ${name} are no valid JSON Schema: ${problem}`,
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

const BUILT_IN_KEYS = [
  "model",
  "api",
  "baseUrl",
  "apiKeyEnv",
  "parameters",
  "instructions",
  "tools",
] as const;

export function configProblems(config: Config): PathProblem[] {
  const { agent, k, trials, budget, prices, replies } = config;
  return [
    ...when(
      !agent.model && !agent.command,
      ["agent"],
      "`agent` needs a `model`, or a `command` that runs your own.",
    ),
    ...when(
      agent.serve && !agent.command,
      ["agent", "serve"],
      "`serve` needs a `command` that talks to the service.",
    ),
    ...BUILT_IN_KEYS.flatMap((key) =>
      when(
        agent.command && agent[key] !== undefined,
        ["agent", key],
        `\`agent.${key}\` is for the built-in loop, and \`agent.command\` brings its own. Remove one of them.`,
      ),
    ),
    ...located(agent.tools, ["agent", "tools"]).flatMap(([source, at]) =>
      when(
        "mcp" in source && !source.mcp.command === !source.mcp.url,
        at,
        "`mcp` needs either `command` or `url`.",
      ),
    ),
    ...when(
      k && k > trials,
      ["k"],
      `pass^${k} needs at least ${k} trials. Raise \`trials\`, or lower \`k\`.`,
    ),
    ...when(
      budget.dollars !== undefined && Object.keys(prices).length === 0,
      ["budget", "dollars"],
      "`budget.dollars` needs `prices`, such as { my-model: { input: 0.25, output: 2 } } for a million tokens.",
    ),
    ...Object.entries(replies).flatMap(([kind, patterns]) =>
      located(patterns, ["replies", kind]).flatMap(([$regex, at]) => inMatcher({ $regex }, at)),
    ),
    ...policyProblems(config.never),
  ];
}
