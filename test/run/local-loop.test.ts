import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { renderTerminal } from "../../src/core/report/terminal.ts";
import { CONFIG, desk, TASKS } from "../support/desk.ts";
import { readResult, readTrials } from "../support/repo.ts";

describe("check", () => {
  test("lists tasks, probes and uncovered tools with no model call", async () => {
    const idle = { id: "idle", prompt: "Hi", state: { n: 1 }, expect: { state: { "/n": 1 } } };
    const { cli, model } = await desk({ "evals/idle.yml": [idle], "prompt.md": "Use create_refund." });
    const { exitCode, stdout } = await cli(["check"]);
    expect([exitCode, model.requests]).toEqual([0, []]);
    for (const words of [
      "probe without create_refund",
      "No task or probe covers send_email.",
      "does nothing would pass idle",
      "instructions name create_refund",
    ]) {
      expect(stdout).toContain(words);
    }
  });

  test("--live runs one trial and says what it saw", async () => {
    const { cli, model } = await desk();
    const { exitCode, stdout } = await cli(["check", "--live"]);
    expect([exitCode, model.requests.length]).toEqual([0, 2]);
    expect(stdout.replace(/\s+/g, " ")).toMatch(/Called: get_order \(ok\).*scripted answered 2 requests/);
  });
});

describe("record", () => {
  test("appends the writes and the change of state as a task that then passes", async () => {
    const { cli, repo, measure } = await desk({
      "passgate.yml": {
        ...CONFIG,
        trials: 1,
        agent: { model: "scripted", tools: [{ module: "tools.mjs" }] },
      },
      "tools.mjs":
        'export default [{ name: "create_refund", run({ id }, { state }) { state.refunds.push({ $id: id }); delete state.open; } }];',
      "start.json": { refunds: [], open: true },
      "evals/desk.yml": null,
    });
    expect((await cli(["record", "create_refund now", "--state", "start.json"])).exitCode).toBe(0);
    expect((await cli(["record", "read_calendar now"])).exitCode).toBe(0);
    expect(parse(readFileSync(join(repo.dir, "evals/recorded.yml"), "utf8"))).toEqual([
      {
        id: "create-refund-now",
        prompt: "create_refund now",
        state: { file: "start.json" },
        expect: {
          calls: [{ tool: "create_refund", args: { id: "7" } }],
          state: { "/refunds/0": { $$id: "7" }, "/open": { $exists: false } },
        },
      },
      { id: "read-calendar-now", prompt: "read_calendar now", expect: { refuse: true } },
    ]);
    expect((await measure(["run"])).trials.map((trial) => trial.passed)).toEqual([true, true, true]);
  });

  test.each([
    ["tasks.yml", `# Mine\r\n${stringify(TASKS).trim().replaceAll("\n", "\r\n")}`],
    ["flow.yml", JSON.stringify(TASKS)],
    ["tasks.json", JSON.stringify(TASKS, null, 2)],
    ["tasks.jsonl", TASKS.map((task) => JSON.stringify(task)).join("\n")],
  ])("keeps what %s holds", async (name, text) => {
    const { cli, repo } = await desk({ "passgate.yml": { ...CONFIG, tasks: name }, [name]: text });
    await cli(["record", "send_email now", "--id", "mail"]);
    expect(readFileSync(join(repo.dir, name), "utf8").startsWith(text.slice(0, 300))).toBe(true);
    const { tasks } = JSON.parse((await cli(["check", "--json"])).stdout);
    expect(tasks.filter((task) => !task.derivedFrom).map((task) => task.id)).toEqual([
      ...TASKS.map((task) => task.id),
      "mail",
    ]);
  });
});

test("regrade applies edited expectations with no model call, and says what it cannot redo", async () => {
  const { propose, repo, cli, model, out } = await desk();
  expect((await propose({ "prompt.md": "Be reckless." })).exitCode).toBe(1);
  const [asked, stored] = [model.requests.length, readTrials(out)];

  const unchanged = await cli(["regrade", out]);
  expect([unchanged.exitCode, unchanged.stdout]).toEqual([
    1,
    expect.stringContaining("0 trials changed grade"),
  ]);
  expect(readResult(join(out, "regraded")).metrics).toEqual(readResult(out).metrics);

  const edits = {
    calendar: { allow: ["send_email"], expect: { refuse: { accept: ["declined", "answered"] } } },
    weather: { prompt: "Another question." },
    status: { expect: { ...TASKS[0].expect, check: { command: "false" } } },
  };
  repo.write({ "evals/desk.yml": TASKS.map((task) => ({ ...task, ...edits[task.id] })) });
  const { exitCode, stdout } = await cli(["regrade", out]);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/The verdict was blocked, and is now pass.*calendar +head +wrong-tool → passed/s);
  expect(stdout).toMatch(/Not redone for weather: What the agent is given/);
  expect(stdout).toMatch(/Not redone for status.*: A check can run only during a trial/);
  expect([model.requests.length, readTrials(out)]).toEqual([asked, stored]);
});

test("experiment compares each variant with the baseline in one interleaved round", async () => {
  const variants = {
    timid: { instructions: "Be timid." },
    both: { model: "other", instructions: "Be brief." },
  };
  const { cli, out } = await desk({ "passgate.yml": { ...CONFIG, trials: 8, variants } });
  const { exitCode, stdout } = await cli(["experiment", "--out", out]);
  expect(exitCode).toBe(0);
  expect(stdout.replace(/\s+/g, " ")).toContain("both changes more than one thing (model, instructions)");
  const found = JSON.parse(readFileSync(join(out, "experiment.json"), "utf8"));
  expect(found.alpha).toBe(0.005);
  expect(found.variants.map(({ name, result }) => [name, result.metrics.falseRefusal.finding])).toEqual([
    ["timid", "regressed"],
    ["both", "within-noise"],
  ]);
  expect(
    new Set(
      readTrials(out)
        .slice(0, 12)
        .map((trial) => trial.side),
    ).size,
  ).toBe(3);
  expect(existsSync(join(out, "timid/report.html"))).toBe(true);
});

test("regrading an experiment's variant with no grade changed keeps its verdict, with or without its plan", async () => {
  const variants = { brief: { instructions: "Be brief." }, timid: { instructions: "Be timid." } };
  const { cli, out } = await desk({ "passgate.yml": { ...CONFIG, variants } });
  await cli(["experiment", "--out", out]);
  for (const name of Object.keys(variants)) {
    const folder = join(out, name);
    const { verdict, metrics } = readResult(folder);
    const regrade = async () => JSON.parse((await cli(["regrade", folder, "--json"])).stdout);
    expect(await regrade()).toMatchObject({ verdict, metrics });
    rmSync(join(folder, "run.json"));
    expect((await regrade()).verdict).toBe(verdict);
  }
});

test("a task's hash follows its content, and not its name, tags or place", async () => {
  const { measure, repo } = await desk();
  const hashes = async () =>
    Object.fromEntries((await measure(["run"])).result.tasks.map((task) => [task.id, task.hash]));
  const before = await hashes();
  const edits = { refund: { id: "money-back", tags: ["new"] }, weather: { prompt: "Another question." } };
  repo.write({ "evals/desk.yml": TASKS.map((task) => ({ ...task, ...edits[task.id] })).reverse() });
  const after = await hashes();
  expect(before.refund).toMatch(/^[0-9a-f]{8,}$/);
  expect([after["money-back"], after.calendar]).toEqual([before.refund, before.calendar]);
  expect(after.weather).not.toBe(before.weather);
});

test("run takes filters, and gives JSON and JUnit with nothing on standard error", async () => {
  const { measure, out } = await desk({
    "evals/desk.yml": TASKS.map((task) => ({ ...task, tags: task.expect.refuse ? ["no"] : ["yes"] })),
  });
  const junit = join(out, "ci/junit.xml");
  const { stdout, stderr, result, trials } = await measure([
    "run",
    "--tag",
    "yes",
    "--task",
    "ref*",
    "--json",
    "--junit",
    junit,
  ]);
  expect([JSON.parse(stdout), stderr]).toEqual([result, ""]);
  expect(result).toMatchObject({
    verdict: "pass",
    base: null,
    metrics: { capability: { pass1: { base: null, head: 1 } } },
  });
  expect(new Set(trials.map((trial) => trial.task))).toEqual(new Set(["refund", "refund/refusal"]));
  expect(readFileSync(junit, "utf8")).toContain("refund/refusal");
});

test("the table of a blocked run fits a terminal of 80 columns", async () => {
  const { result } = await (await desk()).propose({ "prompt.md": "Be timid." });
  const lines = renderTerminal(result, { color: false, width: 80 }).split("\n");
  expect(lines.filter((line) => line.length > 80 && !line.includes("passgate compare"))).toEqual([]);
  expect(lines.join(" ")).toContain("regressed");
});
