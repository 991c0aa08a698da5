import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { configSchema } from "../../src/core/domain/config.ts";
import { Interceptor } from "../../src/engine/agent/interceptor.ts";
import { createOwnAgent } from "../../src/engine/agent/own/own-agent.ts";
import { TrialClock } from "../../src/engine/process/clock.ts";
import { Secrets } from "../../src/engine/process/secrets.ts";
import { root } from "./product.ts";
import { tempDir, writeFiles } from "./repo.ts";
import { startUpstreams } from "./upstreams.ts";

export const SHOP_AGENT = [process.execPath, `${root}test/support/shop-agent.mjs`];

const rules = {
  isReadOnly: (tool) => tool === "get_order" || tool === "search",
  isAllowed: (tool) => tool.startsWith("transfer_to_"),
  isOutput: (tool) => tool === "final_result",
  areEquivalent: (a, b) => a === b,
};

/**
 * A command that runs this code, with `post(body, path)` to ask the `openai` upstream, `user` as the prompt's
 * message, and `tool(name)` for a tool's definition.
 */
export function script(code) {
  const preamble = `
    const env = process.env;
    const user = { role: "user", content: env.PASSGATE_PROMPT };
    const tool = (name) => ({ type: "function", function: { name, parameters: { type: "object" } } });
    const request = (body, path = "/chat/completions", init = {}) => fetch(env.OPENAI_BASE_URL + path, {
      method: "POST",
      headers: { authorization: "Bearer " + env.OPENAI_API_KEY, "content-type": "application/json" },
      body: JSON.stringify({ model: "m", messages: [user], ...body }),
      ...init,
    });
    const post = async (...args) => (await request(...args)).json();
    const ask = async (body) => (await post(body)).choices[0].message;`;
  return [process.execPath, "--input-type=module", "-e", `${preamble}\n${code}`];
}

/** One side's own agent. `trial` plays a task, and gives what the interceptor saw and how it ended. */
export async function startOwnAgent(
  hostEnv,
  { agent = {}, options = {}, limits = {}, upstreams: named, env: given } = {},
) {
  const dir = tempDir();
  const config = configSchema.parse({
    agent: { command: SHOP_AGENT, ...agent },
    tasks: "t.yml",
    limits,
    upstreams: named,
  });
  const { upstreams, signal } = startUpstreams(config.limits);
  const secrets = new Secrets();
  const env = { PATH: process.env.PATH, AGENT_OPTIONS: JSON.stringify(options), ...given };
  const own = await createOwnAgent({
    side: "head",
    cwd: dir,
    env,
    config,
    hostEnv,
    upstreams,
    secrets,
    signal,
  });
  onTestFinished(() => own.close());

  async function trial({ turns = ["Refund A-1."], hidden, variables = {}, files = {}, ...fields } = {}) {
    const task = {
      turns: turns.map((user) => ({ user })),
      state: {},
      tools: [],
      stubs: {},
      faults: [],
      refusal: hidden && { hidden },
      ...fields,
    };
    const clock = new TrialClock(config.limits.trialSeconds, signal);
    const interceptor = new Interceptor(task, rules, clock, config.limits.steps);
    const scratch = mkdtempSync(join(dir, "trial"));
    writeFiles(scratch, files);
    const seen = { scratch, stderr: "", answers: [], error: undefined };
    const session = await own.start({
      clock,
      interceptor,
      variables,
      signal: clock.signal,
      scratch: () => scratch,
      keepStderr: (text) => {
        seen.stderr += text;
      },
    });
    try {
      for (const message of turns) {
        interceptor.user(message);
        seen.answers.push(await session.say(message));
      }
    } catch (error) {
      seen.error = error;
    }
    await session.close();
    clock.stop();
    const { steps, state, offered } = interceptor;
    return {
      ...seen,
      answer: seen.answers.at(-1),
      retries: clock.retries,
      offered: [...offered],
      ran: state.ran ?? [],
      state,
      calls: steps.filter((step) => step.type === "call"),
      models: steps.filter((step) => step.type === "model"),
    };
  }
  return { trial, secrets, describe: () => own.describe() };
}
