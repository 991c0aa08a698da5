import { LEADING_AGENT } from "../entry.ts";
import { nodeDriver } from "../node-driver.ts";
import type { Framework } from "./framework.ts";

const GENERATE = `// Each turn brings the whole conversation, so it gets a thread of its own.
const memory = { thread: crypto.randomUUID(), resource: crypto.randomUUID() };
const result = await agent.generate(messages, agent.hasOwnMemory() ? { memory } : {});
if (result.error) throw result.error;
finish(result.object ? JSON.stringify(result.object) : result.steps.at(-1).text);`;

const CHOOSE = `const agents = Object.entries(mastra.listAgents());
// The agent under test is the one that is named as a leader, or else the first. To choose, use mastra.getAgent("name").
const [, agent] = agents.find(([name]) => ${LEADING_AGENT}.test(name)) ?? agents[0];`;

const INSTANCE = /^export const mastra\b[^=\n]*=\s*new Mastra\(/m;

export const mastra: Framework = {
  name: "Mastra",
  language: "node",
  imports: /["']@mastra\/core\b/,
  builds: /\bnew Agent\b/,
  env: { MASTRA_TELEMETRY_DISABLED: "1", MASTRA_AUTO_REFRESH_PROVIDERS: "false", OTEL_SDK_DISABLED: "true" },
  preload: "@mastra/core/mastra",
  declared(sources) {
    const [file] = sources.code(INSTANCE, /\bagents\b/);
    return file ? { kind: "value", file, name: "mastra", others: [] } : undefined;
  },
  driver: (target) =>
    "name" in target.entry && target.entry.name === "mastra"
      ? nodeDriver(target, { variable: "mastra", call: `${CHOOSE}\n\n${GENERATE}` })
      : nodeDriver(target, { call: GENERATE }),
};
