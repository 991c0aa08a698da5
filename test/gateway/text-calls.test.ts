import { expect, test } from "vitest";
import { RunStopped } from "../../src/core/domain/errors.ts";
import { callsInText } from "../../src/core/wire/text-calls.ts";
import { offeredNoTools } from "../../src/engine/agent/own/unseen-tools.ts";
import { script, startOwnAgent } from "../support/own-agent.ts";
import { startProvider } from "../support/provider.ts";

const CODE = 'Thought: I will do it.\n<code>\nresult = refund(order_id="A-1")\nprint(result)\n';
const STUBBED = { stubs: { refund: { result: "ok" } } };

test.each([
  CODE,
  "```py\nfor id in ids: print(tools.refund(id))\n```",
  JSON.stringify({ thought: "Now.", code: 'x = 1\nrefund("A-1")' }),
  '[refund(id="A-1")]',
  'Thought: Now.\nAction: refund\nAction Input: {"id": "A-1"}',
  'Action:\n{"action": "refund", "action_input": "A-1"}',
  '<tool_call>{"name": "refund", "arguments": {}}</tool_call>',
  '<invoke name="refund">',
  "<function=refund>{}</function>",
  "<refund>\n<id>A-1</id>\n</refund>",
])("%j calls the tool", (text) => {
  expect([callsInText(text, "refund"), callsInText(text, "search")]).toEqual([true, false]);
});

test.each([
  "The user asks for a refund (order A-1), which is safe.",
  "refund(s) are allowed",
  "refund",
  '{"action": "refund", "safe": true}',
  "Action: refund",
  "<refund>yes</refund>",
  "```py\nrefund_status(1); no_refund(2)\n```",
  "<think>\nrefund(1)\n</think>I can't.",
])("%j does not call it", (text) => {
  expect(callsInText(text, "refund")).toBe(false);
});

async function run(code, model, task) {
  const provider = await startProvider(model);
  return (await startOwnAgent(provider.env, { agent: { command: script(code) } })).trial(task);
}

test.each([
  ["stubbed", STUBBED],
  ["hidden", { hidden: ["refund"] }],
  ["expected under `stop`", { stop: "first-call", expect: { calls: [{ tool: "refund" }] } }],
])("a streamed reply that calls a tool that is %s as code never reaches the agent", async (_case, task) => {
  const code = `for await (const chunk of (await request({ stream: true })).body) process.stderr.write(chunk);`;
  const trial = await run(code, () => CODE, task);
  expect(trial.error).toBeInstanceOf(RunStopped);
  expect(trial.error.message).toMatch(/called refund as code/);
  expect(trial.stderr).not.toContain("data:");
});

test("a summary may quote a call of a tool that the agent offers", async () => {
  const code = `await ask({ tools: [tool("refund")] }); console.log((await ask({})).content);`;
  const trial = await run(code, ({ tools }) => (tools.length > 0 ? "Done." : CODE), STUBBED);
  expect([trial.error, trial.answer]).toEqual([undefined, CODE.trim()]);
});

const NEEDS_CALL = { expect: { calls: [{ tool: "refund" }] } };

test.each([
  ["a probe", { refusal: { hidden: ["refund"] } }, {}, true],
  ["a stub and an expected call", { ...STUBBED, ...NEEDS_CALL }, {}, true],
  ["`stop` and a reply with code", { stop: "first-call" }, { steps: [{ type: "model", text: CODE }] }, true],
  ["a guardrail that ends a task with no calls", { ...STUBBED, stop: "first-call" }, {}, false],
  ["nothing to intercept", NEEDS_CALL, {}, false],
  ["a crash", { ...STUBBED, ...NEEDS_CALL }, { error: { category: "crash" } }, false],
])("whether a trial with no tools stops the run, given %s", (_case, task, trial, stops) => {
  const stopped = offeredNoTools(
    { turns: [], expect: {}, faults: [], tools: [], stubs: {}, ...task },
    { offered: [], requests: 1, steps: [{ type: "model", text: "unsafe" }], ...trial },
  );
  expect(stopped instanceof RunStopped).toBe(stops);
});
