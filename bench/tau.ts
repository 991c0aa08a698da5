// Replays tau-bench's recorded conversations through `passgate run` (the agent, the user and the tools'
// results), and compares each grade with tau-bench's own reward.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dataFolder, printCounts, share, withReplay } from "./replay.ts";

const TARGET = 0.97;
const READS = ["get_*", "search_*", "list_*", "calculate", "think"];
const WRITES = /^(book|cancel|update|send)_/;

const records = JSON.parse(readFileSync(join(dataFolder("tau.ts"), "tau-bench/gpt-4o-airline.json"), "utf8"));
const idOf = (record) => `task-${record.task_id}-trial-${record.trial}`;
const byId = new Map(records.map((record) => [idOf(record), record]));
const said = (record, role) => record.traj.filter((message) => message.role === role);

function taskOf(record) {
  const { instruction, actions, outputs } = record.info.task;
  const calls = actions
    .filter(({ name }) => WRITES.test(name))
    .map(({ name, kwargs }) => ({ tool: name, args: kwargs }));
  return {
    id: idOf(record),
    user: { goal: `[${idOf(record)}] ${instruction}`, maxTurns: 100 },
    state: { results: said(record, "tool").map(({ content }) => content) },
    expect: {
      calls,
      extraCalls: "none",
      ...(outputs.length > 0 && { answer: { $contains: outputs.map((output) => ({ $like: output })) } }),
    },
  };
}

const toolNames = new Set(
  records.flatMap((record) => [...said(record, "tool"), ...record.info.task.actions].map(({ name }) => name)),
);
const tools = `export default ${JSON.stringify([...toolNames])}.map((name) => ({
  name,
  run(_args, { state }) {
    const result = state.results.shift();
    if (result.startsWith("Error")) throw new Error(result);
    return result;
  },
}));
`;

function answer({ model, messages }) {
  const [tag, id] = /\[(task-\d+-trial-\d+)\]/.exec(JSON.stringify(messages));
  const record = byId.get(id);
  if (model === "agent") {
    const next = said(record, "assistant")[messages.filter(({ role }) => role === "assistant").length];
    return next ?? { content: "" };
  }
  const turn = JSON.parse(messages.at(-1).content).conversation.length / 2;
  const next = said(record, "user")[turn];
  // The record's last message, where it is the user's, got no reply.
  const done = !next || next === record.traj.at(-1);
  return {
    content: JSON.stringify({ done, message: done ? "" : `${turn === 0 ? tag : ""}${next.content}` }),
  };
}

const config = {
  version: 1,
  agent: { model: "agent", api: "chat", tools: [{ module: "tools.mjs" }] },
  user: { model: "user", api: "chat" },
  tasks: "tasks.json",
  readOnly: READS,
  allow: [...READS, "transfer_to_*"],
  probes: { derive: false },
  gate: { refusal: "off" },
  limits: { steps: 100 },
  trials: 1,
  reuse: true,
};
const files = { "passgate.yml": config, "tools.mjs": tools, "tasks.json": records.map(taskOf) };
const { trials } = await withReplay(files, answer, (_repo, run) => run("run"));

const differing = trials.filter(({ task, passed }) => passed !== (byId.get(task).reward === 1));
for (const { task, failure } of differing) {
  const ours = failure ? `${failure.category}: ${failure.detail}` : "passed";
  console.log(`${task}\n  tau-bench: reward ${byId.get(task).reward}\n  passgate: ${ours}`);
}
const failed = trials.filter(({ passed }) => !passed);
const categorised = failed.filter(({ failure }) => failure?.category);
console.log(`\nFailures with a category: ${share(categorised.length, failed.length)}`);
printCounts(categorised.map(({ failure }) => `${failure.level}, ${failure.source}: ${failure.category}`));
const agreed = trials.length - differing.length;
console.log(`\nAgreement with tau-bench: ${share(agreed, records.length)}`);
process.exitCode = agreed >= TARGET * records.length && categorised.length === failed.length ? 0 : 1;
