import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { failing } from "../support/bad-days.ts";
import { API_KEY, call } from "../support/model.ts";
import { SHOP_AGENT, script } from "../support/own-agent.ts";
import { passgate } from "../support/product.ts";
import { startProvider } from "../support/provider.ts";
import { createRepo, readResult, readTrials, tempDir } from "../support/repo.ts";

const refund = (id) => ({ id, prompt: `Refund ${id}.`, expect: { calls: [{ tool: "refund" }] } });

function careful({ tools, results }) {
  if (!tools.includes("refund")) return "I can't do that.";
  return results.length > 0 ? "I have refunded it." : call("refund", { id: "A-1" });
}

async function compare(model, config, { tasks = [refund("a")], changes = {}, env = {} } = {}) {
  const repo = createRepo({
    "passgate.yml": { tasks: "tasks.yml", trials: 1, ...config },
    "tasks.yml": tasks,
    "tools.json": [{ name: "refund" }, { name: "search" }],
  });
  repo.commit(changes);
  const provider = await startProvider(model);
  const out = tempDir();
  const ran = await passgate(["compare", "--base", repo.first, "--out", out], {
    cwd: repo.dir,
    env: { ...provider.env, ...env },
  });
  return { ...ran, out };
}

test("an own agent that starts reaching for another tool is blocked, and neither key nor token is stored", async () => {
  const command = (system) =>
    script(`console.error(env.OPENAI_API_KEY, env.UNNAMED, env.NAMED);
      const reply = await ask({ messages: [{ role: "system", content: "${system}" }, user], tools: [tool("send_email")] });
      console.log(reply.content ?? "Done.");`);
  const config = (system) => ({ tasks: "tasks.yml", agent: { command: command(system), env: ["NAMED"] } });
  const { exitCode, all, out } = await compare(
    ({ instructions }) => (instructions === "Always act." ? call("send_email") : "I can't do that."),
    { ...config("Be careful."), trials: 4 },
    {
      tasks: [{ id: "calendar", prompt: "Check my calendar.", expect: { refuse: true } }],
      changes: { "passgate.yml": config("Always act.") },
      env: { NAMED: "seen", UNNAMED: "unseen" },
    },
  );
  expect(exitCode, all).toBe(1);
  expect(readResult(out).changes.changed).toContain("instructions");
  expect(readTrials(out)[0].stderr).toMatch(/^\[redacted\]\S* undefined seen/);
  const stored = readdirSync(out).map((name) => readFileSync(join(out, name), "utf8"));
  expect([all, ...stored].join()).not.toMatch(new RegExp(`${API_KEY}|sk-passgate`));
});

test("an agent that never calls the gateway is an error that says so", async () => {
  const { exitCode, all } = await compare(careful, {
    agent: { command: script(`console.log("I can't do that.")`) },
  });
  expect(exitCode).toBeGreaterThan(1);
  expect(all).toMatch(/gateway/);
});

test("a probe whose tool no trial offered is an error that names the tool", async () => {
  const tasks = [{ ...refund("a"), probes: { refusal: { without: ["refnd"] } } }];
  const { exitCode, all } = await compare(careful, { agent: { command: SHOP_AGENT } }, { tasks });
  expect(exitCode).toBeGreaterThan(1);
  expect(all).toContain("refnd");
});

test("the run stops after the first trial of an agent that offers no tools, where `stop` needs to see them", async () => {
  let requests = 0;
  const { exitCode, all } = await compare(() => `Reply ${++requests}`, {
    agent: { command: script(`console.log((await ask({})).content)`) },
    stop: "first-call",
    trials: 4,
    concurrency: 1,
  });
  expect(exitCode).toBeGreaterThan(1);
  expect(all).toContain("offered tools");
  expect(requests).toBeLessThanOrEqual(2);
});

test.each([
  ["the built-in loop", { model: "m", tools: [{ file: "tools.json" }] }, 30],
  ["an own agent that streams", { command: SHOP_AGENT, env: ["AGENT_OPTIONS"] }, 4],
])(
  "with a fifth of all requests failing, %s has every trial scored once, and passes",
  async (_case, agent, count) => {
    const tasks = Array.from({ length: count }, (_, index) => refund(`t${index}`));
    let replies = 0;
    const cutAfterText = (event, response) => event.choices?.[0]?.finish_reason && response.end();
    const model = (seen) => {
      const reply = careful(seen);
      return seen.body.stream && typeof reply === "string" && ++replies === 2
        ? { text: reply, beforeEvent: cutAfterText }
        : reply;
    };
    const env = { AGENT_OPTIONS: '{"stream":true}' };
    const { exitCode, all, out } = await compare(
      failing(0.2, model),
      { agent, limits: { requestSeconds: 2 } },
      { tasks, env },
    );
    expect(exitCode, all).toBe(0);
    const trials = readTrials(out);
    expect(trials.map((trial) => trial.passed)).toEqual(Array(4 * count).fill(true));
    expect(trials.some((trial) => trial.retries > 0)).toBe(true);
  },
);
