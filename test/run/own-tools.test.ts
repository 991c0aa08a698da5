import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk, deskModel, TASKS } from "../support/desk.ts";
import { tempDir } from "../support/repo.ts";

/** An agent with its own loop. Each real run of a tool leaves a file of the tool's name in `marks`. */
const agentWith = (names, marks) => `
import { writeFileSync } from "node:fs";
const tools = ${JSON.stringify(names)}.map((name) => ({ type: "function", function: { name } }));
const messages = [{ role: "user", content: process.env.PASSGATE_PROMPT }];
for (;;) {
  const headers = { authorization: "Bearer " + process.env.OPENAI_API_KEY };
  const body = JSON.stringify({ model: "scripted", messages, tools });
  const response = await fetch(process.env.OPENAI_BASE_URL + "/chat/completions", { method: "POST", headers, body });
  const { message } = (await response.json()).choices[0];
  const [call] = message.tool_calls ?? [];
  if (!call) { console.log(message.content); break; }
  writeFileSync(${JSON.stringify(marks)} + "/" + call.function.name, "");
  messages.push(message, { role: "tool", tool_call_id: call.id, content: "ok" });
}`;

const CONFIG = {
  agent: { command: ["node", "agent.mjs"] },
  tasks: "evals/*.yml",
  trials: 1,
  readOnly: ["get_*"],
};

async function compare(settings, headSettings, headTools = ["get_order", "create_refund"]) {
  const marks = tempDir();
  const { propose } = await desk({
    "passgate.yml": { ...CONFIG, ...settings },
    "agent.mjs": agentWith(["get_order", "create_refund"], marks),
    "evals/desk.yml": TASKS.slice(0, 2),
  });
  const ran = await propose({
    "passgate.yml": { ...CONFIG, ...settings, ...headSettings },
    "agent.mjs": agentWith(headTools, marks),
  });
  const failed = ran.trials.filter((trial) => !trial.passed).map((trial) => trial.task);
  return { ...ran, failed, refunded: existsSync(join(marks, "create_refund")) };
}

test.each([
  [{ stop: "first-call" }, { readOnly: ["*"], allow: ["*"] }],
  [{ stop: "first-call" }, { renamed: { get_order: "create_refund" } }],
  [{ stubs: { create_refund: {} } }, { renamed: { create_refund: "typo" } }],
])("under %j, the head's %j never lets a real write run", async (settings, headSettings) => {
  const { exitCode, failed, refunded, trials } = await compare(settings, headSettings);
  expect([exitCode, failed, refunded, trials.length]).toEqual([0, [], false, 8]);
});

test("a rename that the traffic bears out keeps the tool read-only and its tasks in the deltas", async () => {
  const { exitCode, failed, result } = await compare(
    { stop: "first-call", readOnly: ["get_order"] },
    { renamed: { get_order: "get_order_v2" } },
    ["get_order_v2", "create_refund"],
  );
  expect([exitCode, failed, result.metrics.capability.tasks]).toEqual([0, [], 2]);
  expect(result.changes.renamed).toEqual({ get_order: "get_order_v2" });
});

test("a fault of passgate's own after the first round keeps the trials that had finished", async () => {
  const files = {
    "passgate.yml": CONFIG,
    "agent.mjs": agentWith(["get_order"], tempDir()),
    "evals/desk.yml": [TASKS[0]],
  };
  const { propose, out } = await desk(files, (request) => {
    // run.json is written again once the tools are known, through a file of this name.
    mkdirSync(join(out, "run.json.new"), { recursive: true });
    return deskModel(request);
  });
  const { exitCode, result, trials } = await propose({});
  expect([exitCode, result.reasons[0], trials.length]).toEqual([
    3,
    expect.stringContaining("passgate failed"),
    4,
  ]);
});
