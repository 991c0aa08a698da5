import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk, TASKS } from "../support/desk.ts";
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
