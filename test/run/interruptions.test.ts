import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { CONFIG, desk, deskModel, TASKS } from "../support/desk.ts";
import { cleanEnv, entry } from "../support/product.ts";
import { readResult, readTrials, tempDir } from "../support/repo.ts";

const ALL_TRIALS = 6 * 4 * 2;
const ids = (trials) => trials.map(({ task, side, trial }) => `${task} ${side} ${trial}`);

/** A model that falls silent after some requests, until it is told to go on. */
function stalling(after) {
  const state = { seen: 0, stalled: 0, healthy: false };
  const script = (request) =>
    state.healthy || ++state.seen <= after ? deskModel(request) : void state.stalled++;
  return { state, script };
}

function isAlive(pid) {
  try {
    // A process that has ended and that nobody has reaped yet still takes a signal.
    return (
      process.kill(pid, 0) &&
      !(existsSync(`/proc/${pid}`) && readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z "))
    );
  } catch {
    return false;
  }
}

test.each(["SIGINT", "SIGTERM"])(
  "%s writes partial results, runs the after hook and leaves no process or worktree",
  async (signal) => {
    const [marks, temp] = [tempDir(), tempDir()];
    const { repo, cli, out } = await desk({
      "passgate.yml": {
        ...CONFIG,
        concurrency: 2,
        agent: { model: "scripted", tools: [{ module: "tools.mjs" }] },
        hooks: { before: `echo up >> ${marks}/hooks`, after: `echo down >> ${marks}/hooks` },
      },
      "tools.mjs": `import { spawn } from "node:child_process"; import { appendFileSync } from "node:fs";
      export default [{ name: "get_order", run() {
        appendFileSync("${marks}/pids", process.pid + " " + spawn("sleep", ["300"], { detached: true }).pid + " ");
        return new Promise(() => {});
      } }];`,
      "evals/desk.yml": [TASKS[2], TASKS[0]],
    });
    const running = cli(["compare", "--base", "main", "--out", out], { TMPDIR: temp });
    const pids = () => readFileSync(join(marks, "pids"), "utf8").trim().split(" ").map(Number);
    await vi.waitFor(() => expect(pids()).toHaveLength(4), 60_000);
    running.kill(signal);
    expect((await running).exitCode).toBe(3);
    expect(readResult(out)).toMatchObject({
      verdict: "inconclusive",
      reasons: expect.arrayContaining([expect.stringContaining(signal)]),
    });
    expect(readTrials(out).map((trial) => trial.task)).toEqual(["calendar", "calendar"]);
    expect(readFileSync(join(marks, "hooks"), "utf8").match(/down/g)).toHaveLength(4);
    await vi.waitFor(() => expect(pids().filter(isAlive)).toEqual([]), 10_000);
    expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
    expect(readdirSync(temp).filter((name) => name.startsWith("passgate"))).toEqual([]);
  },
);

test("after SIGKILL, --resume runs only the rest, and refuses another setup", async () => {
  const { state, script } = stalling(30);
  const { repo, cli, measure, out } = await desk({}, script);
  const running = cli(["compare", "--base", "main", "--out", out]);
  await vi.waitFor(() => expect(state.stalled).toBeGreaterThanOrEqual(7), 60_000);
  running.kill("SIGKILL");
  await running;
  const finished = readTrials(out);
  expect(finished.length).toBeGreaterThan(10);
  appendFileSync(join(out, "trials.jsonl"), '{"version":1,"task":"cut sh');
  state.healthy = true;

  repo.write({ "prompt.md": "Edited since." });
  const refused = await measure(["compare", "--base", "main", "--resume"]);
  expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining("the head's instructions")]);

  repo.git("checkout", "prompt.md");
  const { exitCode, trials } = await measure(["compare", "--base", "main", "--resume"]);
  expect(exitCode).toBe(0);
  expect(trials.slice(0, finished.length)).toEqual(finished);
  expect([trials.length, new Set(ids(trials)).size]).toEqual([ALL_TRIALS, ALL_TRIALS]);
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
});

test("when the log cannot grow, the run stops with whole lines, and can be resumed", async () => {
  const { repo, model, measure, out } = await desk();
  const command = [process.execPath, ...entry("cli"), "compare", "--base", "main", "--out", out];
  const full = await execa("bash", ["-c", 'trap "" XFSZ; ulimit -f 16; exec "$@"', "--", ...command], {
    cwd: repo.dir,
    env: { ...cleanEnv, ...model.env, TSX_DISABLE_CACHE: "1" },
    reject: false,
  });
  expect([full.exitCode, full.stdout.replace(/\s+/g, " ")]).toEqual([
    3,
    expect.stringContaining("run again with --resume"),
  ]);
  expect(readTrials(out).length).toBeGreaterThan(5);
  const { exitCode, trials } = await measure(["compare", "--base", "main", "--resume"]);
  expect([exitCode, trials.length]).toEqual([0, ALL_TRIALS]);
});

test.each([
  ["trials", { budget: { trials: 21 } }, "21 trials"],
  ["tokens", { budget: { tokens: 1000 } }, "1,000 tokens"],
  ["dollars", { budget: { dollars: 0.01 }, prices: { scripted: { input: 10, output: 10 } } }, "$0.01"],
])("a spent budget of %s ends the run evenly, and is inconclusive", async (_, config, words) => {
  const { exitCode, result, trials } = await (
    await desk({ "passgate.yml": { ...CONFIG, ...config } })
  ).propose({});
  expect([exitCode, result.reasons.join()]).toEqual([3, expect.stringContaining(words)]);
  expect(trials.length).toBeLessThan(21);
  expect(trials.filter((trial) => trial.side === "base")).toHaveLength(trials.length / 2);
});

test("a spent budget of minutes ends trials under way", async () => {
  const { propose } = await desk(
    { "passgate.yml": { ...CONFIG, budget: { minutes: 0.05 } } },
    stalling(10).script,
  );
  const { exitCode, result } = await propose({});
  expect([exitCode, result.reasons.join()]).toEqual([3, expect.stringContaining("0.05 minutes")]);
});

test("an outage half-way is inconclusive, and never a regression", async () => {
  let seen = 0;
  const { propose } = await desk(
    { "passgate.yml": { ...CONFIG, limits: { outageSeconds: 2 } } },
    (request) => (++seen < 30 ? deskModel(request) : void request.response.writeHead(503).end("down")),
  );
  const { exitCode, result, trials } = await propose({});
  expect(exitCode).toBe(3);
  expect(trials.filter((trial) => trial.passed === false)).toEqual([]);
  expect(Object.values(result.metrics).map((metric) => metric.finding)).not.toContain("regressed");
});
