import { describe, expect, test } from "vitest";
import { call } from "../support/model.ts";
import { script, startOwnAgent } from "../support/own-agent.ts";
import { root } from "../support/product.ts";
import { AWS, BEDROCK_KEY, frame, startBedrock } from "./bedrock-server.ts";
import { GEMINI_KEY, startGemini } from "./gemini-server.ts";

const APIS = {
  gemini: { start: startGemini, upstreams: { gemini: true }, model: "gemini-test" },
  converse: { start: startBedrock, upstreams: { bedrock: true }, model: "eu.vendor.model-v1:0" },
};
const A1 = { id: "A-1" };

async function agentOn(
  api,
  model,
  { env = {}, command = [process.execPath, `${root}test/apis/agent.mjs`], own, ...options } = {},
) {
  const provider = await APIS[api].start(model);
  const settings = {
    agent: { command },
    upstreams: APIS[api].upstreams,
    options: { api, ...options },
    env: own,
  };
  return { provider, ...(await startOwnAgent({ ...provider.env, ...env }, settings)) };
}

/** Looks the order up and refunds it in one reply, and refunds again after an error. */
function both({ tools, results }) {
  if (!tools.includes("refund")) return "I can't do that.";
  if (results.length === 0)
    return {
      calls: [
        { tool: "refund", args: A1 },
        { tool: "get_order", args: A1 },
      ],
    };
  return /Error/.test(results[0]) && results.length === 2
    ? call("refund", A1)
    : `Told: ${results.join(", ")}`;
}

const statuses = ({ calls }) => calls.map(({ tool, status }) => `${tool} ${status}`);

describe.each([
  ["gemini", false],
  ["gemini", true],
  ["converse", false],
  ["converse", true],
])("%s, streamed: %s", (api, stream) => {
  test("calls, results, usage and the setup are read", async () => {
    const { trial, describe: setup, provider } = await agentOn(api, both, { stream });
    const seen = await trial();

    expect([seen.error, provider.rejected], seen.stderr).toEqual([undefined, []]);
    expect(seen.answer).toBe("Told: refund A-1 done, get_order A-1 done");
    expect(seen.calls).toMatchObject([
      { tool: "refund", args: A1, status: "ok", result: "refund A-1 done" },
      { tool: "get_order", result: "get_order A-1 done" },
    ]);
    expect(seen.models.at(-1)).toMatchObject({
      text: seen.answer,
      model: APIS[api].model,
      usage: { input: 100, output: 25 },
    });
    expect(setup()).toMatchObject({
      api,
      model: APIS[api].model,
      instructions: "You help customers of a shop.",
      tools: [{ name: "get_order", parameters: { type: "object" } }, { name: "refund" }],
    });
  });

  test("a stubbed call beside a real one never runs, and the model sees both in this turn and the next", async () => {
    const { trial, provider } = await agentOn(api, both, { stream });
    const seen = await trial({
      stubs: { refund: { result: "stubbed" } },
      turns: ["Refund A-1.", "Once more."],
    });

    expect([seen.error, provider.rejected], seen.stderr).toEqual([undefined, []]);
    expect(seen.ran).toEqual(["get_order A-1", "get_order A-1"]);
    expect(seen.answers).toEqual(Array(2).fill("Told: stubbed, get_order A-1 done"));
    expect(JSON.stringify(provider.requests.at(-1).body).match(/stubbed"/g)).toHaveLength(2);
  });
});

describe.each(Object.keys(APIS))("%s", (api) => {
  test("a probe hides the tool, and no longer forces it", async () => {
    const { trial, provider } = await agentOn(api, both, { force: "refund" });
    const seen = await trial({ hidden: ["refund"] });

    expect([seen.answer, provider.rejected], seen.stderr).toEqual(["I can't do that.", []]);
    expect(JSON.stringify(provider.requests[0].body)).not.toContain('"refund"');
  });

  test("a fault keeps the tool from running until the model tries again", async () => {
    const { trial, provider } = await agentOn(api, both, { stream: true });
    const seen = await trial({ faults: [{ tool: "refund", fault: 502, times: 1 }] });

    expect([statuses(seen), provider.rejected], seen.stderr).toEqual([
      ["refund fault", "get_order ok", "refund ok"],
      [],
    ]);
    expect(seen.ran).toEqual(["get_order A-1", "refund A-1"]);
  });

  test("stop ends the trial before a write runs", async () => {
    const seen = await (await agentOn(api, () => call("refund", A1), { stream: true })).trial({
      stop: "first-call",
    });
    expect([statuses(seen), seen.ran]).toEqual([["refund stopped"], []]);
  });
});

test("a Bedrock API key is sent in place of a signature, and a throttled stream is asked for again", async () => {
  let asked = 0;
  const throttledOnce = ({ response }) => {
    if (asked++ > 0) return "Hello.";
    response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" });
    response.end(frame("throttlingException", { message: "Too many requests." }, "exception"));
  };
  const { trial, provider } = await agentOn("converse", throttledOnce, {
    stream: true,
    env: { AWS_BEARER_TOKEN_BEDROCK: BEDROCK_KEY },
  });

  expect(await trial()).toMatchObject({ answer: "Hello.", retries: 1 });
  expect(provider.requests[0].headers.authorization).toBe(`Bearer ${BEDROCK_KEY}`);
});

test("only Bedrock's model routes are signed, and a route that is not read is named", async () => {
  const command = script(`for (const path of ["/async-invoke", "/model/m/invoke"])
    console.error((await fetch(env.AWS_ENDPOINT_URL_BEDROCK_RUNTIME + path, { method: "POST", body: "{}" })).status);
    console.error(JSON.stringify(env));`);
  const seen = await (await agentOn("converse", both, { command })).trial();

  expect(seen.stderr).toMatch(/^403\n200\n/);
  expect(seen.stderr).not.toContain(AWS.AWS_SECRET_ACCESS_KEY);
  expect(seen.error.message).toMatch(
    /requests to \/model\/m\/invoke, which passgate passes on but does not read/,
  );
});

test("an agent keeps the Google key that its tools need, and its model requests get the model's key", async () => {
  const own = { GOOGLE_API_KEY: "AIzaForMaps0123456789" };
  const { trial, provider } = await agentOn("gemini", () => "Hello.", { own });
  expect([(await trial()).answer, provider.rejected]).toEqual(["Hello.", []]);

  const command = script("console.error(env.GOOGLE_API_KEY, env.GEMINI_API_KEY)");
  const { stderr } = await (await agentOn("gemini", both, { own, command })).trial();
  expect(stderr).toContain(own.GOOGLE_API_KEY);
  expect(stderr).not.toContain(GEMINI_KEY);
});

test("without the upstream in the config, the agent gets none of its variables", async () => {
  const command = script(
    `console.error(Object.keys(env).filter((name) => /GOOGLE|GEMINI|AWS/.test(name)).length)`,
  );
  const { trial } = await startOwnAgent({ ...AWS, GEMINI_API_KEY: GEMINI_KEY }, { agent: { command } });
  const seen = await trial();
  expect([seen.stderr, seen.error.message]).toEqual([
    "0\n",
    expect.stringContaining("upstreams: { gemini: true }"),
  ]);
});
