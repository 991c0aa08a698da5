import type { Config } from "../domain/config.ts";

import { restsOnDollars } from "../domain/cost.ts";
import { located, type PathProblem, when } from "../domain/paths.ts";
import { inMatcher, policyProblems, stubProblems } from "./problems.ts";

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
      restsOnDollars(budget) && Object.keys(prices).length === 0,
      ["budget", "dollars"],
      "`budget.dollars` needs `prices`, such as { my-model: { input: 0.25, output: 2 } } for a million tokens.",
    ),
    ...Object.entries(replies).flatMap(([kind, patterns]) =>
      located(patterns, ["replies", kind]).flatMap(([$regex, at]) => inMatcher({ $regex }, at)),
    ),
    ...Object.entries(config.upstreams).flatMap(([name, upstream]) =>
      when(
        typeof upstream === "boolean" && name !== "gemini" && name !== "bedrock",
        ["upstreams", name],
        "Only `gemini` and `bedrock` take `true` or `false`. Give this upstream a `url`, a `keyEnv` and a `urlEnv`.",
      ),
    ),
    ...policyProblems(config.never),
    ...stubProblems(config.stubs),
  ];
}
