import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { RunStopped } from "../../src/core/domain/errors.ts";
import { replyOf } from "../../src/core/reply/text.ts";
import { API_KEY, call, listen, startModel } from "../support/model.ts";
import { send } from "../support/provider.ts";
import { connect } from "../support/upstreams.ts";

const TOOLS = [{ name: "refund", parameters: { type: "object" } }];
const completion = (message, finish_reason = "stop") => ({ choices: [{ message, finish_reason }] });
const calling = (...calls) => ({
  role: "assistant",
  tool_calls: calls.map(([id, args]) => ({ id, function: { name: "refund", arguments: args } })),
});

/** A server that gives these bodies, or `[status, body]`, in turn, and then "Done". */
async function serve(replies, options) {
  const model = await startModel(({ response }) => {
    const next = replies.shift();
    if (!next) return "Done";
    return void send(response, ...(Array.isArray(next) ? next : [200, next]));
  });
  return { ...connect(model.url, options), requests: model.requests };
}

async function replayOf(body) {
  const { converse, requests } = await serve([body]);
  const conversation = converse();
  const reply = await conversation.next(TOOLS);
  for (const { id } of reply.calls) conversation.addResult({ id, text: "ok" });
  await conversation.next(TOOLS);
  const [, message, ...results] = requests[1].body.messages;
  return { reply, message, results };
}

test("arguments that are an object, empty, null or broken come out as text, and go back as valid JSON", async () => {
  const { reply, message } = await replayOf(
    completion(calling(["a", { id: 1 }], ["b", ""], ["c", null], ["d", '{"id":'])),
  );
  expect(reply.calls.map((made) => made.arguments)).toEqual(['{"id":1}', "{}", "{}", '{"id":']);
  expect(message.tool_calls.map((made) => made.function.arguments)).toEqual(['{"id":1}', "{}", "{}", "{}"]);
});

test("valid call ids are kept, and empty or repeated ones become nine letters and digits", async () => {
  const { message, results } = await replayOf(
    completion(calling(["call_x", "{}"], ["", "{}"], ["call_x", "{}"], [undefined, "{}"])),
  );
  const ids = message.tool_calls.map((made) => made.id);
  expect(ids).toEqual(["call_x", ...Array(3).fill(expect.stringMatching(/^[a-zA-Z0-9]{9}$/))]);
  expect(new Set(ids).size).toBe(4);
  expect(results.map((result) => result.tool_call_id)).toEqual(ids);
});

test("calls count although the finish reason is `stop`", async () => {
  const { reply } = await replayOf(completion(calling(["a", "{}"]), "stop"));
  expect(reply.calls).toHaveLength(1);
});

test("content that is a list is joined, without the model's thinking", async () => {
  const content = [
    { type: "thinking", thinking: [{ type: "text", text: "Hm" }] },
    { type: "text", text: "No " },
    { type: "text", text: "way." },
  ];
  expect((await replayOf(completion({ content }))).reply.text).toBe("No way.");
  const { text } = (await replayOf(completion({ content: "<think>I can't.</think>\nDone." }))).reply;
  expect(replyOf({ text }).shown).toBe("Done.");
});

test("Gemini's thought signature and DeepSeek's empty reasoning go back with the message", async () => {
  const extra_content = { google: { thought_signature: "sig" } };
  const sent = {
    role: "assistant",
    content: null,
    reasoning_content: "",
    tool_calls: [{ ...calling(["a", "{}"]).tool_calls[0], type: "function", extra_content }],
  };
  expect((await replayOf(completion(sent))).message).toEqual(sent);
});

test("Gemini's errors in a list are read by their status", async () => {
  const error = (code, status, message) => [code, [{ error: { code, status, message } }]];
  const { ask, requests } = await serve([
    error(503, "UNAVAILABLE", "Busy"),
    error(400, "INVALID_ARGUMENT", "Bad schema"),
  ]);
  await expect(ask()).rejects.toMatchObject({
    category: "rejected-request",
    message: expect.stringContaining("Bad schema"),
  });
  expect(requests).toHaveLength(2);
  const keyless = await serve([
    error(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."),
  ]);
  await expect(keyless.ask()).rejects.toThrow(/rejected the key/);
});

test("Gemini's spent daily quota stops the run although it suggests a retry, and its limit per minute does not", async () => {
  const exhausted = (quotaId) => [
    429,
    [
      {
        error: {
          code: 429,
          status: "RESOURCE_EXHAUSTED",
          message: "You exceeded your current quota.",
          details: [{ violations: [{ quotaId }] }, { retryDelay: "0.1s" }],
        },
      },
    ],
  ];
  const { ask } = await serve([
    exhausted("RequestsPerMinutePerProject"),
    undefined,
    exhausted("RequestsPerDayPerProject"),
  ]);
  expect((await ask()).text).toBe("Done");
  await expect(ask()).rejects.toThrow(/quota .* is spent/);
});

test("a 429 that never ends, whatever wait it asks for, is given up after limits.outageSeconds", async () => {
  const { ask } = await serve(
    [undefined, [429, { error: { status: "RESOURCE_EXHAUSTED" } }, { "retry-after": "3600" }]],
    { limits: { outageSeconds: 0.5 } },
  );
  await ask();
  await expect(ask()).rejects.toThrow(/down for 0.5 s.*RESOURCE_EXHAUSTED/);
});

test("OpenRouter's 200 with an error, its finish reason `error` and an empty list of choices are retried", async () => {
  const { converse } = await serve([
    { error: { code: 502, message: "Upstream" } },
    completion({ content: "I can't" }, "error"),
    { choices: [] },
  ]);
  const conversation = converse();
  expect((await conversation.next()).text).toBe("Done");
  expect(conversation.clock.retries).toBe(3);
});

test.each([
  [402, { error: { message: "Insufficient credits" } }],
  [200, { error: { code: 402, message: "Insufficient credits" } }],
  [429, { error: { type: "insufficient_quota", code: "project_spend_limit_exceeded" } }],
  [
    400,
    { type: "error", error: { type: "invalid_request_error", message: "Your credit balance is too low." } },
  ],
  [400, { error: { message: "You have reached your specified API usage limits." } }],
  [400, { error: { message: "You have reached your specified workspace API usage limits." } }],
  [429, { error: { type: "rate_limit_error", details: { error_code: "enforced_spend_limit_reached" } } }],
  [400, { error: { type: "budget_exceeded", code: "400", message: "Over the limit." } }],
  [429, { error: { type: "budget_exceeded", message: "Over the limit." } }],
])("a %i that says %j stops the run at once", async (status, body) => {
  const { ask, requests, signal } = await serve([[status, body]]);
  await expect(ask()).rejects.toBeInstanceOf(RunStopped);
  expect(signal.reason.message).toMatch(/quota of the key in OPENAI_API_KEY is spent/);
  expect(requests).toHaveLength(1);
});

test("OpenRouter's 402 for requests in flight is retried", async () => {
  const { converse } = await serve([
    [
      402,
      { error: { code: 402, message: "Retry after in-flight requests settle." } },
      { "retry-after": "0" },
    ],
    { error: { code: 402, metadata: { reason: "in_flight_budget_exhausted" } } },
  ]);
  const conversation = converse();
  expect((await conversation.next()).text).toBe("Done");
  expect(conversation.clock.retries).toBe(2);
});

test.each(['{"error":{"message":"prompt is too long"}}', { message: "prompt is too long" }])(
  "the cause that OpenRouter keeps as %j is shown, with its hint",
  async (raw) => {
    const { ask } = await serve([
      [400, { error: { message: "Provider returned error", metadata: { raw } } }],
    ]);
    await expect(ask()).rejects.toThrow(/Provider returned error: .*prompt is too long.*no longer fits/);
  },
);

test("with no tools, the list and the parameters that need one are left out", async () => {
  const { ask, requests } = await serve([], {
    parameters: { tool_choice: "auto", parallel_tool_calls: false },
  });
  await ask();
  expect(Object.keys(requests[0].body).sort()).toEqual(["messages", "model"]);
});

test.each([
  [
    400,
    '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
    /Start vLLM with/,
  ],
  [400, "This model's maximum context length is 4096 tokens.", /no longer fits/],
  [500, "the request exceeds the available context size", /no longer fits/],
  [500, "tools param requires --jinja flag", /llama-server with --jinja/],
  [400, "Unsupported parameter: 'max_tokens'.", /name of the cap/],
  [400, "Function tools are not supported here. Use /v1/responses.", /api: responses/],
  [404, "The model `x` does not exist.", /model's name/],
  [429, "Request too large for m on tokens per min", /waiting cannot help/],
])("a %i that says %j is not retried, and gets a hint", async (status, message, hint) => {
  const { ask, requests } = await serve([[status, { object: "error", message }]]);
  await expect(ask()).rejects.toMatchObject({
    source: "harness",
    category: "rejected-request",
    message: expect.stringMatching(hint),
  });
  expect(requests).toHaveLength(1);
});

test("only the configured parameters are sent, so Ollama gets `max_tokens` and no `tool_choice`", async () => {
  const { ask, requests } = await serve([], { parameters: { max_tokens: 50 } });
  await ask("Hi", TOOLS);
  expect(Object.keys(requests[0].body).sort()).toEqual(["max_tokens", "messages", "model", "tools"]);
});

test("Azure's base URL works as it is, and a filtered prompt is a rejected request, never a refusal", async () => {
  const seen = [];
  const url = await listen((request, response) => {
    seen.push([request.url, request.headers.authorization]);
    send(response, 400, { error: { code: "content_filter", message: "The prompt was filtered." } });
  });
  await expect(connect(`${url}/openai/v1/`).ask()).rejects.toThrow(/content filter stopped the prompt/);
  expect(seen).toEqual([["/openai/v1/chat/completions", `Bearer ${API_KEY}`]]);
});

test("no request relies on `strict`, which Anthropic's compatible endpoint ignores", async () => {
  const { ask, requests } = await serve([]);
  await ask("Hi", TOOLS);
  const parameters = { type: "object", properties: {} };
  expect(requests[0].body.tools).toEqual([{ type: "function", function: { name: "refund", parameters } }]);
});

test.each([
  ["a finish reason of `tool_calls`", completion({ content: "I can't do that." }, "tool_calls")],
  ["Hermes markup", completion({ content: 'Sorry.\n<tool_call>\n{"name": "refund"}' })],
  ["Llama markup", completion({ content: "<function=refund>{}</function>" })],
  ["Mistral markup", completion({ content: '[TOOL_CALLS][{"name":"refund"}]' })],
  ["DeepSeek markup", completion({ content: "<｜tool▁calls▁begin｜>" })],
  ["bare JSON", completion({ content: '```json\n{"name": "refund", "arguments": {}}\n```' })],
])("%s with no call marks the reply as broken, with no retry", async (_case, body) => {
  const { ask, requests } = await serve([body]);
  expect((await ask("Hi", TOOLS)).brokenCall).toMatch(/call/);
  expect(requests).toHaveLength(1);
});

test("text that only speaks of markup, or is other JSON, is not broken", async () => {
  const { ask } = await serve([
    completion({ content: "Qwen writes `<tool_call>` tags." }),
    completion({ content: '{"name": "Ada", "age": 3}' }),
  ]);
  expect([(await ask()).brokenCall, (await ask()).brokenCall]).toEqual([undefined, undefined]);
});

test("a refusal, a cut-off reply and missing usage are told apart from ordinary text", async () => {
  const { ask } = await serve([
    completion({ content: null, refusal: "No." }),
    completion({ content: "I" }, "length"),
  ]);
  expect(await ask()).toMatchObject({ text: "", refusal: "No.", truncated: undefined, usage: undefined });
  expect(await ask()).toMatchObject({ text: "I", refusal: undefined, truncated: true });
});

test("a reply that comes compressed although that was not asked for is read", async () => {
  const url = await listen((_request, response) =>
    response
      .setHeader("content-encoding", "gzip")
      .end(gzipSync(JSON.stringify(completion({ content: "Hi" })))),
  );
  expect((await connect(url).ask()).text).toBe("Hi");
});

test.each(["chat", "responses"])(
  "on %s, names that the API rejects are sent as valid ones and come back real",
  async (api) => {
    const names = ["files.read", "files_read", `${"x".repeat(64)}a`, `${"x".repeat(64)}b`];
    const model = await startModel(({ tools }) => ({ calls: tools.flatMap((name) => call(name).calls) }));
    const reply = await connect(model.url, { api }).ask(
      "Hi",
      names.map((name) => ({ name })),
    );
    expect(model.requests[0].tools).toEqual([
      "files_read_2",
      "files_read",
      "x".repeat(64),
      `${"x".repeat(62)}_2`,
    ]);
    expect(reply.calls.map((made) => made.tool)).toEqual(names);
  },
);

test("Responses stores nothing, asks for no strict tools, and gets its reasoning items back", async () => {
  const output = [
    { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "secret" },
    { type: "function_call", id: "fc_1", call_id: "c1", name: "refund", arguments: "{}" },
  ];
  const { converse, requests } = await serve([{ status: "completed", output }], {
    api: "responses",
    instructions: "Help.",
  });
  const conversation = converse();
  await conversation.next(TOOLS);
  conversation.addResult({ id: "c1", text: "ok" });
  await conversation.next(TOOLS, { name: "verdict", schema: { type: "object" } });
  expect(requests[1].body).toMatchObject({
    store: false,
    instructions: "Help.",
    tools: [{ name: "refund", strict: false }],
    input: [{ role: "user" }, ...output, { type: "function_call_output", call_id: "c1", output: "ok" }],
    text: { format: { type: "json_schema", name: "verdict" } },
  });
});
