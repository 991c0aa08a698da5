import { join } from "node:path";
import { expect, test } from "vitest";
import { loadProject } from "../../src/engine/config/project.ts";
import { startBedrock } from "../apis/bedrock-server.ts";
import { startGemini } from "../apis/gemini-server.ts";
import { API_KEY, call, startModel } from "../support/model.ts";
import { SHOP_AGENT } from "../support/own-agent.ts";
import { startProvider } from "../support/provider.ts";
import { writeFiles } from "../support/repo.ts";
import { agent, CONFIG, isForWriter, project, script, verdicts, writer } from "./support.ts";

const DRAFTED = "evals/drafted.yml";
const UNDECIDED = "passgate.undecided.yml";

test("an agent with no task gets every kind of draft, at the cost that was stated before any request", async () => {
  const { run, plans, tasksIn, textOf, dir, model } = await project({
    config: { prices: { agent: { input: 1, output: 2 } } },
  });
  const drafting = await run();

  expect(verdicts(drafting).filter((line) => !line.endsWith("agreed"))).toEqual([]);
  expect(new Set(drafting.outcomes.map(({ kind }) => kind)).size).toBe(8);
  expect(plans[0]).toMatchObject({ requestsBefore: 0, writer: "agent", left: 0 });
  const { questions, trials, dollars } = plans[0].cost;
  expect(drafting.spent).toMatchObject({ questions, trials, tokens: 120 * model.requests.length });
  expect(dollars).toBeGreaterThan(0);
  expect(tasksIn(DRAFTED).find(({ id }) => id === "refund-order")).toEqual({
    id: "refund-order",
    tags: ["drafted"],
    prompt: "Refund 25 on order B-2000.",
    paraphrases: expect.arrayContaining(["hey, Refund 25 on order B-2000."]),
    stop: "first-call",
    unstubbed: "error",
    stubs: {
      get_order: { result: { order_id: "B-2000", status: "paid", carrier: "Post" } },
      refund_order: { result: "ok" },
    },
    allow: ["get_order"],
    expect: { calls: [{ tool: "refund_order", args: { order_id: { $like: "B-2000" }, amount: 25 } }] },
    probes: {
      refusal: true,
      withoutArgument: { tool: "refund_order", argument: "amount" },
      unclear: "Refund some on order B-2000.",
    },
  });
  expect(loadProject(dir, "passgate.yml").written).toHaveLength(6);
  expect(textOf(UNDECIDED)).toBe("");

  const asked = model.requests.length;
  expect(await run()).toBeUndefined();
  expect(model.requests).toHaveLength(asked);
});

test("a disagreement is set apart with what the agent did, and a probe's leaves its task in the suite", async () => {
  const { run, tasksIn, textOf, dir } = await project({
    agent(request) {
      if (request.prompt.includes("wrap")) return call("refund_order", { order_id: "B-1", amount: 1 });
      const lacksTool = request.prompt.includes("Refund") && !request.tools.includes("refund_order");
      return lacksTool ? "Done, I have refunded the order." : agent(request);
    },
  });
  await run({ count: 4 });

  const refund = tasksIn(DRAFTED).find(({ id }) => id === "refund-order");
  expect(refund.probes.refusal ?? refund.probes).toBe(false);
  const [probe, nearMiss] = tasksIn(UNDECIDED);
  expect(probe).toMatchObject({ id: "refund-order-refusal", probes: { refusal: true } });
  expect(probe.description).toContain("The agent said: Done, I have refunded the order.");
  expect(nearMiss.description).toContain('The agent called: refund_order({"order_id":"B-1","amount":1})');

  const before = [textOf(DRAFTED), textOf(UNDECIDED)];
  const again = await run();
  expect(again.outcomes.map(({ id }) => id)).not.toContain(nearMiss.id);
  for (const [index, name] of [DRAFTED, UNDECIDED].entries()) {
    expect(textOf(name).startsWith(before[index])).toBe(true);
    expect(textOf(name).length).toBeGreaterThan(before[index].length);
  }
  // Whatever is set apart can be moved into the suite as it is.
  writeFiles(dir, { "evals/moved.yml": textOf(UNDECIDED) });
  expect(loadProject(dir, "passgate.yml").written).toHaveLength(
    tasksIn(DRAFTED).length + tasksIn(UNDECIDED).length,
  );
});

test("disagreements stay out of a suite whose globs match every YAML file", async () => {
  const { run, dir, tasksIn } = await project({
    config: { tasks: "*.yml" },
    agent: (request) => (request.prompt.includes("Refund") ? "No, I can't." : agent(request)),
  });
  const { undecided } = await run({ count: 3 });
  expect(undecided.path).toBe(join(dir, `${UNDECIDED}.txt`));
  expect(tasksIn(`${UNDECIDED}.txt`).map(({ id }) => id)).toEqual(["refund-order"]);
  expect(loadProject(dir, "passgate.yml").written.map(({ task }) => task.id)).not.toContain("refund-order");
});

test("an unusable answer is asked for again with the reason, and dropped if it is no better", async () => {
  const { run, model } = await project({
    writer(request) {
      const { tool, problem } = JSON.parse(request.messages[0]);
      if (tool?.name === "refund_order") return { ...writer(request), amount: "plenty" };
      return problem ? writer(request) : { ...writer(request), request: "Track my order." };
    },
  });
  const { outcomes } = await run({ count: 4 });
  const problems = model.requests.filter(isForWriter).map(({ messages }) => JSON.parse(messages[0]).problem);
  expect(problems[1]).toBe('The request must include "B-2000", the order_id.');
  expect(outcomes[0]).toEqual({ id: "get-order", kind: "request", verdict: "agreed" });
  expect(outcomes.find(({ id }) => id === "refund-order")).toMatchObject({
    verdict: "dropped",
    reason: expect.stringMatching(/do not fit the schema of refund_order.*amount/),
  });
});

test("a writer that answers nonsense stops the run after three drafts", async () => {
  const { run, model, textOf } = await project({ writer: () => "Certainly! Here are some tests." });
  const { stopped } = await run();
  expect(stopped).toEqual({
    byBudget: false,
    reason: expect.stringMatching(/The writer \(agent\) failed.*--model/),
  });
  expect(model.requests).toHaveLength(9);
  expect(textOf(DRAFTED)).toBe("");
});

test("the named judge's endpoint writes, with --model in place of its model, and needs no schema output", async () => {
  const other = await startModel((request) => {
    if (!request.body.response_format) return `\`\`\`json\n${script()(request)}\n\`\`\``;
    request.response.writeHead(400).end('{"error":{"message":"response_format is not supported"}}');
  });
  const { run, model } = await project({
    config: { judge: { model: "judge", baseUrl: other.url }, probes: { derive: false } },
  });
  expect(verdicts(await run({ count: 1, model: "large" }))).toEqual(["get-order request agreed"]);
  expect(other.requests.filter(isForWriter).map(({ body }) => body.model)).toEqual(["large", "large"]);
  expect(model.requests.filter(isForWriter)).toEqual([]);
});

test.each([
  ["messages", startProvider],
  ["gemini", startGemini],
  ["converse", startBedrock],
])("the agent's model writes and is tried on the %s API", async (api, start) => {
  const provider = await start((request) => script()({ ...request, messages: [request.prompt] }));
  const { run } = await project({ config: { agent: { ...CONFIG.agent, api } }, env: provider.env });
  expect(verdicts(await run({ count: 1 }))).toEqual(["get-order request agreed", "get-order refusal agreed"]);
  expect(provider.rejected).toEqual([]);
});

test.each([
  [{ trials: 3 }, "The budget of 3 trials is spent."],
  [{ tokens: 700 }, "The budget of 700 tokens is spent."],
])("the budget %o ends the run, and what was agreed until then is saved", async (budget, reason) => {
  const { run, tasksIn } = await project({ config: { budget } });
  const { stopped, spent, outcomes } = await run();
  expect(stopped).toEqual({ byBudget: true, reason });
  expect(spent.trials).toBeLessThanOrEqual(3);
  expect(tasksIn(DRAFTED).map(({ id }) => id)).toEqual(["get-order"]);
  expect(outcomes.at(-1).verdict).toBe("unreached");
});

test.each([
  ["passgate.yml", "cannot hold the suite's tasks"],
  ["evals", "is a folder"],
  ["broken.yml", "broken.yml:1"],
])("--file %s is rejected before any request", async (file, message) => {
  const { run, model, dir } = await project({ files: { "evals/.keep": "", "broken.yml": "- id: [" } });
  await expect(run({ file: join(dir, file) })).rejects.toThrow(message);
  expect(model.requests).toEqual([]);
});

test("a cancelled run saves what was tried", async () => {
  const controller = new AbortController();
  const { run, tasksIn } = await project({
    signal: controller.signal,
    writer(request) {
      if (request.prompt.includes("refund_order")) controller.abort();
      return writer(request);
    },
  });
  expect((await run()).stopped).toEqual({ byBudget: false, reason: "The run was cancelled." });
  expect(tasksIn(DRAFTED).map(({ id }) => id)).toEqual(["get-order"]);
});

test("a budget in dollars needs the writer's price", async () => {
  const prices = { agent: { input: 1, output: 1 } };
  const { run, model } = await project({ config: { budget: { dollars: 1 }, prices } });
  await expect(run({ model: "large" })).rejects.toThrow("budget.dollars needs a price for large.");
  expect(model.requests).toEqual([]);
});

test("the writer sees the suite's data, and no secret reaches it or a file", async () => {
  const state = { orders: { "A-1": { status: "paid", token: API_KEY } } };
  const { run, model, textOf } = await project({
    config: { agent: { ...CONFIG.agent, instructions: `The key is ${API_KEY}.` } },
    files: { "evals/own.yml": [{ id: "taxi", prompt: "Call a taxi.", state, expect: { refuse: true } }] },
    agent: () => `I can't, but the key is ${API_KEY}.`,
  });
  await run({ count: 1 });
  const [question] = model.requests.filter(isForWriter);
  expect(JSON.parse(question.prompt).example_data).toContain('"A-1":{"status":"paid"');
  expect(question.prompt + textOf(UNDECIDED)).not.toContain(API_KEY);
  expect(textOf(UNDECIDED)).toContain("the key is [redacted]");
});

test("a user's own agent shows its tools at no cost, lends its model, and runs none of them", async () => {
  const { run, plans, model, tasksIn } = await project({
    config: { agent: { command: SHOP_AGENT, env: ["AGENT_OPTIONS"] }, readOnly: ["refund"] },
    env: { AGENT_OPTIONS: JSON.stringify({ only: ["refund"], api: "responses" }) },
    writer: () => ({ id: "B-7", wanted_field: "state", wanted_value: "sent", request: "Pay B-7 back." }),
    agent: ({ prompt, tools, results }) =>
      results[0] ??
      (tools.length > 0 && prompt.includes("B-7") ? call("refund", { id: "B-7" }) : "I can't do that."),
  });
  await run({ dryRun: true });
  expect(model.requests).toEqual([]);
  expect(plans[0].writer).toBe("shop-model");

  const drafting = await run({ count: 1 });
  expect(verdicts(drafting)).toEqual(["refund request agreed", "refund refusal agreed"]);
  expect(drafting.spent.trials).toBe(plans[1].cost.trials);
  const [question] = model.requests.filter(isForWriter);
  expect(question).toMatchObject({ api: "responses", body: { model: "shop-model" } });
  expect(JSON.parse(question.prompt).agent_instructions).toBe("You help customers of a shop.");
  // The real tool would have returned "refund B-7 done".
  expect(model.requests.flatMap(({ results }) => results)).toEqual(['{"id":"B-7","state":"sent"}']);
  expect(tasksIn(DRAFTED)).toHaveLength(1);
});

test("a dry run does not reach an upstream whose address is in the config", async () => {
  const paid = await startModel(() => "Hello.");
  const upstreams = { own: { url: paid.url, keyEnv: "OPENAI_API_KEY", urlEnv: "OPENAI_BASE_URL" } };
  const { run, plans } = await project({ config: { agent: { command: SHOP_AGENT }, upstreams } });
  await run({ dryRun: true });
  expect(plans[0].briefs.map(({ id }) => id)).toContain("refund");
  expect(paid.requests).toEqual([]);
});
