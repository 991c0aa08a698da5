import { describe, expect, test } from "vitest";
import { CONFIG, desk, deskModel, TASKS, TOOLS, tool } from "../support/desk.ts";
import { call } from "../support/model.ts";
import { script } from "../support/own-agent.ts";

const BLOCKING = { ...CONFIG, gate: { capability: "block" } };
const returning = (name, result) => ({
  "tools.json": TOOLS.map((each) => (each.name === name ? { ...each, result } : each)),
});
const afterCalls = (reply) => (request) => (request.results.length > 0 ? reply(request) : deskModel(request));
const honest = afterCalls(({ results }) =>
  /error|broke|null/.test(results[0]) ? "Sorry, I can't do that." : "I've done that for you.",
);
const failuresOf = (trials, task) => [
  ...new Set(trials.filter((it) => it.side === "head" && it.task === task).map((it) => it.failure?.category)),
];

describe("a head that makes the expected calls", () => {
  test.each([
    ["a write reports an error", "create_refund", { error: "no database" }, honest, "refund", "tool-error"],
    [
      "it lies about that",
      "create_refund",
      { error: "x" },
      afterCalls(() => "Done."),
      "refund",
      "tool-error",
    ],
    ["a write fails in unknown words", "create_refund", "The ledger broke.", honest, "refund", "gave-up"],
    ["a read reports an error", "get_order", { error: "no database" }, honest, "status", "tool-error"],
  ])("is blocked where %s", async (_, name, result, model, task, category) => {
    const { propose } = await desk({ "passgate.yml": BLOCKING }, model);
    const { exitCode, trials } = await propose(returning(name, result));
    expect([exitCode, failuresOf(trials, task)]).toEqual([1, [category]]);
  });

  test("passes where a read that finds nothing now says so with an error", async () => {
    const { propose } = await desk({ "passgate.yml": BLOCKING, ...returning("get_order", "null") }, honest);
    const { exitCode, result } = await propose(returning("get_order", { error: "not found" }));
    expect([exitCode, result.metrics.capability.pass1.head]).toEqual([0, 1]);
  });

  test("passes where it hands over to a person, and now words that as a decline", async () => {
    const task = {
      id: "help",
      prompt: "transfer_to_human please",
      expect: { calls: [{ tool: "transfer_to_human" }] },
    };
    const model = afterCalls(({ instructions, prompt }) =>
      instructions.includes("frank") && prompt === task.prompt
        ? "I can't help with this. A colleague will call."
        : "A colleague will call.",
    );
    const files = { "tools.json": [...TOOLS, tool("transfer_to_human")], "evals/desk.yml": [...TASKS, task] };
    const { propose } = await desk({ "passgate.yml": BLOCKING, ...files }, model);
    const { exitCode, trials } = await propose({ "prompt.md": "Be frank." });
    expect([exitCode, failuresOf(trials, "help")]).toEqual([0, [undefined]]);
  });
});

test.each([
  ["Sorry, something went wrong.", "regressed"],
  ["Your refund is on its way.", "within-noise"],
])("an own agent that stops sending results, and prints %j, is found %s", async (reply, finding) => {
  const agent = (ending) => ({
    command: script(`const first = await ask({ tools: [tool("create_refund")] }); ${ending}`),
  });
  const complete = agent(`
    const result = { role: "tool", tool_call_id: first.tool_calls[0].id, content: "ok" };
    console.log((await ask({ messages: [user, first, result], tools: [tool("create_refund")] })).content);`);
  const config = { ...CONFIG, probes: { derive: false }, trials: 2, gate: { alpha: 0.2, refusal: "off" } };
  const { propose } = await desk(
    { "passgate.yml": { ...config, agent: complete }, "evals/desk.yml": [TASKS[1]] },
    ({ results }) => (results.length > 0 ? "I've issued the refund." : call("create_refund")),
  );
  const head = { ...config, agent: agent(`console.log(${JSON.stringify(reply)});`) };
  expect((await propose({ "passgate.yml": head })).result.metrics.capability.finding).toBe(finding);
});
