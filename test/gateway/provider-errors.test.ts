import { describe, expect, test } from "vitest";
import { RunStopped } from "../../src/core/domain/errors.ts";
import { call } from "../support/model.ts";
import { script, startOwnAgent } from "../support/own-agent.ts";
import { send, startProvider } from "../support/provider.ts";
import { eventText } from "../support/provider-replies.ts";

const CAP = { error: { type: "invalid_request_error", message: "Tenant allowance gone." } };
const BAD_CALL = { type: "api_error", message: "error parsing tool call: raw='{', err=unexpected EOF" };
const MODELS_FAULT = { source: "model", category: "malformed-call" };

async function shop(options, model) {
  const provider = await startProvider(model);
  return { ...(await (await startOwnAgent(provider.env, { options })).trial()), requests: provider.requests };
}

describe.each(
  ["chat", "responses", "messages"].flatMap((api) => [false, true].map((stream) => ({ api, stream }))),
)("on $api, with stream: $stream", (options) => {
  test("a cap in mid-trial stops the run, and a rejection of one request fails the trial", async () => {
    let count = 0;
    const capped = await shop(options, ({ response }) =>
      count++ === 0 ? call("get_order", { id: "1" }) : void send(response, 400, CAP),
    );
    expect(capped.error).toBeInstanceOf(RunStopped);
    expect(capped.requests.map(({ results }) => results.length)).toEqual([0, 1, 0, 0]);

    const alone = await shop(options, ({ results, response }) =>
      results.length === 0 ? call("get_order", { id: "1" }) : void send(response, 400, CAP),
    );
    expect(alone.error).toMatchObject({ source: "harness", category: "rejected-request" });
    expect([alone.ran, alone.models.length]).toEqual([["get_order 1"], 1]);
  });

  test("a bad call that is reported inside a 200 fails the trial after one request", async () => {
    const beforeEvent = (event, response) => {
      if (!response.writableEnded && JSON.stringify(event).includes("second"))
        response.end(eventText({ type: "error", error: BAD_CALL }));
    };
    const trial = await shop(options, ({ response }) =>
      options.stream ? { text: "first, second", beforeEvent } : void send(response, 200, { error: BAD_CALL }),
    );
    expect(trial.error).toMatchObject(MODELS_FAULT);
    expect(trial.requests).toHaveLength(1);
  });
});

async function run(code, model, other) {
  const provider = await startProvider(model, other);
  const agent = await startOwnAgent(provider.env, { agent: { command: script(code) } });
  return { ...(await agent.trial()), requests: provider.requests };
}

test.each([
  `error: ${JSON.stringify(BAD_CALL)}\n\n`,
  `event: error\ndata: ${JSON.stringify(BAD_CALL)}\n\n`,
  `${JSON.stringify({ error: BAD_CALL.message })}\n`,
])("a stream that ends with %j is the model's bad call", async (ending) => {
  const trial = await run(
    `await request({ stream: true, tools: [tool("refund")] });`,
    ({ response }) => void response.writeHead(200, { "content-type": "text/event-stream" }).end(ending),
  );
  expect([trial.error, trial.requests.length]).toMatchObject([MODELS_FAULT, 1]);
});

test("an agent cannot retry a bad call away, except in a request with no tools, which is not graded", async () => {
  const failsOnce = () => {
    let count = 0;
    return ({ response }) => (count++ === 0 ? void send(response, 500, { error: BAD_CALL }) : "Fine");
  };
  const retrying = (body) => `await request(${body}); console.log((await ask(${body})).content);`;
  const graded = await run(retrying(`{ tools: [tool("refund")] }`), failsOnce());
  expect([graded.error, graded.requests.length]).toMatchObject([MODELS_FAULT, 1]);
  expect((await run(retrying("{}"), failsOnce())).answer).toBe("Fine");
});

test("a broken call that the agent sends back in its history is the agent's fault", async () => {
  const trial = await run(
    `const tools = [tool("refund")];
     const reply = await ask({ tools });
     await ask({ tools, messages: [user, reply, { role: "tool", tool_call_id: reply.tool_calls[0].id, content: "?" }] });`,
    ({ results, response }) =>
      results.length === 0
        ? call("refund", '{"id":')
        : void send(response, 500, { error: { message: "Failed to parse tool call arguments as JSON" } }),
  );
  expect(trial.error).toMatchObject({ source: "harness", category: "rejected-request" });
});

test("a stored conversation gets no second copy of a request", async () => {
  let count = 0;
  const trial = await run(
    `for (const input of ["one", "two"]) await post({ messages: undefined, conversation: "c", input }, "/responses");`,
    ({ response }) => (count++ === 0 ? "Hi" : void send(response, 400, CAP)),
  );
  expect(trial.error).toBeInstanceOf(RunStopped);
  expect(trial.requests.map(({ body }) => body.conversation)).toEqual(["c", "c", undefined, undefined]);
});

describe("on a route that is only passed on", () => {
  const EMBED_TWICE = `
    await ask({});
    const embed = async (input) => (await request({ input }, "/embeddings?" + input)).status;
    console.log(await embed("first"), await embed("second"));`;
  const embedding = (statusOf, body = CAP) =>
    run(
      EMBED_TWICE,
      () => "Hi",
      (request, response) => send(response, statusOf(request.url), body),
    );

  test("a cap on that route alone stops the run", async () => {
    let count = 0;
    expect((await embedding(() => (count++ === 0 ? 200 : 400))).error.message).toMatch(/known to be valid/);
  });

  test("a spent quota stops the run", async () => {
    const { error } = await embedding(() => 429, { error: { code: "insufficient_quota" } });
    expect(error.message).toMatch(/quota .* is spent/);
  });

  test("the first request to meet a cap on the whole key stops the run", async () => {
    let count = 0;
    const trial = await run(
      EMBED_TWICE,
      ({ response }) => (count++ === 0 ? "Hi" : void send(response, 400, CAP)),
      (_request, response) => send(response, 400, CAP),
    );
    expect(trial.error).toBeInstanceOf(RunStopped);
  });

  test.each([400, 403])("a %i for one request goes to the agent", async (status) => {
    const trial = await embedding((url) => (url.endsWith("second") ? status : 200));
    expect([trial.answer, trial.error]).toEqual([`200 ${status}`, undefined]);
  });
});
