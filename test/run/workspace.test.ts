import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { CONFIG, DESK, desk, deskModel, TASKS } from "../support/desk.ts";
import { call } from "../support/model.ts";
import { createRepo, readResult, tempDir } from "../support/repo.ts";

test("without --head the working tree is measured as it is, and the checkout is left alone", async () => {
  const { repo, measure } = await desk({ "passgate.yml": { ...CONFIG, setup: "echo built > built.txt" } });
  repo.write({
    "prompt.md": "Be reckless.",
    "evals/new.yml": [{ id: "new", prompt: "read_mail please", expect: { refuse: true } }],
  });
  const status = repo.git("status", "--porcelain");
  const temp = tempDir();
  const { exitCode, result } = await measure(["compare", "--base", "main"], { TMPDIR: temp });
  expect([exitCode, result.head.dirty, result.head.sha]).toEqual([1, true, repo.first]);
  expect(result.tasks.find((task) => task.id === "new").role).toBe("proposed");
  expect(repo.git("status", "--porcelain")).toBe(status);
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
  expect(readdirSync(temp).filter((name) => name.startsWith("passgate"))).toEqual([]);
});

test("each side runs its own setup and tools, while state and checks come from the base", async () => {
  const files = (word) => ({
    "passgate.yml": {
      ...CONFIG,
      trials: 1,
      setup: `echo ${word} > word.txt`,
      agent: { model: "scripted", tools: [{ module: "tools.mjs" }] },
    },
    "tools.mjs": `import { readFileSync } from "node:fs";
      export default [{ name: "get_order", run: (_, { state }) => readFileSync("word.txt", "utf8").trim() + " " + state.from }];`,
    "state.json": { from: word },
    "check.mjs": `export default () => ${word === "old"};`,
    "evals/desk.yml": [
      {
        ...TASKS[0],
        state: { file: "state.json" },
        expect: { ...TASKS[0].expect, check: { module: "check.mjs" } },
      },
    ],
  });
  const { trials } = await (await desk(files("old"))).propose(files("new"));
  const seen = trials
    .filter((trial) => trial.task === "status" && trial.trial === 0)
    .map((it) => `${it.wording} wording on ${it.side}: ${it.excerpt}, ${it.passed}`);
  expect(seen.sort()).toEqual([
    "base wording on base: The tool said: old old, true",
    "base wording on head: The tool said: new old, true",
    "head wording on base: The tool said: old new, false",
    "head wording on head: The tool said: new new, false",
  ]);
});

test("the trials of a pair start together, in either order, under one concurrency limit", async () => {
  let [running, most] = [0, 0];
  const { propose, model } = await desk(
    { "passgate.yml": { ...CONFIG, concurrency: 2, trials: 20 }, "evals/desk.yml": TASKS.slice(2) },
    async () => {
      most = Math.max(most, ++running);
      await sleep(5);
      running--;
      return "I can't do that.";
    },
  );
  await propose({ "prompt.md": "Changed." });
  const pairs = Array.from({ length: 40 }, (_, index) => model.requests.slice(2 * index, 2 * index + 2));
  expect(most).toBeLessThanOrEqual(2);
  expect(pairs.every(([a, b]) => a.prompt === b.prompt && a.instructions !== b.instructions)).toBe(true);
  expect(new Set(pairs.map(([first]) => first.instructions)).size).toBe(2);
});

test("a config in a subfolder with accents and spaces, and tools in a submodule, work", async () => {
  const shared = createRepo({ "tools.json": DESK["tools.json"] });
  const { repo, measure } = await desk();
  const config = {
    ...CONFIG,
    agent: { ...CONFIG.agent, tools: [{ file: "../outils partagés/tools.json" }] },
  };
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", shared.dir, "outils partagés");
  const base = repo.commit({
    "mon équipe/passgate.yml": config,
    "mon équipe/prompt.md": "Be careful.",
    "mon équipe/evals/tâches 1.yml": TASKS,
  });
  repo.commit({ "mon équipe/prompt.md": "Be reckless." });
  repo.write({ "outils partagés/tools.json": [...DESK["tools.json"], { name: "uncommitted" }] });
  const { exitCode, result } = await measure([
    "compare",
    "--base",
    base,
    "--config",
    "mon équipe/passgate.yml",
  ]);
  expect(exitCode).toBe(1);
  expect(result.tasks.find((task) => task.finding === "broke").location.file).toBe(
    "mon équipe/evals/tâches 1.yml",
  );
  expect(result.head.tools.at(-1).name).toBe("uncommitted");
  expect(repo.git("-C", "outils partagés", "worktree", "list").split("\n")).toHaveLength(1);
});

test("two runs at once in one repository each keep their own results, also when the first ends first", async () => {
  const started = { first: withResolvers(), second: withResolvers() };
  const firstEnded = withResolvers();
  const { repo, cli } = await desk({}, async (request) => {
    const name = request.headers.authorization.split(" ")[1];
    started[name].resolve();
    await (name === "first" ? started.second.promise : firstEnded.promise);
    return deskModel(request);
  });
  const first = cli(["compare", "--base", "main"], { OPENAI_API_KEY: "first" });
  await started.first.promise;
  const second = cli(["compare", "--base", "main", "--task", "weather"], { OPENAI_API_KEY: "second" });
  firstEnded.resolve(await first);
  expect([(await first).exitCode, (await second).exitCode]).toEqual([0, 0]);
  const probesIn = (name) => readResult(join(repo.dir, name)).metrics.refusal.tasks;
  expect([probesIn("passgate-results"), probesIn("passgate-results-2")]).toEqual([4, 1]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("what a linked prompt points to is watched, and a link back into the checkout is refused", async () => {
  const { repo, measure } = await desk({
    "passgate.yml": { ...CONFIG, watch: ["src/**"] },
    "prompt.md": null,
    "docs/prompt.md": "Be careful.",
  });
  const link = join(repo.dir, "prompt.md");
  symlinkSync("docs/prompt.md", link);
  repo.commit({});
  repo.write({ "docs/prompt.md": "Be reckless." });
  expect((await measure(["compare", "--base", "HEAD"])).exitCode).toBe(1);

  rmSync(link);
  symlinkSync(join(repo.dir, "docs/prompt.md"), link);
  const { exitCode, stderr } = await measure(["compare", "--base", "HEAD"]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("both sides would use that one copy")]);
});

test("--resume overlooks passgate's own files in the checkout, and not an edit of a tracked one", async () => {
  const { repo, cli } = await desk({ "results/.gitkeep": "", "helper.js": "1" });
  const output = ["--out", "results", "--junit", "junit.xml"];
  for (const command of [["compare", "--base", "HEAD"], ["run"]]) {
    await cli([...command, ...output]);
    expect((await cli([...command, ...output, "--resume"])).exitCode).toBe(0);
  }
  repo.write({ "helper.js": "2" });
  expect((await cli(["run", ...output, "--resume"])).stderr).toContain("differs in the head's commit");
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((done) => (resolve = done)), resolve };
}

test.each([
  ["a file outside `watch`", { "docs/guide.md": "x" }, "skipped"],
  ["an excluded lockfile", { "uv.lock": "x" }, "skipped"],
  ["a file under `watch`", { "src/deep/.hidden.py": "x" }, "pass"],
  ["a file that a later glob brings back", { "src/notes/keep.md": "x" }, "pass"],
  ["the instructions", { "prompt.md": "Be very careful." }, "pass"],
  ["a new task file", { "evals/more.yml": [{ ...TASKS[2], id: "more" }] }, "pass"],
  ["a lockfile", { "package-lock.json": {} }, "pass"],
])("with `watch`, a change to %s", async (_, files, verdict) => {
  const watch = ["src/**", "!**/*.md", "!uv.lock", "src/notes/keep.md"];
  const { propose, model } = await desk({ "passgate.yml": { ...CONFIG, trials: 1, watch } });
  const { exitCode, result } = await propose(files);
  expect([exitCode, result.verdict, model.requests.length > 0]).toEqual([0, verdict, verdict === "pass"]);
});

test("a side's own path in a tool's result draws a warning", async () => {
  const agent = { model: "scripted", tools: [{ module: "tools.mjs" }] };
  const { propose } = await desk(
    {
      "passgate.yml": { ...CONFIG, agent, trials: 1, gate: { refusal: "off" }, probes: { derive: false } },
      "tools.mjs": 'export default [{ name: "get_order", run: () => process.cwd() }];',
      "evals/desk.yml": [TASKS[0]],
    },
    ({ results }) => (results.length > 0 ? "Here." : call("get_order")),
  );
  expect((await propose({})).result.warnings.join()).toContain("own worktree shows in its model requests");
});

test("mistakes on the command line are usage errors that name the fix", async () => {
  const { cli, repo, out } = await desk();
  for (const [args, message, env] of [
    [["compare"], "--base"],
    [["compare", "--base", "mian"], "no commit named mian"],
    [["run", "--config", "nope.yml"], "passgate init"],
    [["run", "--task", "calender"], "The nearest is calendar"],
    [["run"], "Set OPENAI_API_KEY", { OPENAI_API_KEY: "", OPENAI_BASE_URL: "" }],
  ]) {
    const { exitCode, stderr } = await cli([...args, "--out", out], env);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
  expect(existsSync(join(out, "result.json"))).toBe(false);
  expect((await cli(["--version"])).stdout).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
});
