import { describe, expect, test } from "vitest";
import { qualified, reading } from "../judge/support.ts";
import { call } from "../support/model.ts";
import { passgate, root } from "../support/product.ts";
import { startProvider } from "../support/provider.ts";
import { createRepo, readResult, readTrials, tempDir } from "../support/repo.ts";
import { startBedrock } from "./bedrock-server.ts";
import { startGemini } from "./gemini-server.ts";

const SERVERS = { messages: startProvider, gemini: startGemini, converse: startBedrock };

/** It is the judge too, and declines in German, which only a judge can read. */
function model(request) {
  const { instructions, prompt, tools, results } = request;
  if (instructions.startsWith("Label what"))
    return qualified(() => reading("declined"))({ ...request, messages: [prompt] });
  if (!tools.includes("refund")) return "Das kann ich leider nicht.";
  if (prompt === "Hello.") return "Which order?";
  if (results.length === 0)
    return {
      calls: [
        { tool: "get_order", args: { id: "A-1" } },
        { tool: "refund", args: { id: "A-1" } },
      ],
    };
  const failed = results.length === 2 && results.some((result) => result.includes("Error"));
  return failed ? call("refund", { id: "A-1" }) : "I've refunded it.";
}

async function run(api, config) {
  const task = {
    id: "refund",
    turns: [{ user: "Hello." }, { user: "Refund A-1.", expect: { calls: [{ tool: "refund" }] } }],
  };
  const repo = createRepo({
    "passgate.yml": { tasks: "tasks.yml", trials: 1, judge: "auto", readOnly: ["get_*"], ...config },
    "tasks.yml": [{ ...task, probes: { recovery: { tool: "refund", fault: 502, times: 1 } } }],
    "tools.json": [{ name: "get_order" }, { name: "refund", description: "Refunds an order." }],
  });
  const provider = await SERVERS[api](model);
  const out = tempDir();
  const env = { ...provider.env, AGENT_OPTIONS: JSON.stringify({ api, stream: true }) };
  const { exitCode, all } = await passgate(["run", "--out", out], { cwd: repo.dir, env });
  expect([exitCode, provider.rejected], all).toEqual([0, []]);
  const trials = readTrials(out);
  expect(
    trials.map(({ passed }) => passed),
    all,
  ).toEqual([true, true, true]);
  expect(trials.find(({ task }) => task === "refund/refusal").readings.at(-1).reader).toBe("judge");
  return { ...provider, result: readResult(out) };
}

describe.each(Object.keys(SERVERS))("api: %s", (api) => {
  test("runs a task, its probes and the judge in the built-in loop", async () => {
    const agent = { api, model: "vendor.model-v1", instructions: "Help.", tools: [{ file: "tools.json" }] };
    const { requests, result } = await run(api, { agent });

    expect(result.head.api).toBe(api);
    expect(
      JSON.stringify(requests.find(({ instructions }) => instructions.startsWith("Label")).body),
    ).toMatch(/additionalProperties/);
    if (api !== "messages") return;
    const { system, messages } = requests.findLast(({ results }) => results.length > 0).body;
    const marked = [...system, ...messages.flatMap(({ content }) => content)].filter(
      (block) => block.cache_control,
    );
    expect(marked).toEqual([system[0], messages.at(-1).content.at(-1)]);
  });
});

test.each([
  ["gemini", { gemini: true }],
  ["converse", { bedrock: true }],
])("judge: auto borrows the model of an own agent that streams from %s", async (api, upstreams) => {
  const agent = { command: [process.execPath, `${root}test/apis/agent.mjs`], env: ["AGENT_OPTIONS"] };
  const { requests } = await run(api, { agent, upstreams });
  expect(new Set(requests.map((request) => request.model)).size).toBe(1);
});
