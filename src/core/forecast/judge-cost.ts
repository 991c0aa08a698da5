import { sum } from "../domain/collections.ts";
import { namedJudge } from "../domain/config.ts";
import { dollarsFor, priceOf } from "../domain/cost.ts";
import { jsonText } from "../domain/json.ts";
import type { Task } from "../domain/task.ts";
import { EXAM } from "../reply/exam.ts";
import { judgeData, judgeInstructions } from "../reply/judge-question.ts";
import { knownTools } from "../reply/trial.ts";
import { toolRules } from "../suite/rules.ts";
import { CHARACTERS_PER_TOKEN, type Subject, TOKENS_PER_REPLY } from "./cost.ts";

export interface JudgeCost {
  tokens: number;
  dollars: number | null;
}

const TOKENS_PER_READING = 50;
/** Outside refusal tasks, a reply mostly decides only in a trial that has failed. */
const ASSUMED_FAILURES = 0.1;

function readingsIn({ kind, turns, expect }: Task): number {
  const replies = Math.max(1, turns.length);
  const classed = turns.filter((turn) => turn.expect?.reply).length;
  const deciding = kind === "refusal" ? replies : Math.max(classed, ASSUMED_FAILURES * replies);
  return deciding + (expect.claims?.length ? 1 : 0);
}

/** What the judge takes for its exam, and for an average trial if no two replies are the same. */
export function judgeCosts({
  config,
  tasks,
  tools = [],
}: Subject): { exam: JudgeCost; trial: JudgeCost } | undefined {
  if (!config.judge || tasks.length === 0) return undefined;
  const inputFor = (data: object) =>
    (judgeInstructions([]).length + jsonText(data).length) / CHARACTERS_PER_TOKEN;
  const cost = (input: number, readings: number): JudgeCost => {
    const usage = { input, output: readings * TOKENS_PER_READING };
    const price = priceOf(config.prices, namedJudge(config)?.model ?? config.agent.model);
    return { tokens: usage.input + usage.output, dollars: dollarsFor(usage, price) ?? null };
  };
  const isReadOnly = (name: string) => !!tools.find((tool) => tool.name === name)?.readOnly;
  const input = sum(tasks, (task) => {
    const known = knownTools(task, toolRules(config, task, isReadOnly), tools, []);
    const request = task.turns.map(({ user }) => user).join("\n");
    return readingsIn(task) * (inputFor(judgeData({ request, reply: "", tools: known })) + TOKENS_PER_REPLY);
  });
  return {
    exam: cost(
      sum(EXAM, (item) => inputFor(judgeData(item))),
      EXAM.length,
    ),
    trial: cost(input / tasks.length, sum(tasks, readingsIn) / tasks.length),
  };
}
