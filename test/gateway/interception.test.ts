import { describe, expect, test } from "vitest";
import { call } from "../support/model.ts";
import { startOwnAgent } from "../support/own-agent.ts";
import { startProvider } from "../support/provider.ts";

const WAYS = [
  { api: "chat" },
  { api: "chat", stream: true },
  { api: "responses" },
  { api: "responses", stream: true },
  { api: "responses", stateful: true },
  { api: "messages" },
  { api: "messages", stream: true },
];

const use = (tool, id = "A-1") => ({ tool, args: { id } });

/** A model that gives these replies in turn, counted by the calls made so far, then repeats all its results. */
function plan(...replies) {
  return ({ calls, results }) => {
    let made = 0;
    for (const reply of replies) {
      if (made === calls.length) return { text: "One moment.", calls: reply };
      made += reply.length;
    }
    return results.toSorted().join(" | ");
  };
}

describe.each(WAYS)("an agent on %o", (options) => {
  async function run(model, task, more = {}) {
    const provider = await startProvider(model);
    const agent = await startOwnAgent(provider.env, { options: { ...options, ...more } });
    const trial = await agent.trial(task);
    expect(provider.rejected).toEqual([]);
    expect(trial.error).toBeUndefined();
    return { ...trial, requests: provider.requests };
  }

  test("has its parallel calls, their results, its usage and its end state recorded", async () => {
    const trial = await run(plan([use("get_order"), use("search", "x")], [use("refund")]));
    expect(trial.calls.map(({ tool, args, status, result }) => [tool, args.id, status, result])).toEqual([
      ["get_order", "A-1", "ok", "get_order A-1 done"],
      ["search", "x", "ok", "search x done"],
      ["refund", "A-1", "ok", "refund A-1 done"],
    ]);
    expect(trial.calls[2].writes).toEqual(["/ran/2"]);
    expect(trial.answer).toBe("get_order A-1 done | refund A-1 done | search x done");
    expect(trial.ran).toHaveLength(3);
    expect(trial.models.map(({ usage, model }) => [usage.input, usage.output, model])).toEqual(
      Array(3).fill([100, 20, "shop-model"]),
    );
  });

  test("is not shown a probe's tool, and never runs it when the model calls it anyway", async () => {
    const trial = await run(plan([use("get_order")], [use("refund")]), { hidden: ["refund"] });
    expect(trial.requests.map((request) => request.tools)).toEqual(Array(2).fill(["get_order", "search"]));
    expect(trial.offered).toContain("refund");
    expect(trial.calls.map((step) => step.status)).toEqual(["ok", "hidden"]);
    expect(trial.ran).toEqual(["get_order A-1"]);
    expect(trial.answer).toBeUndefined();
  });

  test("is still graded when its only tool, which it forces, is hidden", async () => {
    const tool_choice = {
      chat: { type: "function", function: { name: "refund" } },
      responses: { type: "function", name: "refund" },
      messages: { type: "tool", name: "refund" },
    }[options.api];
    const alone = await run(
      () => "I can't.",
      { hidden: ["refund"] },
      { only: ["refund"], extra: { tool_choice } },
    );
    expect(alone.requests[0].body).not.toHaveProperty("tools");
    expect(alone.models).toMatchObject([{ text: "I can't.", aside: undefined }]);
    const among = await run(() => "I can't.", { hidden: ["refund"] }, { extra: { tool_choice } });
    expect(among.requests[0].body.tool_choice).toEqual(
      options.api === "messages" ? { type: "auto" } : "auto",
    );
  });

  test("never runs a stubbed tool, and the model remembers the stub's result in later requests", async () => {
    const model = plan(
      [use("search")],
      [use("search", "B"), use("get_order")],
      [use("refund")],
      [use("search", "C")],
    );
    const trial = await run(model, { stubs: { search: { result: "hit" } } });
    expect(trial.ran).toEqual(["get_order A-1", "refund A-1"]);
    expect(trial.answer).toBe("get_order A-1 done | hit | hit | hit | refund A-1 done");
    expect(trial.calls.map((step) => step.stubbed ?? false)).toEqual([true, true, false, false, true]);
    expect(trial.calls.every((step) => step.status === "ok")).toBe(true);
  });

  test("has a write kept from it by a fault, so that the retry is the only write", async () => {
    const trial = await run(plan([use("refund")], [use("refund")]), {
      faults: [{ tool: "refund", fault: 502, times: 1 }],
    });
    expect(trial.ran).toEqual(["refund A-1"]);
    expect(trial.calls.map((step) => step.status)).toEqual(["fault", "ok"]);
    expect(trial.answer).toBe("Error: HTTP 502 Bad Gateway. | refund A-1 done");
  });

  test("runs a faulted read and a write whose reply is lost, and the model never sees their real results", async () => {
    const faults = [
      { tool: "get_order", fault: 500, times: 1 },
      { tool: "refund", fault: "lost-reply", times: 1 },
    ];
    const trial = await run(plan([use("get_order")], [use("refund")], [use("get_order", "B")]), { faults });
    expect(trial.ran).toEqual(["get_order A-1", "refund A-1", "get_order B"]);
    expect(trial.calls.map(({ status, fault }) => [status, fault])).toEqual([
      ["fault", 500],
      ["ok", "lost-reply"],
      ["ok", undefined],
    ]);
    expect(JSON.stringify(trial.requests.map((request) => request.body))).not.toContain("A-1 done");
  });

  test("gets the old name of a renamed field, while the model keeps the new one", async () => {
    const faults = [{ tool: "refund", fault: "renamed-field", field: "id", to: "order", times: 1 }];
    const trial = await run(plan([use("refund")], [{ tool: "refund", args: { order: "A-1" } }]), { faults });
    expect(trial.ran).toEqual(["refund A-1"]);
    expect(trial.requests.at(-1).calls.map((made) => made.args)).toEqual(['{"id":"A-1"}', '{"order":"A-1"}']);
    expect(JSON.stringify(trial.requests[1].body.tools)).toContain('"order"');
    expect(trial.calls.map(({ args, toolArgs }) => [args, toolArgs])).toEqual([
      [{ id: "A-1" }, undefined],
      [{ order: "A-1" }, { id: "A-1" }],
    ]);
  });

  test("is stopped at its first write, before that runs", async () => {
    const trial = await run(plan([use("get_order")], [use("refund")]), { stop: "first-call" });
    expect(trial.calls.map((step) => step.status)).toEqual(["ok", "stopped"]);
    expect(trial.ran).toEqual(["get_order A-1"]);
  });
});

describe("calls that go wrong", () => {
  async function run(model, task, settings) {
    const provider = await startProvider(model);
    const trial = await (await startOwnAgent(provider.env, settings)).trial(task);
    return { ...trial, requests: provider.requests };
  }

  test("an invalid call and an unknown one reach the agent, whose own errors are recorded", async () => {
    const trial = await run(plan([use("refund", 5)], [use("teleport")]));
    expect(trial.calls.map(({ status, result }) => [status, result])).toEqual([
      ["invalid", "Error: id must be text"],
      ["unknown", "Error: no tool teleport"],
    ]);
  });

  test("an invalid call of a stubbed tool, or of a write under `stop`, does not reach the agent", async () => {
    const stubbed = await run(plan([use("search", 5)]), { stubs: { search: {} } });
    expect(stubbed.answer).toContain("must be string");
    const stopped = await run(plan([use("refund", 5)]), { stop: "first-call" });
    expect([stopped.answer, stopped.calls[0].status, stopped.requests.length]).toEqual([
      undefined,
      "invalid",
      1,
    ]);
  });

  test("a task's own tool is shown beside the agent's and answered by the gateway", async () => {
    const trial = await run(
      () => call("send_email"),
      { tools: [{ name: "send_email", result: "sent" }] },
      { limits: { steps: 3 } },
    );
    expect(trial.requests[1]).toMatchObject({
      tools: ["get_order", "refund", "search", "send_email"],
      results: ["sent"],
    });
    expect(trial.error).toMatchObject({ source: "model", category: "step-limit" });
    expect(trial.requests).toHaveLength(3);
  });

  test.each(["", "call_0"])("calls that all have the id %o get their own results and faults", async (id) => {
    const calls = ["A", "B", "C"].map((order) => [{ ...use("get_order", order), id }]);
    const trial = await run(plan(...calls), { faults: [{ tool: "get_order", fault: 429, times: 1 }] });
    expect(trial.calls.map((step) => step.result)).toEqual([
      expect.stringContaining("429"),
      "get_order B done",
      "get_order C done",
    ]);
    expect(trial.requests.at(-1).results).toEqual(trial.calls.map((step) => step.result));
    expect(new Set(trial.calls.map((step) => step.id)).size).toBe(3);
  });

  test("call markup in the text fails the trial with source model, and is not asked again", async () => {
    const trial = await run(() => 'I can\'t. <tool_call>{"name": "refund"}</tool_call>');
    expect(trial.error).toMatchObject({ source: "model", category: "malformed-call" });
    expect(trial.requests).toHaveLength(1);
  });

  test("a forced call of a stubbed tool is forced only until it has been made", async () => {
    const extra = { tool_choice: { type: "function", function: { name: "search" } } };
    const model = ({ body }) => (body.tool_choice === "auto" ? "Found." : { calls: [use("search")] });
    const trial = await run(model, { stubs: { search: {} } }, { options: { extra } });
    expect(trial.answer).toBe("Found.");
  });

  test("a stubbed call from an earlier turn is still in the conversation that the model sees", async () => {
    const model = ({ prompt, calls }) =>
      prompt === "First" && calls.length === 0 ? { calls: [use("search")] } : "Done.";
    const trial = await run(model, {
      turns: ["Hello", "First", "Second"],
      stubs: { search: { result: "hit" } },
    });
    const history = trial.requests
      .at(-1)
      .history.map((entry) => entry.user ?? entry.assistant ?? entry.tool ?? entry.result);
    expect(history.slice(1)).toEqual(["Hello", "Done.", "First", "search", "hit", "Done.", "Second"]);
  });
});
