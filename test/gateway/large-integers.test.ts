import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { listen } from "../support/model.ts";
import { script, startOwnAgent } from "../support/own-agent.ts";

const ID = 1234567890123456789n;

test("a request and a reply that the gateway rewrites keep the digits of large integers", async () => {
  const bodies = [];
  const use = (name) => `{"type":"tool_use","id":"${name}","name":"${name}","input":{"id":${ID}}}`;
  const url = await listen(async (request, response) => {
    bodies.push(await text(request));
    response.setHeader("content-type", "application/json");
    response.end(
      `{"type":"message","role":"assistant","stop_reason":"tool_use","content":[${use("a")},${use("b")}]}`,
    );
  });
  const tools = ["a", "b", "hidden"].map(
    (name) => `{"name":"${name}","input_schema":{"properties":{"id":{"const":${ID}}}}}`,
  );
  const command = script(`
    const body = '{"model":"m","messages":[' + JSON.stringify(user) + '],"tools":[${tools}]}';
    const headers = { "x-api-key": env.ANTHROPIC_API_KEY, "content-type": "application/json" };
    console.log(await (await fetch(env.ANTHROPIC_BASE_URL + "/v1/messages", { method: "POST", headers, body })).text());`);
  const agent = await startOwnAgent(
    { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "sk-ant-0123456789" },
    { agent: { command } },
  );
  const { answer, calls } = await agent.trial({ hidden: ["hidden"], stubs: { b: { result: { id: ID } } } });
  expect(bodies[0]).toContain(`"const":${ID}`);
  expect(bodies[0]).not.toContain("hidden");
  expect(answer).toContain(use("a"));
  expect(answer).not.toContain(use("b"));
  expect(calls[1]).toMatchObject({ args: { id: ID }, result: `{"id":${ID}}` });
});
