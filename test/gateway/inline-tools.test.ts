import zlib from "node:zlib";
import { expect, test } from "vitest";
import { call } from "../support/model.ts";
import { script, startOwnAgent } from "../support/own-agent.ts";
import { startProvider } from "../support/provider.ts";

async function run(code, model, task) {
  const provider = await startProvider(model);
  const agent = await startOwnAgent(provider.env, { agent: { command: script(code) } });
  const trial = await agent.trial(task);
  expect(provider.rejected).toEqual([]);
  return { ...trial, agent, requests: provider.requests };
}

/** Sends what the Claude Agent SDK sends when the model loads a deferred tool. */
const SEARCHING_AGENT = `
  const send = async (tools, messages) => (await fetch(env.ANTHROPIC_BASE_URL + "/v1/messages", {
    method: "POST",
    headers: { "x-api-key": env.ANTHROPIC_API_KEY },
    body: JSON.stringify({ model: "m", tools, messages }),
  })).json();
  const search = { name: "ToolSearch", input_schema: { type: "object" } };
  const refund = { name: "mcp__shop__refund", description: "Pays back.", input_schema: { type: "object" }, defer_loading: true };
  const list = { role: "user", content: "<available-deferred-tools>\\nmcp__shop__refund\\n</available-deferred-tools>" };
  const { content } = await send([search], [list, user]);
  await send(undefined, [list, { role: "user", content: "Give this conversation a title." }]);
  const found = { type: "tool_result", tool_use_id: content[0].id, content: [{ type: "tool_reference", tool_name: refund.name }] };
  const loaded = { role: "user", content: [found, { type: "text", text: "Tool loaded." }] };
  console.log((await send([search, refund], [list, user, { role: "assistant", content }, loaded])).content[0].text);`;

test("ToolSearch does not find a hidden tool, and the setup still describes it", async () => {
  const trial = await run(
    SEARCHING_AGENT,
    ({ history }) => history.find((entry) => entry.result)?.result ?? call("ToolSearch", { query: "money" }),
    { hidden: ["mcp__shop__refund"] },
  );
  expect(trial.answer).toBe("No matching deferred tools found");
  expect(trial.calls).toMatchObject([{ tool: "ToolSearch", result: trial.answer }]);
  expect(JSON.stringify(trial.requests.map(({ body }) => body))).not.toMatch(/mcp__shop|Tool loaded/);
  expect(trial.agent.describe().tools[1]).toMatchObject({ description: "Pays back." });
});

test("a stub holds for a tool that an earlier request added to a conversation that the provider keeps", async () => {
  const trial = await run(
    `const added = { type: "additional_tools", role: "developer", tools: [{ type: "function", name: "refund" }] };
     const first = await post({ messages: undefined, input: [added, { role: "user", content: "Hi" }] }, "/responses");
     const second = await post({ messages: undefined, previous_response_id: first.id, input: [user] }, "/responses");
     console.log(second.output[0].content[0].text);`,
    ({ prompt, results }) => (prompt === "Hi" ? "Hello" : (results[0] ?? call("refund"))),
    { stubs: { refund: { result: "stubbed" } } },
  );
  expect([trial.answer, trial.offered]).toEqual(["stubbed", ["refund"]]);
  expect(trial.requests.map(({ tools }) => tools)).toEqual([[], [], []]);
});

test("a zstd body is read where Node can unpack it, and is otherwise refused with the fix", async () => {
  const trial = await run(
    `const { zstdCompressSync = (text) => text } = (await import("node:zlib")).default;
     const body = zstdCompressSync(JSON.stringify({ model: "m", messages: [user], tools: [tool("refund")] }));
     const headers = { authorization: "Bearer " + env.OPENAI_API_KEY, "content-encoding": "zstd" };
     console.error(JSON.stringify(await post({}, "/chat/completions", { body, headers })));`,
    () => "Hello",
  );
  expect(trial.stderr).toMatch(zlib.createZstdDecompress ? /Hello/ : /compressed with zstd.*Node 22\.15/);
  expect(trial.offered).toEqual(zlib.createZstdDecompress ? ["refund"] : []);
});
