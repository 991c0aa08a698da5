import { expect, test } from "vitest";
import { dollarsFor, totalUsage } from "../../src/core/domain/cost.ts";
import { FORMATS } from "../../src/core/wire/formats.ts";

const BODIES = {
  chat: { choices: [{ message: { content: "Hi" } }] },
  responses: { output: [] },
  messages: { content: [] },
  converse: { output: { message: { content: [] } } },
};
const read = (api, usage) => FORMATS[api].readReply({ ...BODIES[api], usage }).usage;
const details = { cached_tokens: 30, cache_write_tokens: 60 };

test.each([
  ["chat", { prompt_tokens: 100, completion_tokens: 5, total_tokens: 105, prompt_tokens_details: details }],
  ["chat", { prompt_tokens: 10, completion_tokens: 5, total_tokens: 105, prompt_tokens_details: details }],
  ["responses", { input_tokens: 100, output_tokens: 5, input_tokens_details: details }],
  [
    "messages",
    { input_tokens: 10, output_tokens: 5, cache_read_input_tokens: 30, cache_creation_input_tokens: 60 },
  ],
  ["converse", { inputTokens: 10, outputTokens: 5, cacheReadInputTokens: 30, cacheWriteInputTokens: 60 }],
])("%s reports what was written to the cache", (api, usage) => {
  expect(totalUsage([read(api, usage)])).toEqual({ input: 100, output: 5, cachedInput: 30, cacheWrite: 60 });
});

test("a write to the cache costs a quarter more than input, unless it has its own price", () => {
  const usage = { input: 3e6, cachedInput: 1e6, cacheWrite: 1e6, output: 0 };
  const price = { input: 4, cachedInput: 1, output: 20 };
  expect([dollarsFor(usage, price), dollarsFor(usage, { ...price, cacheWrite: 8 })]).toEqual([10, 13]);
});

test("thinking that shows only in the total is output", () => {
  const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 315 };
  expect(read("chat", usage)).toEqual({ input: 10, output: 305, reasoning: 300 });
});
