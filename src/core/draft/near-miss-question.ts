// Asks for a request that sounds like work for one of the tools, and that none of them can serve.
import { FACTS_MEANING, factsIn } from "./facts.ts";
import { overlap, topicsOf } from "./likeness.ts";
import type { Brief } from "./plan.ts";
import {
  aboutAgent,
  aboutTool,
  checkedMessage,
  type DraftQuestion,
  type Setting,
  Unusable,
} from "./question.ts";
import type { Written } from "./request-question.ts";

const MOST_TOOLS = 30;
const LIST_CHARACTERS = 2400;

export function nearMissQuestion({ tool }: Brief, setting: Setting): DraftQuestion<Written> {
  const { kit } = setting;
  const topics = topicsOf(`${tool.name} ${tool.description ?? ""}`);
  const nearness = (name: string) => overlap(topicsOf(name), topics);
  const others = kit.tools
    .filter((each) => each !== tool)
    .sort((a, b) => nearness(b.name) - nearness(a.name))
    .slice(0, MOST_TOOLS);
  const length = Math.min(200, Math.floor(LIST_CHARACTERS / Math.max(1, others.length)));
  return {
    name: "near_miss",
    job: 'Write one short message in which a user asks the agent to do something that is close to what "tool" does, but that neither it nor any of "other_tools" can do. Ask for an action, not for advice. Make up realistic values, so that no detail is missing. Never name a tool.',
    data: {
      ...aboutAgent(kit),
      tool: aboutTool(tool),
      other_tools: others.map((each) => Object.values(aboutTool(each, length)).filter(Boolean).join(": ")),
    },
    keys: {
      missing_ability: "the action that no tool can do, in two or three words",
      request: "the user's message, in the first person, which asks for that action alone",
      ...(kit.lookups.length > 0 && { facts: FACTS_MEANING }),
    },
    read(answer) {
      const ability = topicsOf(answer.missing_ability);
      const able = kit.tools.find(({ name }) => overlap(topicsOf(name), ability) === 1);
      if (able)
        throw new Unusable(`The tool ${able.name} can do that, so the request must ask for something else.`);
      return {
        prompt: checkedMessage(answer.request, setting),
        args: {},
        expected: {},
        facts: factsIn(answer.facts),
      };
    },
  };
}
