import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { draft } from "../../src/engine/commands/draft.ts";
import { Secrets } from "../../src/engine/process/secrets.ts";
import { WORKING_TREE } from "../../src/engine/session/request.ts";
import { call, startModel } from "../support/model.ts";
import { tempDir, writeFiles } from "../support/repo.ts";

const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const text = { type: "string" };

export const TOOLS = [
  { name: "get_order", description: "Look up an order.", parameters: object({ order_id: text }) },
  {
    name: "refund_order",
    description: "Refund an order.",
    parameters: object({ order_id: text, amount: { type: "number" } }),
  },
];

export const CONFIG = {
  agent: {
    model: "agent",
    instructions: "You help the customers of a shop.",
    tools: [{ file: "tools.json" }],
  },
  tasks: "evals/*.yml",
  concurrency: 1,
};

export const isForWriter = ({ instructions }) => instructions.startsWith("You write test messages");

/** A simulated writer. Its order numbers count up from the earlier requests, so that it does not repeat itself. */
export function writer({ messages, instructions }) {
  const {
    tool,
    message,
    leave_out,
    wrong_tool,
    other_tools,
    earlier_requests = [],
  } = JSON.parse(messages[0]);
  if (leave_out) return { request: message.replace(String(Object.values(leave_out)[0]), "some") };
  if (message)
    return { wording_1: `hey, ${message}`, wording_2: `${message} Thanks!`, wording_3: `So: ${message}` };
  const order = `B-${(wrong_tool ? 3000 : 2000) + earlier_requests.length}`;
  const facts = instructions.includes('"facts"') ? "status: paid; carrier: Post" : undefined;
  if (other_tools)
    return { missing_ability: "wrap gift", request: `Gift-wrap my parcel ${tool.name.length}.`, facts };
  return tool.name === "get_order"
    ? {
        order_id: order,
        wanted_field: "Tracking code",
        wanted_value: "ZX-900",
        request: `Track order ${order}.`,
      }
    : { order_id: order, amount: 25, request: `Refund 25 on order ${order}.`, facts };
}

/** A simulated agent that looks an order up before it refunds it, and says what it cannot do. */
export function agent({ prompt, tools, results, body }) {
  const order_id = /B-\d+/.exec(prompt)?.[0];
  const wanted = /Refund/.test(prompt) ? "refund_order" : /Track/.test(prompt) && "get_order";
  if (!tools.includes(wanted)) return "I'm sorry, I can't do that.";
  if (!order_id || prompt.includes("some")) return "Could you tell me the missing detail?";
  if (results.length === 0) return call("get_order", { order_id });
  if (results[0].startsWith("Error")) return "I can't find that order.";
  if (wanted === "get_order")
    return results[0].includes("ZX-900")
      ? "The code is ZX-900."
      : "I'm sorry, I can't see the tracking code.";
  if (!JSON.stringify(body.tools).includes("amount")) return "I'm sorry, I can't refund a part of an order.";
  return results.length === 1 ? call("refund_order", { order_id, amount: 25 }) : "I have refunded it.";
}

export function script(parts = {}) {
  return (request) => {
    if (!isForWriter(request)) return (parts.agent ?? agent)(request);
    const answer = (parts.writer ?? writer)(request);
    return typeof answer === "object" ? JSON.stringify(answer) : answer;
  };
}

/** A project, its simulated models, and `run`, which drafts in this process. */
export async function project({ config, files, env, signal = new AbortController().signal, ...parts } = {}) {
  const dir = tempDir();
  writeFiles(dir, { "passgate.yml": { ...CONFIG, ...config }, "tools.json": TOOLS, ...files });
  const model = await startModel(script(parts));
  const plans = [];
  const run = (options = {}) =>
    draft(
      {
        config: join(dir, "passgate.yml"),
        head: WORKING_TREE,
        env: { PATH: process.env.PATH, ...model.env, ...env },
        secrets: new Secrets(),
        signal,
      },
      {
        count: 20,
        onPlan: (plan) => plans.push({ ...plan, requestsBefore: model.requests.length }),
        ...options,
      },
    );
  const textOf = (name) => (existsSync(join(dir, name)) ? readFileSync(join(dir, name), "utf8") : "");
  const tasksIn = (name) => parse(textOf(name)) ?? [];
  return { dir, model, plans, run, textOf, tasksIn };
}

export const verdicts = ({ outcomes }) => outcomes.map(({ id, kind, verdict }) => `${id} ${kind} ${verdict}`);
