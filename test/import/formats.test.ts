import { expect, test } from "vitest";
import { chat, jsonLines, readLog } from "./support.ts";

const attributes = (values) =>
  Object.entries(values).map(([key, value]) => ({
    key,
    value: { stringValue: typeof value === "string" ? value : JSON.stringify(value) },
  }));

/** One line of the Collector's file. */
function span(traceId, time, values, more = {}) {
  const startTimeUnixNano = `18000000000000000${String(time).padStart(2, "0")}`;
  const written = { traceId, spanId: `s${time}`, startTimeUnixNano, attributes: attributes(values), ...more };
  return { resourceSpans: [{ scopeSpans: [{ spans: [written] }] }] };
}

const text = (role, content) => ({ role, parts: [{ type: "text", content }] });
const CALL = {
  role: "assistant",
  parts: [{ type: "tool_call", id: "c1", name: "cancel", arguments: { id: 7 } }],
};
const RESULT = { role: "tool", parts: [{ type: "tool_call_response", id: "c1", response: { done: true } }] };
const [HELLO, WHICH, SEVEN, DONE] = ["Cancel it.", "Which?", "Order 7.", "Done."].map((words, index) =>
  text(index % 2 ? "assistant" : "user", words),
);
const request = (input, output, more = {}) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.input.messages": input,
  "gen_ai.output.messages": [output],
  "gen_ai.tool.definitions": [{ type: "function", name: "cancel" }],
  ...more,
});
const TURNS = [
  { user: "Cancel it.", calls: [], reply: "Which?" },
  { user: "Order 7.", calls: [{ tool: "cancel", args: { id: 7 }, result: '{"done":true}' }], reply: "Done." },
];
const turnsIn = (log) => readLog(log).conversations.map(({ turns }) => turns);

test("requests that repeat the history are one conversation, across traces and in any order", () => {
  const log = [
    span("c", 3, request([HELLO, WHICH, SEVEN, CALL, RESULT], DONE)),
    span("a", 1, request([HELLO], WHICH)),
    span("b", 2, request([HELLO, WHICH, SEVEN], CALL)),
  ];
  expect(turnsIn(log)).toMatchObject([TURNS]);
});

test("a conversation's id joins requests that carry no history, and keeps other conversations apart", () => {
  const of = (id) => ({ "gen_ai.conversation.id": id });
  const log = [
    span("a", 1, request([HELLO], WHICH, of("x"))),
    span("d", 2, request([HELLO], WHICH, of("y"))),
    span("b", 3, request([SEVEN], CALL, of("x"))),
    span("b", 4, request([RESULT], DONE, of("x"))),
  ];
  expect(turnsIn(log)).toMatchObject([TURNS, TURNS.slice(0, 1)]);
});

test("calls that the agent drops from its later history are kept", () => {
  const log = [
    span("a", 1, request([SEVEN], CALL)),
    span("a", 2, request([SEVEN, CALL, RESULT], DONE)),
    span("b", 3, request([SEVEN, DONE, HELLO], WHICH)),
  ];
  expect(turnsIn(log)).toMatchObject([TURNS.toReversed()]);
});

test("a tool's span gives its error, and neither an agent inside it nor a title request is a conversation", () => {
  const tool = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": "cancel",
    "gen_ai.tool.call.id": "c1",
  };
  const { conversations, skipped } = readLog([
    span("a", 1, request([SEVEN], CALL)),
    span("a", 2, tool, { status: { code: 2, message: "too late" } }),
    span("a", 3, request([HELLO], WHICH), { parentSpanId: "s2" }),
    span("a", 4, request([text("user", "Name this chat.")], DONE, { "gen_ai.tool.definitions": [] })),
  ]);
  expect(conversations).toMatchObject([{ turns: [{ calls: [{ error: true, result: "Error: too late" }] }] }]);
  expect(skipped).toMatchObject([{ origin: { line: 4 }, reason: expect.stringContaining("side request") }]);
});

test("OpenInference's numbered messages are read in numeric order, and text given twice is read once", () => {
  const numbers = [10, 2, 0, 1, 3, 4, 5, 6, 7, 8, 9];
  const values = Object.fromEntries(
    numbers.flatMap((index) => [
      [`llm.input_messages.${index}.message.role`, index % 2 ? "assistant" : "user"],
      [`llm.input_messages.${index}.message.content`, `m${index}`],
    ]),
  );
  const output = "llm.output_messages.0.message";
  const [turns] = turnsIn([
    span("a", 1, {
      "openinference.span.kind": "LLM",
      ...values,
      [`${output}.role`]: "assistant",
      [`${output}.content`]: "last",
      [`${output}.contents.0.message_content.type`]: "text",
      [`${output}.contents.0.message_content.text`]: "last",
    }),
  ]);
  expect(turns.map(({ user, reply }) => `${user} ${reply}`).join(" ")).toBe(
    "m0 m1 m2 m3 m4 m5 m6 m7 m8 m9 m10 last",
  );
});

test("an agent's span and its tools' spans make a conversation when no model request was recorded", () => {
  const kind = "openinference.span.kind";
  const log = [
    span("a", 1, { [kind]: "AGENT", "input.value": "Order 7.", "output.value": "Done." }),
    span("a", 2, {
      [kind]: "TOOL",
      "tool.name": "cancel",
      "input.value": { id: 7 },
      "output.value": { done: true },
    }),
  ];
  expect(turnsIn(log)).toMatchObject([TURNS.slice(1)]);
});

test("the older GenAI forms are read: flattened attributes, and a log event for each message", () => {
  const flat = span("a", 1, {
    "gen_ai.prompt.0.role": "user",
    "gen_ai.prompt.0.content": "Order 7.",
    "gen_ai.completion.0.tool_calls.0.name": "cancel",
    "gen_ai.completion.0.tool_calls.0.arguments": { id: 7 },
  });
  const record = (eventName, body) => ({
    traceId: "b",
    spanId: "s2",
    eventName,
    body: { kvlistValue: { values: attributes(body) } },
  });
  const logRecords = [
    record("gen_ai.user.message", { content: "Cancel it." }),
    record("gen_ai.choice", { message: { content: "Which?" } }),
  ];
  const log = [
    flat,
    span("b", 2, { "gen_ai.operation.name": "chat" }),
    { resourceLogs: [{ scopeLogs: [{ logRecords }] }] },
  ];
  expect(turnsIn(log)).toMatchObject([[{ calls: [{ tool: "cancel", args: { id: 7 } }] }], TURNS.slice(0, 1)]);
});

test.each([
  [{ "gen_ai.operation.name": "chat" }, "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"],
  [{ "openinference.span.kind": "LLM", "input.value": "__REDACTED__" }, "OPENINFERENCE_HIDE_"],
  [{ "http.method": "GET" }, "no spans that follow"],
])("a trace with no messages is skipped with its fix: %o", (values, fix) => {
  expect(readLog([span("a", 1, values)])).toMatchObject({
    conversations: [],
    skipped: [{ reason: expect.stringContaining(fix) }],
  });
});

test("bad lines are skipped with their numbers, and the others are read", () => {
  const good = jsonLines([chat("Cancel it.", "Which?")]);
  const { conversations, skipped } = readLog(`${good}{"messages": [\n\n{"other": 1}\n{\n${good}null\n`);
  expect(conversations.map(({ origin }) => origin.line)).toEqual([1, 6]);
  expect(skipped.map(({ origin }) => origin.line).sort()).toEqual([2, 4, 5, 7]);
});

test("a list of chats, and indented chats one after another, are read like lines", () => {
  const one = chat("Cancel it.", "Which?", "Order 7.", ["cancel", { id: 7 }, { done: true }], "Done.");
  const indented = `${JSON.stringify(one, null, 2)}\n`;
  expect(turnsIn(JSON.stringify([one, one], null, 2))).toMatchObject([TURNS, TURNS]);
  expect(turnsIn(indented + indented)).toMatchObject([TURNS, TURNS]);
});

test("results find their calls by id when they come in another order, and by name when there are no ids", () => {
  const call = (id) => ({ id, function: { name: "get", arguments: `{"id":"${id}"}` } });
  const messages = [
    { role: "user", content: [{ type: "text", text: "Both." }] },
    { role: "assistant", content: "Looking.", tool_calls: [call("a"), call("b")] },
    { role: "tool", tool_call_id: "b", content: "B" },
    { role: "tool", tool_call_id: "a", content: [{ type: "text", text: "A" }] },
    { role: "assistant", function_call: { name: "old", arguments: "" } },
    { role: "function", name: "old", content: "C" },
  ];
  const [[turn]] = turnsIn([{ messages }]);
  expect(turn).toMatchObject({
    user: "Both.",
    reply: "",
    calls: [{ result: "A" }, { result: "B" }, { result: "C" }],
  });
});
