import { nodeDriver } from "../node-driver.ts";
import { projectOf } from "../project.ts";
import type { Sources } from "../sources.ts";
import type { Framework } from "./framework.ts";

/** A model that is only a string, such as "openai/gpt-6-luna", goes to Vercel's AI Gateway. */
function usesAiGateway(sources: Sources): boolean {
  const named = /\bmodel\w*(\s*:\s*string)?\s*[:=][^\n(]*["'][\w-]+\/[\w.:-]+["']|\bgateway\(/i;
  return sources.code(named).some((file) => !file.endsWith(".py"));
}

const AI_GATEWAY = `// The AI Gateway's client has no variable for its address, so its models are asked for at OPENAI_BASE_URL.
const { openai } = await import("@ai-sdk/openai");
const gateway = Object.assign((id) => openai.chat(id), openai, { languageModel: openai.chat });
globalThis.AI_SDK_DEFAULT_PROVIDER = gateway;`;

const answer = (withGateway: boolean) => `const ai = await import("ai");
${withGateway ? `\n${AI_GATEWAY}\n` : ""}
async function answer(start, { prompt, messages: given = [], ...settings }) {
  const system = given.filter?.(({ role }) => role === "system") ?? [];
  const conversation = [...system, ...messages.slice(0, -1), { role: "user", content: asked(prompt) }];
  const telemetry = { isEnabled: false };
  const result = await start({ ...settings, messages: conversation, telemetry, experimental_telemetry: telemetry });
  return await result.text;
}

const { prototype } = ai.ToolLoopAgent ?? ai.Experimental_Agent;
for (const name of ["generate", "stream"]) {
  const original = prototype[name];
  prototype[name] = takeOver(function (settings) {
    prototype[name] = original;
    return answer(original.bind(this), settings);
  });
}
replaceExports("ai", ai, {
  generateText: takeOver((settings) => answer(ai.generateText, settings)),
  streamText: takeOver((settings) => answer(ai.streamText, settings)),${withGateway ? "\n  gateway," : ""}
});`;

/** How far the major version of `ai` is ahead of that of its OpenAI provider. */
const VERSIONS_AHEAD = 3;

export const vercelAi: Framework = {
  name: "the Vercel AI SDK",
  language: "node",
  imports: /(from |require\()["']ai["']/,
  builds: /\bnew (ToolLoopAgent|Experimental_Agent|Agent)\b/,
  runs: /\b(generateText|streamText|createAgentUIStream\w*)\(|\.(generate|stream)\(/,
  env: { OTEL_SDK_DISABLED: "true" },
  router: (sources) =>
    usesAiGateway(sources)
      ? { name: "Vercel's AI Gateway", url: "https://ai-gateway.vercel.sh/v1", keyEnv: "AI_GATEWAY_API_KEY" }
      : undefined,
  packages({ entry, sources }) {
    const { dependencies } = sources.within(projectOf(entry.file, sources));
    if (!usesAiGateway(sources) || "@ai-sdk/openai" in dependencies) return [];
    const major = /\d+/.exec(String(dependencies.ai))?.[0];
    return [`@ai-sdk/openai@${major ? Number(major) - VERSIONS_AHEAD : "latest"}`];
  },
  driver: (target) =>
    nodeDriver(target, {
      answer: answer(usesAiGateway(target.sources)),
      call: "await agent.generate({ prompt: message });",
    }),
};
