import { text as readText } from "node:stream/consumers";
import { expect, test } from "vitest";
import { RunStopped, TrialUnscored } from "../../src/core/domain/errors.ts";
import { TrialInterrupted } from "../../src/engine/agent/own/interrupted.ts";
import { API_KEY, call, listen } from "../support/model.ts";
import { script, startOwnAgent } from "../support/own-agent.ts";
import { send, startProvider } from "../support/provider.ts";

async function run(code, model, task, other) {
  const provider = await startProvider(model, other);
  const agent = await startOwnAgent(provider.env, { agent: { command: script(code) } });
  return { ...(await agent.trial(task)), provider, agent };
}

test("a request that needs no change goes upstream as it came, with the real key in place of the token", async () => {
  const trial = await run(
    `const body = { tools: [tool("refund")], future_field: { a: 1 } };
     const headers = { authorization: "Bearer " + env.OPENAI_API_KEY, "x-team": "shop" };
     await request(body, "/chat/completions?api-version=9", { headers });
     console.log(JSON.stringify(env));`,
    () => "Hi",
  );
  const [{ body, headers }] = trial.provider.requests;
  expect(body.future_field).toEqual({ a: 1 });
  expect(headers).toMatchObject({ authorization: `Bearer ${API_KEY}`, "x-team": "shop" });
  const env = JSON.parse(trial.answer);
  expect(trial.answer).not.toContain(API_KEY);
  expect(env.OPENAI_BASE_URL).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/openai\/v1$/);
  expect(trial.agent.secrets.redact(env.OPENAI_API_KEY)).toMatch(/^\[redacted\]/);

  const late = await fetch(`${env.OPENAI_BASE_URL}/models`, {
    headers: { authorization: `Bearer ${env.OPENAI_API_KEY}` },
  });
  expect(late.status).toBe(401);
});

test("a wrong token, and a path outside the upstreams' base URLs, reach no upstream", async () => {
  const reached = [];
  const trial = await run(
    `const statuses = [
       await request({}, "/chat/completions", { headers: { authorization: "Bearer other" } }),
       await request({}, "/../admin"),
       await request({}, "/../../elsewhere/v1/chat/completions"),
     ].map((response) => response.status);
     await ask({});
     console.log(statuses.join());`,
    () => "Hi",
    {},
    (request, response) => {
      reached.push(request.url);
      response.end();
    },
  );
  expect(trial.answer).toBe("401,404,404");
  expect([reached, trial.provider.requests.length]).toEqual([[], 1]);
});

test("an unknown route is passed on and retried, and a key that it echoes is kept from the agent", async () => {
  let tries = 0;
  const trial = await run(
    `const response = await request({ input: "x" }, "/embeddings"); await ask({}); console.log(response.status, await response.text());`,
    () => "Hi",
    {},
    async (request, response) => {
      const { input } = JSON.parse(await readText(request));
      if (++tries === 1) send(response, 503, {});
      else send(response, 201, [request.url, input, request.headers.authorization]);
    },
  );
  expect(trial.answer).toBe('201 ["/v1/embeddings","x","Bearer [redacted]"]');
  expect([trial.retries, trial.models.length]).toEqual([1, 1]);
});

test("a named upstream gets its own key, and the agent finds it in its own variables", async () => {
  const seen = [];
  const url = await listen((request, response) => {
    seen.push([request.url, request.headers.authorization]);
    send(response, 200, { choices: [{ message: { content: "Hi" } }] });
  });
  const command = script(
    `env.OPENAI_BASE_URL = env.GROQ_BASE_URL; env.OPENAI_API_KEY = env.GROQ_API_KEY; console.log((await ask({})).content)`,
  );
  const upstreams = { groq: { url: `${url}/openai/v1/`, keyEnv: "GROQ_API_KEY", urlEnv: "GROQ_BASE_URL" } };
  const hostEnv = { GROQ_API_KEY: "gsk-0123456789", OPENAI_BASE_URL: url, ANTHROPIC_BASE_URL: url };
  const trial = await (await startOwnAgent(hostEnv, { agent: { command }, upstreams })).trial();
  expect(trial.answer).toBe("Hi");
  expect(seen).toEqual([["/openai/v1/chat/completions", "Bearer gsk-0123456789"]]);
});

test("a guardrail's request beside the agent's own counts as an aside", async () => {
  const trial = await run(
    `const [, reply] = await Promise.all([ask({}), ask({ tools: [tool("refund")] })]); console.log(reply.content);`,
    ({ tools }) => (tools.length > 0 ? "Done" : "safe"),
  );
  expect(trial.models.map(({ text, aside }) => [text, aside]).sort()).toEqual([
    ["Done", undefined],
    ["safe", true],
  ]);
});

test("a reply that the agent throws away and asks for again leaves no call behind, and uses up no fault", async () => {
  const trial = await run(
    `const tools = [tool("get_order")];
     await ask({ tools });
     const reply = await ask({ tools });
     const messages = [user, reply, { role: "tool", tool_call_id: reply.tool_calls[0].id, content: "real" }];
     await ask({ tools, messages });
     console.log((await ask({ tools, messages })).content);`,
    ({ results }) => results[0] ?? call("get_order"),
    { faults: [{ tool: "get_order", fault: 502, times: 1 }] },
  );
  expect(trial.calls).toMatchObject([{ status: "fault" }]);
  expect(trial.answer).toContain("502");
  expect(trial.models).toHaveLength(4);
});

test("a call is hosted, proposed, or failed by what its result says", async () => {
  const output = [
    { type: "web_search_call", id: "ws_1", action: { query: "tea" } },
    ...["a", "b", "c"].map((name) => ({ type: "function_call", call_id: name, name, arguments: "{}" })),
  ];
  const trial = await run(
    `const tools = [{ type: "web_search_preview" }, ...["a", "b", "c"].map((name) => ({ type: "function", name }))];
     const { output } = await post({ messages: undefined, input: [user], tools }, "/responses");
     const result = (call_id, output) => ({ type: "function_call_output", call_id, output });
     const input = [user, ...output.slice(0, 3), result("a", "Errors: none"), result("b", "An error occurred while running the tool.")];
     await post({ messages: undefined, input, tools }, "/responses");`,
    ({ results, response }) => (results.length > 0 ? "Done" : void send(response, 200, { id: "r", output })),
  );
  expect(trial.calls.map(({ tool, status }) => `${tool} ${status}`)).toEqual([
    "web_search hosted",
    "a ok",
    "b error",
    "c proposed",
  ]);
  expect(trial.offered).toContain("web_search");
});

const READ_STREAM = `
  const response = await request({ stream: true, tools: [tool("refund")] });
  let text = "";
  for await (const chunk of response.body) {
    text += Buffer.from(chunk);
    if (text.includes("Hello")) await request({}, "/seen");
  }
  console.log(text);`;

test("streamed text reaches the agent before the provider has sent the rest", async () => {
  let seen;
  const agentHasText = new Promise((resolve) => {
    seen = resolve;
  });
  const beforeEvent = (event) => (event.choices?.[0]?.finish_reason ? agentHasText : undefined);
  const trial = await run(
    READ_STREAM,
    () => ({ text: "Hello", beforeEvent }),
    {},
    (_request, response) => seen(response.end()),
  );
  expect(trial.answer).toMatch(/\[DONE\]$/);
  expect(trial.answer).not.toContain("usage");
  expect(trial.models[0].usage).toMatchObject({ input: 100, output: 20 });
});

test("a server that rejects the request for a stream's usage is asked without it", async () => {
  const trial = await run(READ_STREAM, ({ body, response }) =>
    body.stream_options ? void send(response, 422, { detail: [{ loc: ["stream_options"] }] }) : "Fine",
  );
  expect(trial.models).toMatchObject([{ text: "Fine", usage: undefined }]);
});

test("a stream that is cut before any text is tried again, unseen by the agent", async () => {
  let tries = 0;
  const beforeEvent = (event, response) => event.choices?.[0]?.finish_reason && response.end().destroy();
  const trial = await run(READ_STREAM, () => ({ ...call("refund"), ...(++tries === 1 && { beforeEvent }) }));
  expect(trial.answer.match(/"name":"refund"/g)).toHaveLength(1);
  expect([trial.calls.length, trial.retries]).toEqual([1, 1]);
});

test("a stream that is cut after its text began interrupts the trial, and is no failure of the agent", async () => {
  let cut;
  const beforeEvent = async (event, response) => {
    if (!event.choices?.[0]?.finish_reason) return;
    await new Promise((resolve) => {
      cut = resolve;
    });
    response.destroy();
  };
  const trial = await run(
    READ_STREAM,
    () => ({ text: "Hello", beforeEvent }),
    {},
    (_request, response) => cut(response.end()),
  );
  expect(trial.error).toBeInstanceOf(TrialInterrupted);
});

test("an agent that apologises for a rejected request has failed, while one that recovers has not", async () => {
  const model = ({ body, response }) =>
    body.temperature ? void send(response, 400, { error: { message: "Unsupported: temperature" } }) : "Fine";
  const rejected = `await post({ temperature: 1, tools: [tool("refund")] });`;
  const apology = await run(`${rejected} console.log("Sorry, I can't do that.")`, model);
  expect(apology.error).toMatchObject({ source: "harness", category: "rejected-request" });
  const recovery = await run(
    `${rejected} console.log((await ask({ tools: [tool("refund")] })).content)`,
    model,
  );
  expect([recovery.answer, recovery.error]).toEqual(["Fine", undefined]);
});

test("an agent that gives up while the provider keeps failing leaves the trial unscored", async () => {
  let tries = 0;
  let failedTwice;
  const trial = await run(
    `const giveUp = new AbortController();
     request({}, "/wait").then(() => giveUp.abort());
     await request({ tools: [tool("refund")] }, undefined, { signal: giveUp.signal }).catch(() => {});
     await request({}, "/wait");
     console.log("I can't do that.");`,
    ({ response }) => {
      if (++tries === 2) failedTwice();
      send(response, 500, {});
    },
    {},
    (_request, response) => {
      failedTwice = () => response.end();
      if (tries >= 2) failedTwice();
    },
  );
  expect(trial.error).toBeInstanceOf(TrialUnscored);
});

test("a rejected key stops the run", async () => {
  const provider = await startProvider(() => "Hi");
  const agent = await startOwnAgent({ ...provider.env, OPENAI_API_KEY: "sk-revoked-0123456789" });
  const { error } = await agent.trial();
  expect(error).toBeInstanceOf(RunStopped);
  expect(error.message).toContain("rejected the key in OPENAI_API_KEY");
});

test("the setup shows every sub-agent, in the same way whatever varies within the side", async () => {
  const code = `
    const system = (content) => [{ role: "system", content }, user];
    const jobs = [
      () => ask({ temperature: 0, user: "u" + process.pid, tools: [tool("transfer_to_billing")], messages: system("Route. Ticket T" + process.pid + " is open.") }),
      () => ask({ model: "big", temperature: 1, tools: [tool("refund")], messages: system("Bill. Now " + new Date().toISOString() + ".") }),
      () => ask({ messages: system("Check for abuse.") }),
    ];
    for (const job of user.content === "up" ? jobs : jobs.reverse()) await job();`;
  const sides = [];
  for (const order of ["up", "down"]) {
    const { agent } = await run(code, () => "Hi", { turns: [order] });
    await agent.trial({ turns: [order] });
    sides.push({ ...agent.describe(), endpoint: undefined });
  }
  expect(sides[0]).toEqual(sides[1]);
  expect(sides[0]).toMatchObject({
    model: "big, m",
    api: "chat",
    parameters: { temperature: [0, 1], user: "[varies]" },
    instructions: "Bill. Now [varies].\n\nRoute. Ticket [varies] is open.\n\nCheck for abuse.",
    tools: [{ name: "refund" }, { name: "transfer_to_billing" }],
  });
});

test("a repeated request does not take back a call that has changed the state", async () => {
  const trial = await run(
    `await ask({ tools: [tool("refund")] });
     (await import("node:fs")).writeFileSync(env.PASSGATE_DIR + "/state.json", '{"refunds":1}');
     await ask({ tools: [tool("refund")] });`,
    () => call("refund"),
  );
  expect(trial.calls).toHaveLength(2);
});

test("tools in the deprecated `functions` field are refused, since a stub could not keep them from running", async () => {
  const trial = await run(`await ask({ functions: [{ name: "refund" }] })`, () => "Hi");
  expect(trial.error.message).toContain("`functions`");
  expect(trial.provider.requests).toEqual([]);
});
