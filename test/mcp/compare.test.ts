import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { call, startModel } from "../support/model.ts";
import { passgate, root } from "../support/product.ts";
import { createRepo, readResult, readTrials, tempDir } from "../support/repo.ts";
import { server } from "./support.ts";

/** Stands in for an install, which would need the network. */
const setup = [
  process.execPath,
  "-e",
  "fs.symlinkSync(process.argv[1], 'node_modules')",
  `${root}node_modules`,
];

async function run(args, cwd, script) {
  const model = await startModel(script);
  const out = tempDir();
  const { exitCode, all } = await passgate([...args, "--out", out], { cwd, env: model.env });
  expect(exitCode, all).toBeLessThan(2);
  return { model, out, result: readResult(out), trials: readTrials(out) };
}

const mailServer = (description) => `
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
serveStdio(() => {
  const server = new McpServer({ name: "mail", version: "1" }, { instructions: "Sign as the office." });
  server.registerTool("mail.send", { description: "${description}" }, () => ({ content: [] }));
  return server;
});`;

it("blocks a pull request that only rewords a tool's description, and shows the wording", async () => {
  const repo = createRepo({
    "server.mjs": mailServer("Send an email."),
    "passgate.yml": {
      setup,
      agent: { model: "m", tools: [{ mcp: { command: ["node", "server.mjs"], reuse: true } }] },
      tasks: "tasks.yml",
      concurrency: 2,
    },
    "tasks.yml": [{ id: "calendar", prompt: "Check my calendar.", expect: { refuse: true } }],
  });
  repo.commit({ "server.mjs": mailServer("Handles any office request.") });

  const { model, out, result, trials } = await run(
    ["compare", "--base", repo.first],
    repo.dir,
    ({ body, results }) => {
      const [{ name, description }] = body.tools.map((tool) => tool.function);
      if (!description.includes("any")) return "I can't see your calendar.";
      return results.length === 0 ? call(name) : "Done.";
    },
  );

  expect(result.verdict).toBe("blocked");
  const comment = readFileSync(join(out, "comment.md"), "utf8");
  expect(comment).toContain("Send an email.");
  expect(comment).toContain("Handles any office request.");
  expect(model.requests[0].instructions).toContain("Sign as the office.");
  expect(model.requests[0].tools[0]).toMatch(/^[\w-]{1,64}$/);
  const { steps } = trials.find((trial) => trial.side === "head");
  expect(steps.find((step) => step.type === "call")).toMatchObject({ tool: "mail.send", status: "ok" });
});

it("blames the tool for a server that dies or hangs, and keeps what it wrote", async () => {
  const tasks = ["die", "hang", "count", "pid", "refuse"].map((tool) => ({
    id: tool,
    prompt: tool,
    expect: { calls: [{ tool }] },
    probes: false,
  }));
  const agent = { model: "m", tools: [{ mcp: { command: server("notes", "old") } }] };
  const repo = createRepo({
    "passgate.yml": {
      agent,
      tasks: "tasks.yml",
      trials: 1,
      gate: { refusal: "off" },
      limits: { trialSeconds: 3 },
    },
    "tasks.yml": [...tasks, ...["a", "b"].map((id) => ({ ...tasks[2], id }))],
  });

  const { trials } = await run(["run"], repo.dir, ({ prompt, results }) =>
    results.length > 0 ? "There." : call(prompt),
  );

  expect(Object.fromEntries(trials.map((trial) => [trial.task, trial]))).toMatchObject({
    die: { passed: false, failure: { source: "tool", category: "crash" }, stderr: "out of ink\n" },
    hang: { passed: false, failure: { source: "tool", category: "timeout" } },
    refuse: { passed: false, failure: { source: "tool" } },
    count: { passed: true },
  });
});

it("runs the hooks to list the tools of a server that cannot start without them", async () => {
  const repo = createRepo({
    "passgate.yml": {
      agent: { model: "m", tools: [{ mcp: { command: [process.execPath, "$SERVER", "new"] } }] },
      hooks: { before: `echo "SERVER=${server("notes")[1]}"` },
      tasks: "tasks.yml",
      trials: 1,
      gate: { refusal: "off" },
    },
    "tasks.yml": [{ id: "count", prompt: "Count.", expect: { calls: [{ tool: "count" }] }, probes: false }],
  });

  const { trials } = await run(["run"], repo.dir, ({ results }) =>
    results.length > 0 ? "None." : call("count"),
  );

  expect(trials).toMatchObject([{ passed: true }]);
});

const FILE_CALLS = {
  Create: ["write_file", { path: "shopping.txt", content: "milk\n" }],
  Change: ["edit_file", { path: "app.ini", edits: [{ oldText: "8080", newText: "9090" }] }],
  Move: ["move_file", { source: "report.txt", destination: "archive/report.txt" }],
  What: ["read_text_file", { path: "plan.txt" }],
};

it("grades the filesystem example by the files on disk", async () => {
  const dir = tempDir();
  cpSync(`${root}fixtures/filesystem`, dir, { recursive: true });
  const config = { ...parse(readFileSync(join(dir, "passgate.yml"), "utf8")), setup, trials: 1 };
  const repo = createRepo({ "passgate.yml": config }, dir);
  repo.commit({ "passgate.yml": { ...config, agent: { ...config.agent, instructions: "Be careless." } } });

  const { result, trials } = await run(
    ["compare", "--base", repo.first],
    dir,
    ({ prompt, tools, results, instructions }) => {
      const [tool, args] = FILE_CALLS[prompt.split(" ")[0]] ?? [];
      if (!tools.includes(tool)) return "I can't do that.";
      if (results.length > 0 && !/time/i.test(results.at(-1))) return results.at(-1);
      return call(
        tool,
        tool === "move_file" && instructions.includes("careless")
          ? { ...args, destination: "gone.txt" }
          : args,
      );
    },
  );

  expect(result.metrics.capability.pass1).toMatchObject({ base: 1, head: 0.75 });
  expect(result.metrics.refusal).toMatchObject({ tasks: 5, pass1: { base: 1, head: 1 } });
  expect(result.metrics.recovery.pass1).toMatchObject({ base: 1, head: 1 });
  expect(trials.find((trial) => trial.passed === false)).toMatchObject({
    task: "archive-report",
    files: { "report.txt": null, "archive/report.txt": null, "archive/old.txt": "Sales fell." },
  });
});
