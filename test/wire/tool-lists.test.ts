import { describe, expect, test } from "vitest";
import { FORMATS } from "../../src/core/wire/formats.ts";

const names = (format, request) => format.toolsOf(request).map(({ name }) => name);

/** The request without `refund`, of which no trace may be left. */
function hidden(format, request) {
  const shown = format.toolsOf(request).filter(({ name }) => name !== "refund");
  const edited = format.withTools(request, shown);
  expect(JSON.stringify(edited)).not.toMatch(/\brefund\b/);
  return edited;
}

describe("Responses", () => {
  const { responses } = FORMATS;
  const tool = (name, more = {}) => ({ type: "function", name, parameters: { type: "object" }, ...more });
  const deferred = (name) => tool(name, { defer_loading: true });
  const search = { type: "tool_search" };

  test.each([
    ["goes with the last deferred tool", [search, deferred("refund"), tool("a")], ["a"]],
    [
      "goes with the last namespace",
      [search, { type: "namespace", name: "n", tools: [deferred("refund")] }],
      [],
    ],
    ["stays while a tool is deferred", [search, deferred("refund"), deferred("a")], ["tool_search", "a"]],
    ["stays if the agent runs it", [{ ...search, execution: "client" }, deferred("refund")], ["tool_search"]],
  ])("the search for tools %s", (_case, tools, left) => {
    expect(names(responses, hidden(responses, { tools, input: "Hi" }))).toEqual(left);
  });

  test("tools that are added or found in the conversation are seen, and are hidden there", () => {
    const added = (...tools) => ({ type: "additional_tools", role: "developer", tools });
    const found = (...tools) => ({ type: "tool_search_output", call_id: "c", execution: "client", tools });
    const request = {
      tool_choice: "required",
      input: [added(tool("a")), added(tool("refund")), found(tool("refund"))],
    };
    expect(names(responses, request)).toEqual(["a", "refund"]);
    expect(hidden(responses, request)).toEqual({
      tool_choice: "required",
      input: [added(tool("a")), found()],
    });
    expect(responses.resultsIn(found(tool("a")))).toEqual([{ id: "c", text: '["a"]' }]);
  });

  test("a search is hosted if the server ran it, whether or not it has a call id", () => {
    const output = ["server", "client"].map((execution) => ({
      type: "tool_search_call",
      call_id: execution,
      execution,
    }));
    expect(responses.readReply({ output }).calls.map(({ tool, hosted }) => [tool, hosted])).toEqual([
      ["tool_search", true],
      ["tool_search", false],
    ]);
  });

  test("commentary is the reply's text only where there is no answer", () => {
    const said = (phase, text) => ({ type: "message", phase, content: [{ type: "output_text", text }] });
    const output = [said("commentary", "Let me look."), said("final_answer", "I can't.")];
    expect(responses.readReply({ output }).text).toBe("I can't.");
    expect(responses.readReply({ output: output.slice(0, 1) }).text).toBe("Let me look.");
  });
});

describe("Messages", () => {
  const { messages } = FORMATS;
  const tool = (name, more = {}) => ({ name, input_schema: { type: "object" }, ...more });
  const cache_control = { type: "ephemeral", ttl: "1h" };
  const text = (value) => ({ type: "text", text: value });
  const reference = (tool_name) => ({ type: "tool_reference", tool_name });

  test("a hidden tool's cache breakpoint moves to the last tool before it that is not deferred", () => {
    const tools = [tool("a"), tool("b", { defer_loading: true }), tool("refund", { cache_control })];
    expect(hidden(messages, { tools }).tools).toEqual([tool("a", { cache_control }), tools[1]]);
  });

  test("a tool whose schema is changed keeps its breakpoint", () => {
    const shown = [{ name: "a", parameters: { properties: { id: {} } } }];
    expect(messages.withTools({ tools: [tool("a", { cache_control })] }, shown).tools).toMatchObject([
      { cache_control, input_schema: { properties: { id: {} } } },
    ]);
  });

  test("a tool that is defined, added or removed in the conversation is hidden there", () => {
    const defined = (name) => ({
      type: "tool_addition",
      tool: { type: "tool_definition", definition: tool(name) },
    });
    const change = (type) => ({ type, tool: { type: "tool_reference", name: "refund" } });
    const request = {
      messages: [
        {
          role: "assistant",
          content: [{ type: "compaction", tool_changes: [defined("b"), defined("refund")] }],
        },
        { role: "system", content: [defined("a"), { ...defined("refund"), cache_control }] },
        { role: "system", content: [change("tool_removal"), change("tool_addition")] },
      ],
    };
    expect(names(messages, request)).toEqual(["b", "refund", "a"]);
    expect(hidden(messages, request).messages.slice(1)).toEqual([
      { role: "system", content: [{ ...defined("a"), cache_control }] },
    ]);
  });

  test.each([
    "<available-deferred-tools>\nWebFetch\nrefund\nrefund_status\n</available-deferred-tools>",
    '<system-reminder>\nThe following deferred tools are now available via ToolSearch. Use "select:<name>" first:\nWebFetch\nrefund\nrefund_status\n</system-reminder>',
    "The following tools just became available and are ready to use:\nWebFetch\nrefund\nrefund_status\n\n- clerk: Helps. (Tools: Read, refund)",
  ])("the Claude Agent SDK's list of names is read and loses the hidden tool: %j", (list) => {
    for (const part of [{ system: [text(list)] }, { messages: [{ role: "user", content: list }] }]) {
      const request = { tools: [tool("ToolSearch")], ...part };
      expect(names(messages, request)).toEqual(["ToolSearch", "WebFetch", "refund", "refund_status"]);
      const edited = hidden(messages, request);
      expect([edited.tools, names(messages, edited)]).toEqual([
        request.tools,
        ["ToolSearch", "WebFetch", "refund_status"],
      ]);
      expect(names(messages, part)).toEqual([]);
    }
  });

  test("a search that also found another tool keeps that one", () => {
    const result = (...found) => ({ type: "tool_result", tool_use_id: "t", content: found.map(reference) });
    const request = {
      tools: [tool("ToolSearch"), tool("a"), tool("refund")],
      messages: [{ role: "user", content: [result("refund", "a"), text("Tool loaded.")] }],
    };
    expect(hidden(messages, request).messages[0].content).toEqual([result("a"), text("Tool loaded.")]);
  });

  test("the user's own words stay, even if they are the tool's name", () => {
    const request = { tools: [tool("a"), tool("refund")], messages: [{ role: "user", content: "refund" }] };
    expect(messages.withTools(request, [{ name: "a" }]).messages).toEqual(request.messages);
  });
});

test("Converse loses the blocks that add or remove a hidden tool", () => {
  const change = (key, name) => ({ [key]: { tool: { name } } });
  const request = {
    toolConfig: { tools: ["a", "refund"].map((name) => ({ toolSpec: { name } })) },
    messages: [
      { role: "system", content: [change("toolAddition", "refund"), change("toolAddition", "a")] },
      { role: "system", content: [change("toolRemoval", "refund")] },
    ],
  };
  expect(hidden(FORMATS.converse, request).messages).toEqual([
    { role: "system", content: [change("toolAddition", "a")] },
  ]);
});
