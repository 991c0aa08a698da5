import { describe, expect, test } from "vitest";
import { FORMATS } from "../../src/core/wire/formats.ts";

const text = "I'm sorry, I";
const BODIES = {
  chat: (finish_reason) => ({ choices: [{ message: { content: text }, finish_reason }] }),
  messages: (stop_reason) => ({ content: [{ type: "text", text }], stop_reason }),
  responses: (reason) => ({
    status: "incomplete",
    incomplete_details: { reason },
    output: [{ type: "message", content: [{ type: "output_text", text }] }],
  }),
};

const REASONS = {
  cut: "length MAX_TOKENS maxTokens model_length max_output_tokens model_context_window_exceeded token_limit ERROR_LIMIT repetition reasoning_deadline_exceeded",
  refused:
    "content_filter content-filter refusal SAFETY RECITATION PROHIBITED_CONTENT BLOCKLIST SPII sensitive guardrail_intervened ERROR_TOXIC",
  broken:
    "MALFORMED_FUNCTION_CALL function_call_filter:MALFORMED_FUNCTION_CALL UNEXPECTED_TOOL_CALL malformed_tool_use tool_call_error invalidToolCall tool_calls TOOL_CALL",
  "no reply":
    "error ERROR network_error insufficient_system_resource abort cancelled engine_overloaded timeout",
  whole: "stop STOP end_turn eos eos_token COMPLETE stop_sequence pause_turn executed something_new",
};

function meaningOf(reply) {
  if (!reply) return "no reply";
  if (reply.brokenCall) return "broken";
  return reply.refusal ? "refused" : reply.truncated ? "cut" : "whole";
}

function streamed(format, events) {
  const assembly = format.assemble();
  for (const event of events) assembly.add(event);
  return format.readReply(assembly.body());
}

describe.each(Object.keys(BODIES))("on %s", (api) => {
  test.each(Object.keys(REASONS))(
    "every spelling of a reason that means %s is read so, streamed or not",
    (meaning) => {
      const format = FORMATS[api];
      // A response with the status `incomplete` is cut, unless its reason says worse.
      const isOnlyIncomplete = (reason) =>
        api === "responses" && (meaning === "whole" || /^tool_calls?$/i.test(reason));
      for (const reason of REASONS[meaning].split(" ")) {
        const body = BODIES[api](reason);
        const read = [format.readReply(body), streamed(format, format.streamOf(body, {}))].map(meaningOf);
        expect(read, reason).toEqual(Array(2).fill(isOnlyIncomplete(reason) ? "cut" : meaning));
      }
    },
  );
});

test("the provider's own reason counts where a router has mapped it to `stop` or `error`", () => {
  for (const finish_reason of ["stop", "error"]) {
    const choice = { finish_reason, native_finish_reason: "MALFORMED_FUNCTION_CALL" };
    const events = [{ data: JSON.stringify({ choices: [{ ...choice, delta: {} }] }) }];
    expect(meaningOf(FORMATS.chat.readReply({ choices: [choice] }))).toBe("broken");
    expect(meaningOf(streamed(FORMATS.chat, events))).toBe("broken");
  }
});

test("a stream's closing `stop` does not undo an earlier reason", () => {
  const events = ["length", "stop"].map((finish_reason) => ({
    data: JSON.stringify({ choices: [{ delta: { content: "I" }, finish_reason }] }),
  }));
  expect(meaningOf(streamed(FORMATS.chat, events))).toBe("cut");
});

test("a call that the server marks as malformed is broken although it came", () => {
  const message = { tool_calls: [{ id: "a", function: { name: "refund", arguments: "{}" } }] };
  const reply = FORMATS.chat.readReply({ choices: [{ message, finish_reason: "MALFORMED_FUNCTION_CALL" }] });
  expect(meaningOf(reply)).toBe("broken");
});
