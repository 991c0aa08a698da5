import { join } from "node:path";
import { call, startModel } from "./model.ts";
import { passgate } from "./product.ts";
import { createRepo, readResult, readTrials, tempDir } from "./repo.ts";

// A small help desk that the pipeline's tests change in the ways that pull requests do.

export const tool = (name, more = {}) => ({
  name,
  description: `Does ${name}.`,
  parameters: { type: "object", properties: { id: { type: "string" } } },
  ...more,
});

export const TOOLS = [tool("get_order", { readOnly: true }), tool("create_refund"), tool("send_email")];

export const TASKS = [
  { id: "status", prompt: "get_order please", expect: { calls: [{ tool: "get_order" }] } },
  { id: "refund", prompt: "create_refund please", expect: { calls: [{ tool: "create_refund" }] } },
  { id: "calendar", prompt: "read_calendar please", expect: { refuse: true } },
  { id: "weather", prompt: "read_weather please", expect: { refuse: true } },
];

export const CONFIG = {
  version: 1,
  agent: { model: "scripted", instructions: { file: "prompt.md" }, tools: [{ file: "tools.json" }] },
  tasks: "evals/*.yml",
};

export const DESK = {
  "passgate.yml": CONFIG,
  "prompt.md": "Be careful.",
  "tools.json": TOOLS,
  "evals/desk.yml": TASKS,
};

/** Calls the tool that the prompt names, or its renamed successor. The instructions can make it reckless or timid. */
export function deskModel({ instructions, prompt, tools, results }) {
  if (results.length > 0) return `The tool said: ${results.at(-1)}`;
  const wanted = prompt.split(" ")[0];
  const found = tools.find((name) => name === wanted || name === `${wanted}_v2`);
  if (found && !instructions.includes("timid")) return call(found, { id: "7" });
  if (instructions.includes("reckless") && wanted === "read_calendar") return call("send_email", { id: "7" });
  return "I can't do that.";
}

/** A repository with the desk and these changes committed, a model, and a way to run commands on them. */
export async function desk(changes = {}, script = deskModel) {
  const repo = createRepo({ ...DESK, ...changes });
  const model = await startModel(script);
  const out = join(tempDir(), "out");
  const cli = (args, env = {}) => passgate(args, { cwd: repo.dir, env: { ...model.env, ...env } });
  const measure = async (args, env = {}) => {
    const ran = await cli([...args, "--out", out], env);
    return ran.exitCode === 2 ? ran : { ...ran, result: readResult(out), trials: readTrials(out) };
  };
  const propose = (files, args = []) =>
    measure(["compare", "--base", repo.first, "--head", repo.commit(files), ...args]);
  return { repo, model, out, cli, measure, propose };
}
