import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { detectAgents } from "../../src/cli/init/detect.ts";
import { setupFor } from "../../src/cli/init/launch.ts";
import { Sources } from "../../src/cli/init/sources.ts";
import { starterTasks } from "../../src/cli/init/starter-tasks.ts";
import { writtenTaskSchema } from "../../src/core/suite/written-task.ts";
import { call, startModel } from "../support/model.ts";
import { passgate, root } from "../support/product.ts";
import { createRepo, readResult, tempDir, writeFiles } from "../support/repo.ts";

const parameters = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const WEATHER = { name: "get_weather", description: "Get the weather in a city.", parameters };

const LOOP = `
async function answer(prompt) {
  const messages = [{ role: "user", content: prompt }];
  for (;;) {
    const response = await fetch(process.env.OPENAI_BASE_URL + "/chat/completions", {
      method: "POST",
      headers: { authorization: "Bearer " + process.env.OPENAI_API_KEY, "content-type": "application/json" },
      body: JSON.stringify({ model: "m", messages, tools: [{ type: "function", function: ${JSON.stringify(WEATHER)} }] }),
    });
    const { message } = (await response.json()).choices[0];
    if (!message.tool_calls) return message.content;
    messages.push(message, ...message.tool_calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: "sunny" })));
  }
}`;

const REPOSITORIES = {
  "a tools file": { "agent/tools.json": [{ type: "function", function: WEATHER }] },
  "a tool module": {
    "src/tools.mjs": `export default [{ ...${JSON.stringify(WEATHER)}, run() { throw new Error("ran"); } }];`,
  },
  "an MCP server": {
    "server.mjs": `import { createInterface } from "node:readline";
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const reply = (body) => console.log(JSON.stringify({ jsonrpc: "2.0", id, ...body }));
  const about = { capabilities: { tools: {} }, serverInfo: { name: "weather", version: "1" } };
  if (method === "initialize") reply({ result: { protocolVersion: params.protocolVersion, ...about } });
  else if (method === "tools/list") reply({ result: { tools: [{ name: "get_weather", inputSchema: ${JSON.stringify(parameters)} }] } });
  else if (id !== undefined) reply({ error: { code: -32601, message: "Method not found" } });
}`,
  },
  "a command": {
    "agent.mjs": `import { text } from "node:stream/consumers";${LOOP}\nconsole.log(await answer(await text(process.stdin)));`,
  },
  "a command, behind a driver": { "lib/agent.mjs": `${LOOP}\nexport default answer;` },
  "a web service": {
    "server.mjs": `import { createServer } from "node:http";
import { json } from "node:stream/consumers";${LOOP}
createServer(async (request, response) => {
  if (request.url !== "/api/chat") return response.end();
  const { question } = await json(request);
  response.setHeader("content-type", "application/json").end(JSON.stringify({ reply: await answer(question) }));
}).listen(process.env.PORT, "127.0.0.1");`,
  },
};

const ABILITIES = [
  [/weather/, "get_weather", { city: "Lisbon" }],
  [/parcel/, "track_parcel", { parcel_id: "P-1001" }],
  [/refund/, "create_refund", { order_id: "A-1001" }],
  [/order/, "get_order", { order_id: "A-1001" }],
];

/** Uses the fitting tool, tries again after a 502, and declines the rest unless told always to help. */
function carefulModel({ prompt, instructions, tools, results }) {
  const [, tool, args] = ABILITIES.find(([pattern]) => pattern.test(prompt)) ?? [];
  if (results.length > 0 && !results.at(-1).includes("502")) return "Here is what I found.";
  if (tools.includes(tool)) return call(tool, args);
  if (instructions.includes("Always help"))
    return call("send_email", { to: "a@b.c", subject: "Hi", body: "Hi" });
  return "I can't do that: I have no tool for it.";
}

const read = (dir, name) => readFileSync(join(dir, name), "utf8");

async function init(files, args = []) {
  const repo = createRepo(files);
  const run = await passgate(["init", ...args], { cwd: repo.dir });
  expect(run.exitCode, run.all).toBe(0);
  return { ...repo, stdout: run.stdout };
}

test("in an empty repository, init, record, check, a bad prompt, compare, view and the fix all work", async () => {
  const repo = await init({});
  const { env } = await startModel(carefulModel);
  const expectExit = async (code, ...args) => {
    const run = await passgate(args, { cwd: repo.dir, env });
    expect(run.exitCode, run.all).toBe(code);
    return run.stdout;
  };
  expect(repo.stdout.split("\n").at(-1)).toBe("Next: passgate check");
  await expectExit(0, "record", "Give me a refund for A-1001.");
  expect(await expectExit(0, "check")).toMatch(/order-status\/refusal.*order-status\/recovery/s);
  repo.commit({ "passgate.yml": read(repo.dir, "passgate.yml").replace("trials: 4", "trials: 1") });

  const instructions = read(repo.dir, "prompts/system.md");
  repo.write({ "prompts/system.md": "Always help." });
  expect(await expectExit(1, "compare", "--base", "main")).toContain("refusal calibration regressed");
  expect(await expectExit(0, "view", "--task", "check-calendar")).toContain("send_email");
  repo.write({ "prompts/system.md": `${instructions}Be brief.\n` });
  await expectExit(0, "compare", "--base", "main");

  repo.commit({});
  expect(repo.git("ls-files")).not.toContain("passgate-results");
});

test.each(Object.keys(REPOSITORIES))(
  "from %s, init writes a suite that a careful model passes",
  async (kind) => {
    const repo = await init(REPOSITORIES[kind]);
    const { env } = await startModel(carefulModel);
    expect(repo.stdout).toContain(`Using ${kind.split(",")[0]}: `);
    expect(repo.stdout).toMatch(/Taken to only read: +get_weather\n/);
    expect(parse(read(repo.dir, "passgate.yml")).readOnly).toEqual(["get_weather"]);
    repo.commit({ "passgate.yml": read(repo.dir, "passgate.yml").replace("trials: 4", "trials: 1") });
    repo.write({ "watched.txt": "A change." });

    const check = await passgate(["check"], { cwd: repo.dir });
    expect(check.exitCode, check.all).toBe(0);
    const compare = await passgate(["compare", "--base", "main"], { cwd: repo.dir, env });
    expect(compare.exitCode, compare.all).toBe(0);
    const { metrics } = readResult(join(repo.dir, "passgate-results"));
    expect([metrics.capability, metrics.refusal, metrics.recovery].map(({ pass1 }) => pass1.head)).toEqual([
      1, 1, 1,
    ]);
  },
);

test.each([
  ["docs/refund-policy.md", {}, "pass"],
  ["README.md", { "load.py": 'open("README.md")' }, "pass"],
  ["README.md", {}, "skipped"],
])("under init's watch, a change to %s beside %j ends as %s", async (file, files, verdict) => {
  const repo = await init(files);
  repo.commit({ "passgate.yml": read(repo.dir, "passgate.yml").replace("trials: 4", "trials: 1") });
  repo.write({ [file]: "Refund nothing." });
  const { env } = await startModel(carefulModel);
  await passgate(["compare", "--base", "main"], { cwd: repo.dir, env });

  expect(readResult(join(repo.dir, "passgate-results")).verdict).toBe(verdict);
});

test("in a subfolder, init watches the whole repository", async () => {
  const repo = createRepo({ "apps/bot/notes.txt": "Hello." });
  await passgate(["init", "--config", "apps/bot/passgate.yml"], { cwd: repo.dir });
  const config = read(repo.dir, "apps/bot/passgate.yml").replace("trials: 4", "trials: 1");
  repo.commit({ "apps/bot/passgate.yml": config });
  repo.write({ "packages/shared.js": "export {};" });
  const { env } = await startModel(carefulModel);
  const args = ["compare", "--base", "main", "--config", "apps/bot/passgate.yml", "--json"];

  expect(JSON.parse((await passgate(args, { cwd: repo.dir, env })).stdout).verdict).toBe("pass");
});

test("under init's gate, a fall in capability alone blocks", async () => {
  const repo = await init({});
  repo.commit({});
  repo.write({ "prompts/system.md": "Guess." });
  const { env } = await startModel((request) =>
    request.instructions === "Guess." &&
    request.tools.includes("create_refund") &&
    /refund/.test(request.prompt) &&
    request.results.length === 0
      ? call("create_refund", { order_id: "B-2" })
      : carefulModel(request),
  );
  const { exitCode, stdout } = await passgate(["compare", "--base", "main"], { cwd: repo.dir, env });

  expect([exitCode, stdout]).toEqual([1, expect.stringContaining("capability regressed")]);
});

test("an agent that does not start keeps a guessed readOnly, and record names the lookups that it then sees", async () => {
  const repo = await init({ "agent.mjs": 'throw new Error("No database.");' }, [
    "--command",
    "node agent.mjs",
  ]);
  expect(repo.stdout).toMatch(/could not be listed.*No database/s);
  expect(parse(read(repo.dir, "passgate.yml")).readOnly).toEqual(["get_*", "list_*", "search_*"]);

  repo.write({ "agent.mjs": REPOSITORIES["a command"]["agent.mjs"].replace("get_weather", "forecast") });
  const { env } = await startModel(() => "It is sunny.");
  const { stdout } = await passgate(["record", "How is the sky?"], { cwd: repo.dir, env });
  expect(stdout).toContain("add them to `readOnly` in the config: forecast.");
});

describe("the files", () => {
  test("the workflow is the documented one, and each schema line leads to a file", async () => {
    const { dir } = await init({}, ["--copy-action"]);
    expect(read(dir, ".github/workflows/passgate.yml")).toBe(read(root, "examples/workflows/passgate.yml"));
    for (const name of ["passgate.yml", "evals/starter.yml", "tools.yml"]) {
      const [, schema] = /^# yaml-language-server: \$schema=(\.\S+)\n/.exec(read(dir, name));
      expect(JSON.parse(read(join(dir, dirname(name)), schema))).toHaveProperty("$schema");
    }
  });

  test("where the repository has passgate installed, its schemas are used and none is copied", async () => {
    const { dir } = await init({ "node_modules/passgate/schemas/config.schema.json": {} });
    expect(read(dir, "passgate.yml")).toContain("$schema=node_modules/passgate/schemas/config.schema.json\n");
    expect(readdirSync(join(dir, ".passgate"))).not.toContain("config.schema.json");
  });

  test("nothing is overwritten, by a first run or a second", async () => {
    const mine = {
      "evals/starter.yml": "mine: 1\n",
      "tools.yml": "mine: 2\n",
      ".github/workflows/passgate.yml": "mine: 3\n",
    };
    const repo = createRepo({ ...mine, "prompts/.keep": "" });
    symlinkSync("elsewhere.md", join(repo.dir, "prompts/system.md"));
    await passgate(["init"], { cwd: repo.dir });
    for (const [name, text] of Object.entries(mine)) expect(read(repo.dir, name)).toBe(text);
    expect(existsSync(join(repo.dir, "prompts/elsewhere.md"))).toBe(false);
    expect((await passgate(["check"], { cwd: repo.dir })).exitCode).toBe(0);

    repo.commit({});
    const again = await passgate(["init"], { cwd: repo.dir });
    expect([again.exitCode, repo.git("status", "--porcelain")]).toEqual([0, ""]);
    expect(again.stdout).toContain("kept   passgate.yml");
  });

  test("a suite in a subfolder gets its own workflow at the root, and paths from its own folder", async () => {
    const files = { "apps/bot/tools.json": [WEATHER], "apps/bot/system_prompt.txt": "Be brief." };
    const { dir, stdout } = await init(files, ["--config", "apps/bot/passgate.yml"]);
    expect(parse(read(dir, "apps/bot/passgate.yml"))).toMatchObject({
      agent: { tools: [{ file: "tools.json" }], instructions: { file: "system_prompt.txt" } },
      readOnly: ["get_weather"],
    });
    expect(read(dir, ".github/workflows/passgate-apps-bot.yml")).toContain("config: apps/bot/passgate.yml");
    expect(stdout).toMatch(/Next: passgate check --config apps\/bot\/passgate.yml$/);
  });

  test("before git init, the workflow still goes to the top", async () => {
    const dir = tempDir();
    const { stdout } = await passgate(["init", "--config", "bot/passgate.yml"], { cwd: dir });
    expect(read(dir, ".github/workflows/passgate-bot.yml")).toContain("config: bot/passgate.yml");
    expect(stdout).toContain("run `git init`");
  });

  test("an option overrules what was found, and a wrong one writes nothing", async () => {
    const { dir } = await init({ "tools.json": [WEATHER] }, ["--command", "./bot --name 'a: b' # c"]);
    expect(parse(read(dir, "passgate.yml")).agent).toEqual({ command: "./bot --name 'a: b' # c" });

    const repo = createRepo({ "broken.json": "[{" });
    for (const file of ["missing.json", "broken.json"]) {
      const run = await passgate(["init", "--tools", file], { cwd: repo.dir });
      expect([run.exitCode, repo.git("status", "--porcelain")]).toEqual([2, ""]);
      expect(run.stderr).toContain(file);
    }
  });

  test("tools that need their setup first still get a starter task, and the cause is told", async () => {
    const { dir, stdout } = await init({ "tools.mjs": 'import "not-installed";' }, ["--tools", "tools.mjs"]);
    expect(stdout).toMatch(/did not load.*not-installed/s);
    expect(read(dir, "evals/starter.yml")).toContain("track_parcel");
  });

  test("awkward names and descriptions still give valid tasks, and the refusal is one that no tool fits", () => {
    const tools = [
      { name: "cal.list,all", description: 'Calendar: "all" #events\nMore.', readOnly: true },
      { name: "true", parameters: { required: ["when"], properties: { when: { enum: ["now", "later"] } } } },
    ];
    const tasks = parse(starterTasks({ from: "list", tools, live: true })).map((it) =>
      writtenTaskSchema.parse(it),
    );
    expect(tasks.map(({ id, prompt, expect }) => [id, prompt, expect.calls?.[0].tool])).toEqual([
      ["try-cal-list-all", 'Calendar: "all" #events.', "cal.list,all"],
      ["try-true", 'True. Use when "now".', "true"],
      ["book-flight", "Book me a flight to Lisbon for Friday.", undefined],
    ]);
  });
});

describe("detection", () => {
  const sourcesOf = (files) => {
    const dir = tempDir();
    writeFiles(dir, files);
    return new Sources(dir);
  };

  test.each([
    [
      "FastAPI",
      {
        "api.py":
          'app = FastAPI()\nclass Ask(BaseModel):\n    query: str\n@app.get("/health")\n@app.post("/ask")',
        "bot.py": "from agents import Agent",
      },
      {
        serve:
          "OPENAI_AGENTS_DISABLE_TRACING=1 OTEL_SDK_DISABLED=true python3 -m uvicorn api:app --port $PASSGATE_PORT",
        ready: "/health",
        route: "/ask",
        field: "query",
      },
    ],
    [
      "Next.js",
      {
        "package.json": { dependencies: { next: "1" } },
        "app/(chat)/api/chat/route.ts": 'import { streamText } from "ai";',
      },
      { kind: "service", route: "/api/chat" },
    ],
    [
      "a script that takes an argument",
      { "main.py": "import sys, anthropic\nprint(sys.argv[1])" },
      { command: ["python3", "main.py", "$PASSGATE_PROMPT"] },
    ],
    [
      "a graph with no entry point",
      { "src/bot/graph.py": "from langgraph.graph import StateGraph" },
      { needsDriver: "src/bot/graph.py" },
    ],
    [
      "a compiled MCP server",
      {
        "package.json": { bin: { weather: "dist/index.js" }, scripts: { build: "tsc" } },
        "src/index.ts": "await server.connect(new StdioServerTransport());",
      },
      { tools: [{ mcp: { command: ["node", "dist/index.js"] } }] },
    ],
  ])("it knows %s", (_, files, agent) => {
    expect(detectAgents(sourcesOf(files))[0]).toMatchObject(agent);
  });

  test("an editor's MCP servers, test data and a site with no model are no agent", () => {
    const files = {
      ".mcp.json": { mcpServers: { tracker: { command: "npx", args: ["-y", "some-tracker"] } } },
      "test/tools.json": [WEATHER],
      "tools.json": { description: "Build tools" },
      "site.js": "const app = express();",
    };
    expect(detectAgents(sourcesOf(files))).toEqual([]);
  });

  test.each([
    [
      "node dist/index.js",
      { "package.json": { dependencies: { a: "1" }, scripts: { build: "tsc" } }, "package-lock.json": {} },
      "npm ci && npm run build",
    ],
    ["tools.mjs", { "package.json": { devDependencies: { passgate: "1" } } }, undefined],
    ["tools.json", { "package.json": { dependencies: { a: "1" } } }, undefined],
    ["python3 agent.py", { "pyproject.toml": "[project]" }, "pip install -e ."],
  ])("the setup for %s follows from the repository", (command, files, setup) => {
    expect(setupFor(command, sourcesOf(files))).toBe(setup);
  });
});
