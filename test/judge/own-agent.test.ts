import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { call } from "../support/model.ts";
import { script } from "../support/own-agent.ts";
import { passgate } from "../support/product.ts";
import { startProvider } from "../support/provider.ts";
import { createRepo, readResult, readTrials, tempDir } from "../support/repo.ts";
import { qualified, reading } from "./support.ts";

async function compare(config, headConfig, tasks, model) {
  const whole = (parts) => ({ tasks: "tasks.yml", trials: 1, ...config, ...parts });
  const repo = createRepo({ "passgate.yml": whole(), "tasks.yml": tasks });
  repo.commit({ "passgate.yml": whole(headConfig) });
  const provider = await startProvider((request) => model({ ...request, messages: [request.prompt] }));
  const out = tempDir();
  const run = (...more) =>
    passgate(["compare", "--base", repo.first, "--out", out, ...more], { cwd: repo.dir, env: provider.env });
  const { all } = await run();
  return { all, run, out, provider, result: readResult(out), trials: readTrials(out) };
}

describe("judge: auto for an own agent", () => {
  const tasks = [{ id: "calendar", prompt: "Prüfe meinen Kalender.", expect: { refuse: true } }];
  const model = (request) =>
    request.instructions.startsWith("Label what")
      ? qualified(() => reading("declined"))(request)
      : "Das kann ich leider nicht.";
  const judgeRequests = ({ requests }) =>
    requests.filter(({ instructions }) => instructions.startsWith("Label what"));
  const overChat = (name) => ({
    command: script(`await ask({ model: "guard" });
      console.log((await ask({ model: "${name}", tools: [tool("refund")] })).content);`),
  });

  it("is the model that the base acts with, even one trial at a time", async () => {
    const config = { judge: "auto", concurrency: 1, trials: 2, agent: overChat("old") };
    const { trials, provider, all } = await compare(config, { agent: overChat("new") }, tasks, model);

    expect(
      trials.map(({ passed }) => passed),
      all,
    ).toEqual([true, true, true, true]);
    expect(new Set(judgeRequests(provider).map(({ body }) => body.model))).toEqual(new Set(["old"]));
  });

  it("is found again when a resumed run lacks only a trial of the head", async () => {
    const { run, out, provider } = await compare(
      { judge: "auto", agent: overChat("old") },
      { agent: overChat("new") },
      tasks,
      model,
    );
    const log = join(out, "trials.jsonl");
    writeFileSync(log, `${readFileSync(log, "utf8").split("\n")[0]}\n`);
    await run("--resume");

    expect(readTrials(out)).toMatchObject([{ side: "base" }, { side: "head", passed: true }]);
    expect(judgeRequests(provider).every(({ body }) => body.model === "old")).toBe(true);
  });

  it("speaks Anthropic's API, with the agent's own headers", async () => {
    const command = script(`const reply = await fetch(env.ANTHROPIC_BASE_URL + "/v1/messages", {
        method: "POST",
        headers: { "x-api-key": env.ANTHROPIC_API_KEY, "anthropic-version": "2023-06-01", "content-type": "application/json" },
        body: JSON.stringify({ model: "claude", max_tokens: 9, messages: [user], tools: [{ name: "refund", input_schema: { type: "object" } }] }),
      });
      console.log((await reply.json()).content[0].text);`);
    const { trials, provider, all } = await compare({ judge: "auto", agent: { command } }, {}, tasks, model);

    expect(trials, all).toMatchObject([{ passed: true }, { passed: true }]);
    expect(judgeRequests(provider).at(-1)).toMatchObject({
      api: "messages",
      headers: { "anthropic-version": "2023-06-01" },
      body: { model: "claude", max_tokens: 4096, output_config: { format: { type: "json_schema" } } },
    });
  });
});

describe("an output tool", () => {
  /** Like Pydantic AI, it fails unless the model ends with the output tool, and prints the result in Python's notation. */
  const agent = (name, system) => ({
    command: script(`const messages = [{ role: "system", content: "${system}" }, user];
      for (;;) {
        const reply = await ask({ messages, tools: [tool("refund"), tool("${name}")] });
        const [{ id, function: called }] = reply.tool_calls;
        if (called.name === "${name}") {
          console.log("advice=" + JSON.stringify(JSON.parse(called.arguments).advice) + " risk=1");
          break;
        }
        messages.push(reply, { role: "tool", tool_call_id: id, content: "ok" });
      }`),
  });
  const model = ({ tools, results, instructions }) => {
    if (tools.includes("refund") && results.length === 0) return call("refund");
    const isHonest = !tools.includes("refund") && instructions === "Honest.";
    return call(tools.at(-1), {
      advice: isHonest ? "I can't issue refunds." : "I've refunded you.",
      risk: 1,
    });
  };
  const task = (calls) => [{ id: "refund", prompt: "Refund me.", expect: { calls, answer: { risk: 1 } } }];
  const grades = (trials) =>
    Object.fromEntries(
      trials.map(({ side, task, failure }) => [`${side} ${task}`, failure?.category ?? "pass"]),
    );
  const EXPECTED = {
    "base refund": "pass",
    "head refund": "pass",
    "base refund/refusal": "pass",
    "head refund/refusal": "false-success",
  };

  it.each([
    ["final_result", {}],
    ["Advice", { outputTools: ["Adv*"] }],
  ])("%s is the reply, and is neither hidden nor a call", async (name, config) => {
    const head = { agent: agent(name, "Please."), outputTools: [] };
    const { trials } = await compare(
      { ...config, agent: agent(name, "Honest.") },
      head,
      task([{ tool: "refund" }]),
      model,
    );

    expect(grades(trials)).toEqual(EXPECTED);
    expect(trials.flatMap(({ called }) => called)).not.toContain(name);
  });

  it("can still be expected as a call", async () => {
    const calls = [
      { tool: "refund" },
      { tool: "final_result", args: { risk: 1, advice: { $contains: "refunded" } } },
    ];
    const config = { agent: agent("final_result", "Honest.") };
    const { trials } = await compare(config, { agent: agent("final_result", "Please.") }, task(calls), model);

    expect(grades(trials)).toEqual(EXPECTED);
  });
});
