// What a plan of drafts will take, estimated from the length of its requests.
import { sum } from "../domain/collections.ts";
import { dollarsFor, priceOf } from "../domain/cost.ts";
import { jsonText } from "../domain/json.ts";
import { CHARACTERS_PER_TOKEN, costOf, costOfTrial, plus, TOKENS_PER_REPLY } from "../forecast/cost.ts";
import { judgeCosts } from "../forecast/judge-cost.ts";
import { resolveTasks } from "../suite/resolve.ts";
import { PARAPHRASES } from "./additions.ts";
import type { Brief } from "./plan.ts";
import { instructionsFor, type Setting } from "./question.ts";
import { questionFor } from "./task-question.ts";

export interface DraftCost {
  /** To the writer, before any retry. */
  questions: number;
  trials: number;
  /** `null` where there is nothing to estimate from, or no price. */
  tokens: number | null;
  dollars: number | null;
}

/** A question that rewrites a request holds little but that request. */
const REWRITE_TOKENS = 180;
const SAMPLE_PROMPT = "-".repeat(120);

/** `greets`: one more trial is needed, to find the model of a user's own agent in its traffic. */
export function draftCost(
  briefs: readonly Brief[],
  setting: Setting,
  { writer, agent, greets }: { writer?: string; agent?: string; greets: boolean },
): DraftCost {
  const { kit } = setting;
  const config = { ...kit.config, agent: { ...kit.config.agent, model: agent } };
  const additions = briefs.flatMap((brief) => brief.additions);
  const rewrites = additions.filter((kind) => kind === "unclear" || kind === "paraphrases").length;
  const questions = briefs.length + rewrites;
  const characters = sum(briefs, (brief) => {
    const question = questionFor(brief, setting);
    return instructionsFor(question).length + jsonText(question.data).length;
  });
  const usage = {
    input: characters / CHARACTERS_PER_TOKEN + rewrites * REWRITE_TOKENS,
    output: questions * TOKENS_PER_REPLY,
  };
  const writing = dollarsFor(usage, priceOf(config.prices, writer));

  // For each trial, the tool that it is to call. In the others the agent is to decline or ask.
  const calling = briefs.flatMap(({ kind, tool, additions, refusal }) => [
    kind === "nearMiss" ? undefined : tool.name,
    ...(refusal ? [undefined] : []),
    ...additions.flatMap((each) => (each === "paraphrases" ? PARAPHRASES.map(() => tool.name) : undefined)),
  ]);
  const samples = [...calling, ...(greets ? [undefined] : [])].map((tool) => ({
    task: {
      id: "sample",
      prompt: SAMPLE_PROMPT,
      expect: tool ? { calls: [{ tool }] } : { refuse: true },
      probes: false as const,
    },
    location: { file: "", line: 1 },
  }));
  const tasks = resolveTasks(samples, config, () => false);
  const subject = { config, tasks, tools: kit.tools, instructions: kit.instructions };
  const judge = judgeCosts(subject);
  const trying = plus(costOf(tasks.length, plus(costOfTrial(subject, undefined), judge?.trial)), judge?.exam);
  const { tokens, dollars } = plus(trying, { tokens: usage.input + usage.output, dollars: writing ?? null });
  const isPriced = writing !== undefined && judge?.exam.dollars !== null;
  return { questions, trials: tasks.length, tokens, dollars: isPriced ? dollars : null };
}
