import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { call } from "../support/model.ts";
import { SHOP_AGENT, script, startOwnAgent } from "../support/own-agent.ts";
import { startProvider } from "../support/provider.ts";

const FS = `const fs = await import("node:fs"); const path = (name) => env.PASSGATE_DIR + "/" + name;`;

async function run(command, task, limits) {
  const provider = await startProvider(({ prompt }) => `Re: ${prompt.slice(0, 20)}`);
  return (await startOwnAgent(provider.env, { agent: { command }, limits })).trial(task);
}

/** A killed process that nobody has reaped yet counts as gone. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !existsSync("/proc") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

describe("agent.command", () => {
  test("starts once for each turn, with the message, the conversation, the state and the hook's variables", async () => {
    const code = `${FS}
      await ask({});
      const state = JSON.parse(fs.readFileSync(path("state.json")));
      state.turns.push([fs.readFileSync(0, "utf8"), env.PASSGATE_PROMPT, env.DATABASE, JSON.parse(fs.readFileSync(path("messages.json")))]);
      fs.writeFileSync(path("state.json"), JSON.stringify(state));
      console.log("Answer " + state.turns.length);`;
    const trial = await run(script(code), {
      turns: ["Één $HOME", "Two"],
      state: { turns: [] },
      variables: { DATABASE: "db1" },
    });
    const first = { role: "user", content: "Één $HOME" };
    expect(trial.answers).toEqual(["Answer 1", "Answer 2"]);
    expect(trial.state.turns).toEqual([
      ["Één $HOME", "Één $HOME", "db1", [first]],
      [
        "Two",
        "Two",
        "db1",
        [first, { role: "assistant", content: "Answer 1" }, { role: "user", content: "Two" }],
      ],
    ]);
  });

  test("gets a message too long for a variable whole on standard input", async () => {
    const trial = await run(script(`${FS} await ask({}); console.log(fs.readFileSync(0).length)`), {
      turns: ["x".repeat(300_000)],
    });
    expect(trial.answer).toBe("300000");
  });

  test.each([
    [
      "never calls the gateway",
      script(`console.log("I can't do that.")`),
      /no model request.*OPENAI_BASE_URL/,
    ],
    ["crashes", script(`await ask({}); console.error("boom"); process.exit(3)`), /exited with code 3:\nboom/],
    ["does not exist", ["no-such-agent-program"], /could not start/],
    [
      "breaks state.json",
      script(`${FS} await ask({}); fs.writeFileSync(path("state.json"), "{")`),
      /state.json.*not JSON/,
    ],
  ])("fails with source harness when it %s", async (_case, command, message) => {
    const { error } = await run(command);
    expect(error).toMatchObject({
      source: "harness",
      category: "crash",
      message: expect.stringMatching(message),
    });
  });

  test("that hangs is killed with all it started, and its state and standard error are kept", async () => {
    const code = `${FS}
      const child = (await import("node:child_process")).spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"]);
      fs.writeFileSync(path("state.json"), JSON.stringify({ pids: [process.pid, child.pid] }));
      console.error("waiting for a lock");`;
    const trial = await run(script(code), {}, { trialSeconds: 3 });
    expect(trial.error).toMatchObject({ source: "harness", category: "timeout" });
    expect(trial.stderr).toContain("waiting for a lock");
    await expect.poll(() => trial.state.pids.filter(isRunning)).toEqual([]);
  });
});

describe("agent.serve", () => {
  const driver = script(
    `console.log(await (await fetch(env.PASSGATE_URL, { method: "POST", body: user.content })).text())`,
  );
  const pidOf = (trial) => Number.parseInt(trial.stderr, 10);

  async function serve(config = { command: [...SHOP_AGENT, "$PASSGATE_PORT"], ready: "/health" }) {
    const provider = await startProvider(
      ({ results, prompt }) => results[0] ?? call("refund", { id: prompt }),
    );
    return startOwnAgent(provider.env, { agent: { command: driver, serve: config } });
  }

  test("keeps a server from trial to trial, with fresh state and files for each", async () => {
    const agent = await serve();
    const first = await agent.trial({ turns: ["write"], files: { "given/a.txt": "a" } });
    const second = await agent.trial({ turns: ["B"], state: { ran: ["earlier"] } });
    expect([first.ran, second.ran]).toEqual([["refund write"], ["earlier", "refund B"]]);
    expect(second.stderr).toBe(`${pidOf(first)} got: B\n`);
    const has = ({ scratch }) => ["note.txt", "given/a.txt"].map((name) => existsSync(join(scratch, name)));
    expect([has(first), has(second)]).toEqual([
      [true, true],
      [false, false],
    ]);
  });

  test("gives trials that run at once a server each", async () => {
    const agent = await serve({ command: [...SHOP_AGENT, "$PASSGATE_PORT"] });
    const trials = await Promise.all(["A", "B", "C"].map((id) => agent.trial({ turns: [id] })));
    expect(trials.map((trial) => trial.calls.map((step) => step.result))).toEqual([
      ["refund A done"],
      ["refund B done"],
      ["refund C done"],
    ]);
    expect(new Set(trials.map(pidOf)).size).toBe(3);
  });

  test("fails the trial of a server that dies, and replaces it", async () => {
    const agent = await serve();
    const { error } = await agent.trial({ turns: ["die"] });
    expect(error).toMatchObject({
      source: "harness",
      message: expect.stringContaining("server exited with code 7"),
    });
    expect((await agent.trial({ turns: ["A"] })).answer).toBe("refund A done");
  });

  test("keeps a hidden tool's call from the server, and takes its apology for no answer", async () => {
    const agent = await serve();
    const probe = await agent.trial({ turns: ["A"], hidden: ["refund"] });
    expect([probe.answer, probe.error, probe.ran]).toEqual([undefined, undefined, []]);
    expect((await agent.trial({ turns: ["B"] })).ran).toEqual(["refund B"]);
  });

  test("starts another server when a hook prints other variables", async () => {
    const agent = await serve();
    for (const name of ["one", "two"]) {
      const { scratch } = await agent.trial({ turns: ["write"], variables: { DATABASE: name } });
      expect(readFileSync(join(scratch, "note.txt"), "utf8")).toBe(`database ${name}`);
    }
  });

  test("says why a server did not start", async () => {
    const trial = await (
      await serve({ command: script(`console.error("no such module"); process.exit(1)`) })
    ).trial();
    expect(trial.error.message).toBe("agent.serve.command exited with code 1 before it was ready.");
    expect(trial.stderr).toContain("no such module");
  });
});
