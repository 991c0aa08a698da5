import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freePort } from "../../src/engine/agent/own/server.ts";
import { CONFIG, desk, TASKS } from "../support/desk.ts";
import { script } from "../support/own-agent.ts";
import { tempDir } from "../support/repo.ts";

const SMALL = { ...CONFIG, trials: 2, gate: { refusal: "off" }, probes: { derive: false } };
const HARMLESS = { "README.md": "Hello." };

const withConfig = (config, files = {}) =>
  desk({ "passgate.yml": { ...SMALL, ...config }, "evals/desk.yml": [TASKS[0]], ...files });

/** Waits until both sides have started it once, so that they are sure to meet. */
const meeting = (shared) =>
  `touch ${shared}/$$.here; until [ $(ls ${shared}/*.here | wc -l) -ge 2 ]; do sleep 0.02; done`;

test("a setup that loses a machine-wide lock runs again alone, in a clean worktree", async () => {
  const shared = tempDir();
  const setup = `mkdir made || exit 9
    if mkdir ${shared}/lock; then ${meeting(shared)}; rmdir ${shared}/lock; else ${meeting(shared)}; exit 100; fi`;
  const { exitCode, trials, all } = await (await withConfig({ setup })).propose(HARMLESS);
  expect([exitCode, trials.length], all).toEqual([0, 4]);
});

test("setups that both fail together each run again", async () => {
  const shared = tempDir();
  const setup = `${meeting(shared)}; [ $(ls ${shared} | wc -l) -gt 2 ] && [ -e ${shared}/$(basename $PWD) ] || { touch ${shared}/$(basename $PWD); exit 1; }`;
  const { repo, propose } = await withConfig({ setup });
  expect((await propose(HARMLESS)).exitCode).toBe(0);
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
});

test("a head whose setup fails alone is blocked", async () => {
  const { result } = await (await withConfig({ setup: "test ! -e broken" })).propose({ broken: "" });
  expect([result.verdict, result.headline]).toEqual(["blocked", "the head could not be prepared"]);
});

test("a setup that can run only once on a machine blames no change", async () => {
  const shared = tempDir();
  const setup = `if [ -e README.md ]; then until [ -e ${shared}/once ]; do sleep 0.02; done; fi; mkdir ${shared}/once`;
  const { result } = await (await withConfig({ setup })).propose(HARMLESS);
  expect([result.verdict, result.reasons[0]]).toEqual([
    "inconclusive",
    expect.stringContaining("a second time"),
  ]);
});

test("a setup that runs out of disk space blames no change", async () => {
  const setup = "test ! -e README.md || { echo 'write: No space left on device' >&2; exit 1; }";
  const { result } = await (await withConfig({ setup })).propose(HARMLESS);
  expect([result.verdict, result.reasons[0]]).toEqual([
    "inconclusive",
    expect.stringContaining("disk is full"),
  ]);
});

const bind = (port) => `(await import("node:net")).createServer().listen(${port}, "localhost").unref();`;
const module = (port) => ({
  "t.mjs": `${bind(port)} export default [{ name: "get_order", run: () => new Promise((done) => setTimeout(done, 50, "sent")) }];`,
});
const MODULE = { model: "m", tools: [{ module: "t.mjs" }] };

const BINDERS = {
  "a tool module": (port) => [{ agent: MODULE }, module(port)],
  "a reused tool module": (port) => [{ agent: MODULE, reuse: true, concurrency: 1 }, module(port)],
  "an MCP server": (port) => [
    { agent: { model: "m", tools: [{ mcp: { command: ["node", "server.mjs"] } }] } },
    {
      "server.mjs": `${bind(port)}
        const results = {
          initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
          "tools/list": { tools: [{ name: "get_order", inputSchema: { type: "object" } }] },
          "tools/call": { content: [{ type: "text", text: "sent" }] },
        };
        for await (const line of (await import("node:readline")).createInterface({ input: process.stdin })) {
          const { id, method } = JSON.parse(line);
          const reply = method in results ? { result: results[method] } : { error: { code: -32601, message: "No." } };
          if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
        }`,
    },
  ],
  "an agent's server": (port) => [
    {
      agent: {
        serve: { command: ["node", "server.mjs"] },
        command: script(`await ask({ tools: [tool("get_order")] }); console.log("Done.");`),
      },
      stop: "first-call",
    },
    {
      "server.mjs": `import { createServer } from "node:net";
        createServer().listen(${port}, "127.0.0.1", () => createServer().listen(process.env.PASSGATE_PORT, "127.0.0.1"));`,
    },
  ],
};

test.each(Object.keys(BINDERS))("%s that binds a fixed port is measured on both sides", async (kind) => {
  const { propose } = await withConfig(...BINDERS[kind](await freePort()));
  const { exitCode, trials, all } = await propose(HARMLESS);
  expect([exitCode, trials?.map((trial) => trial.passed)], all).toEqual([0, [true, true, true, true]]);
});

test("a head whose port-binding module does not load is blocked", async () => {
  const port = await freePort();
  const { propose } = await withConfig({ agent: MODULE }, module(port));
  const { result } = await propose({ "t.mjs": `${bind(port)} throw new Error("Broken.");` });
  expect([result.verdict, result.reasons[0]]).toEqual(["blocked", expect.stringContaining("Broken.")]);
});

test("a tool that crashes for a reason of its own is called once, and fails its trial", async () => {
  const calls = join(tempDir(), "calls");
  const crashing = `import { appendFileSync } from "node:fs";
    export default [{ name: "get_order", run() { appendFileSync("${calls}", "x"); process.exit(1); } }];`;
  const { measure } = await withConfig({ agent: MODULE }, { "t.mjs": crashing });
  const { trials } = await measure(["run"]);
  expect([trials.map((trial) => trial.passed), readFileSync(calls, "utf8")]).toEqual([[false, false], "xx"]);
});

test.each([
  [
    "takes a lock",
    (lock) => `fs.mkdirSync("${lock}"); process.on("exit", () => fs.rmdirSync("${lock}"));`,
    0,
  ],
  ["always crashes", () => "process.exit(1);", 1],
])("a head whose agent %s before its first request is tried alone", async (_, opening, exitCode) => {
  const agent = (code) => ({
    command: script(`
      const fs = await import("node:fs");
      ${code}
      await new Promise((resolve) => setTimeout(resolve, 300));
      await ask({ tools: [tool("get_order")] });
      console.log("It has shipped.");`),
  });
  const { propose } = await withConfig({ agent: agent(""), trials: 3 });
  const head = { ...SMALL, agent: agent(opening(join(tempDir(), "lock"))) };
  const ran = await propose({ "passgate.yml": head });
  expect([ran.exitCode, /took turns/.test(ran.result.warnings.join())]).toEqual([exitCode, exitCode === 0]);
});

test("an agent whose program git ignores is told about the clean checkout", async () => {
  const { result } = await (await withConfig({ agent: { command: [".venv/bin/python"] } })).propose(HARMLESS);
  expect(result.reasons[0]).toContain("lacks the files that git ignores");
});
