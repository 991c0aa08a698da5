import { expect, test } from "vitest";
import { failureOf } from "../../src/core/wire/failure.ts";

const READABLE = [{ id: "a", tool: "refund", arguments: '{"id":1}' }];
const BROKEN = [{ id: "a", tool: "refund", arguments: '{"id":' }];

function kindOf(status, error, history = READABLE) {
  const body = { error: typeof error === "string" ? { message: error } : error };
  return failureOf(status, JSON.stringify(body), { waitMs: undefined, earlierCalls: () => history }).kind;
}

test.each([
  ["Ollama", 500, `error parsing tool call: raw='{"a":1}]', err=invalid character ']' after top-level value`],
  ["Ollama", 500, `error parsing tool call: raw='messages[0]: timeout, credit balance is too low', err=EOF`],
  ["Ollama", 500, "XML syntax error on line 4: element <parameter> closed by </function>"],
  ["Ollama", 500, "expected element type <function> but have <parameter>"],
  [
    "Ollama",
    500,
    'llama-server returned invalid tool call arguments for "refund": unexpected end of JSON input',
  ],
  ["llama.cpp", 500, "Failed to parse tool call arguments as JSON: [json.exception.parse_error.101]"],
  ["llama.cpp", 500, "Failed to parse input at pos 184: <tool_call>refund"],
  ["llama.cpp", 500, "The model produced output that does not match the expected peg-native format"],
  ["vLLM", 500, 'unexpected tokens remaining in message header: Some("to=functions.refund")'],
  ["vLLM", 400, "Unexpected token 12606 while expecting start token 200006"],
  ["Groq", 400, { code: "tool_use_failed", message: "parameters for tool refund did not match schema" }],
  [
    "Groq",
    400,
    { code: "json_validate_failed", message: "Failed to generate JSON.", failed_generation: "{" },
  ],
  ["Cerebras", 400, { param: "tools", message: "Failed to generate tool_calls. Please adjust your prompt." }],
  ["LM Studio", 400, "Failed to parse tool call: Unexpected end of content."],
  ["LM Studio", 400, 'Failed to parse arguments for tool "refund": params requires property "id"'],
  ["OpenAI", 500, "The model produced invalid content. Consider modifying your prompt."],
  ["Bedrock", 424, 'BedrockException - {"message":"Model produced invalid sequence as part of ToolUse."}'],
  ["Gemini", 500, "finish_reason: MALFORMED_FUNCTION_CALL"],
  ["OpenRouter", 200, { code: 502, message: "Upstream error from Groq: Failed to call a function." }],
  [
    "OpenRouter",
    400,
    { message: "Provider returned error", metadata: { raw: '{"code":"tool_use_failed"}' } },
  ],
  ["any server", 500, "Could not decode the function call emitted by the model"],
  ["any server", 422, "The model generated a malformed tool call."],
  ["any server", 400, "Tool call arguments are not valid JSON"],
  ["any server", 400, "tool call validation failed: missing property 'id'"],
  ["any server", 400, "Model tried to call unavailable tool 'book_taxi'"],
  ["any server", 502, "Unable to extract a tool call from the model output"],
  ["any server", 500, { code: "tool_call_parse_error", message: "Unexpected end" }],
  ["any server", 500, { code: "invalid_tool_call", message: "Unexpected end" }],
])("%s's %i that says %j is the model's bad call", (_server, status, error) => {
  expect([kindOf(status, error), kindOf(status, error, [])]).toEqual(["bad-call", "bad-call"]);
});

test.each([
  "Invalid schema for function 'refund': 'text' is not valid under any of the given schemas.",
  "Invalid 'tools[0].function.name': string does not match pattern.",
  "Invalid tool input_schema: type is missing",
  "Failed to parse tools: Missing tool type",
  "Invalid 'messages[2].tool_calls[0].function.arguments': expected a string.",
  "Invalid tool call in messages: failed to parse tool call arguments",
  "An assistant message with 'tool_calls' must be followed by tool messages.",
  "messages.1: `tool_use` ids were found without `tool_result` blocks immediately after",
  "The model returned the following errors: messages.1.content.0.tool_use.input: Input should be a valid dictionary",
  "Function call is missing a thought_signature in functionCall parts.",
  "Tool call id was call_1 but must be a-z, A-Z, 0-9, with a length of 9.",
  "Invalid tool call id",
  "This model does not support tool calls.",
  '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
  { param: "messages", message: "Malformed tool call" },
])("a 400 that says %j is about the request", (error) => {
  expect([kindOf(400, error), kindOf(400, error, [])]).toEqual(["rejected", "rejected"]);
});

test("words that fit either call are about the request where its history could be their cause", () => {
  expect(kindOf(500, "Failed to parse tool call arguments as JSON", BROKEN)).toBe("rejected");
  expect(kindOf(400, "invalid tool call arguments", READABLE)).toBe("rejected");
  expect(kindOf(400, "invalid tool call arguments", [])).toBe("bad-call");
  expect(kindOf(400, { code: "tool_use_failed" }, BROKEN)).toBe("bad-call");
});

test.each([
  [500, "Internal error while handling a tool call", "transient"],
  [504, "Failed to generate a tool call: upstream timed out", "transient"],
  [502, "Failed to parse the model response", "transient"],
  [429, "Too many invalid tool calls, slow down", "rate-limit"],
])("a %i that says %j is still the provider's", (status, error, kind) => {
  expect(kindOf(status, error)).toBe(kind);
});
