import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { desk } from "../support/desk.ts";
import { API_KEY, call } from "../support/model.ts";
import { tempDir } from "../support/repo.ts";

const MODULE = `
import { Kind } from "./kind.js";
let calls: number = 0;
export default [
  { name: "count", run: (_: unknown, { state }: any) => ({ calls: ++calls, items: structuredClone(state.items).length, kind: Kind.A }) },
  { name: "add", parameters: { type: "object", properties: { n: { type: "integer" } }, required: ["n"] },
    run: (args: any, { state }: any) => { state.items.push(args.n); } },
  { name: "fail", run() { throw new Error("No <such> order: 7"); } },
  { name: "quit", run() { console.error("going down"); process.exit(9); } },
  { name: "spin", run() { for (;;); } },
  { type: "function", function: { name: "wrapped" }, run: () => new Map([["a", new Set([1])]]) },
  { name: "deep", run(_: unknown, { state }: any) { for (let n = 0; n < 500; n++) state.items = [state.items]; } },
  { name: "env", run: () => ({ ...process.env }) },
];`;

/** The prompt is a list of calls, which the model makes one after another. */
function obedient({ prompt, results }) {
  const next = JSON.parse(prompt)[results.length];
  return next ? call(...next) : results.join("\n");
}

async function run(tasks, config = {}, { files = {}, env = {} } = {}) {
  const agent = { model: "scripted", tools: [{ module: "src/tools.ts" }], ...config.agent };
  const setup = await desk(
    {
      "passgate.yml": {
        tasks: "evals/*.yml",
        trials: 1,
        concurrency: 2,
        probes: { derive: false },
        gate: { refusal: "off" },
        ...config,
        agent,
      },
      "src/tools.ts": MODULE,
      "src/kind.ts": "export enum Kind { A = 'a' }",
      "evals/desk.yml": Object.entries(tasks).map(([id, { calls, ...rest }]) => ({
        id,
        prompt: JSON.stringify(calls),
        state: { items: [1] },
        expect: { answer: { $regex: "." }, extraCalls: "any" },
        ...rest,
      })),
      ...files,
    },
    obedient,
  );
  const ran = await setup.measure(["run"], env);
  const trial = (id) => ran.trials.find((it) => it.task === id);
  return { ...setup, ...ran, trial, results: (id) => trial(id).steps.filter((step) => step.type === "call") };
}

test.each(["chat", "responses"])(
  "over %s, schema errors and what a tool throws go back word for word",
  async (api) => {
    const calls = [["add", { n: "two" }], ["add", "{oops"], ["nope"], ["fail"], ["add", { n: 2 }], ["count"]];
    const { results, model, trial } = await run({ all: { calls } }, { agent: { api } });
    expect(results("all").map((step) => step.status)).toEqual([
      "invalid",
      "malformed",
      "unknown",
      "error",
      "ok",
      "ok",
    ]);
    const told = model.requests.at(-1);
    expect(told.api).toBe(api);
    expect(told.results[0]).toContain("must be integer");
    expect(told.results.slice(3)).toEqual(["No <such> order: 7", "ok", '{"calls":1,"items":2,"kind":"a"}']);
    expect(results("all").slice(4)).toMatchObject([
      { writes: ["/items/1"] },
      { reads: ["/items/0", "/items/1"] },
    ]);
    expect(trial("all").stateChanges).toEqual([{ path: "/items/1", after: 2 }]);
  },
);

test.each([
  [false, [1, 1, 1]],
  [true, [1, 2, 3]],
])(
  "with reuse: %s, state is fresh for each trial and the worker's own counter reads %j",
  async (reuse, counted) => {
    const { trials } = await run(
      { again: { calls: [["add", { n: 2 }], ["count"]] } },
      { reuse, trials: 3, concurrency: 1 },
    );
    const seen = trials.map((trial) =>
      JSON.parse(trial.steps.findLast((step) => step.type === "call").result),
    );
    expect(seen.map((it) => it.items)).toEqual([2, 2, 2]);
    expect(seen.map((it) => it.calls)).toEqual(counted);
  },
);

test("a tool that hangs or exits, or an agent that never stops, fails that trial and not the run", async () => {
  const fine = { calls: [["count"]] };
  const { exitCode, trial } = await run(
    {
      quit: { calls: [["quit"]] },
      spin: { calls: [["spin"]] },
      endless: { calls: Array(9).fill(["count"]) },
      a: fine,
      b: fine,
    },
    { reuse: true, limits: { trialSeconds: 4, steps: 3 } },
  );
  expect(exitCode).toBe(0);
  expect(trial("quit")).toMatchObject({
    passed: false,
    failure: { source: "tool", detail: expect.stringContaining("code 9") },
    stderr: "going down\n",
  });
  expect(trial("spin").failure).toMatchObject({ source: "tool", category: "timeout" });
  expect(trial("endless")).toMatchObject({ requests: 3, error: { category: "step-limit" } });
  expect([trial("a").passed, trial("b").passed]).toEqual([true, true]);
});

test("tools see only the variables that are named, never the runner's, and no key is stored", async () => {
  const env = {
    "INPUT_GITHUB-TOKEN": "ghs_0123456789abcdef",
    ACTIONS_RUNTIME_TOKEN: "runtime-0123456789",
    OTHER: "x",
    REGION: "north",
  };
  const { results, out, all } = await run(
    { env: { calls: [["env"]] } },
    { agent: { env: ["REGION", "ACTIONS_RUNTIME_TOKEN", "OPENAI_API_KEY"] } },
    { env },
  );
  const seen = JSON.parse(results("env")[0].result);
  expect(seen).toMatchObject({ REGION: "north", OPENAI_API_KEY: "[redacted]" });
  expect(Object.keys(seen).filter((name) => /INPUT_|ACTIONS_|OTHER/.test(name))).toEqual([]);
  const stored = ["trials.jsonl", "result.json", "comment.md", "report.html"].map((name) =>
    readFileSync(join(out, name), "utf8"),
  );
  expect([all, ...stored].join()).not.toContain(API_KEY);
});

test("hooks surround each trial, and their variables reach tools and both kinds of check", async () => {
  const log = join(tempDir(), "hooks.log");
  const checked = (check) => ({
    calls: [["env"]],
    files: { "in/note.txt": "hello" },
    expect: { check, files: { "in/note.txt": "hello", "no.txt": null } },
  });
  const { trial, results } = await run(
    {
      module: checked({ module: "check.mjs" }),
      failing: checked({ module: "check.mjs" }),
      command: checked({ command: 'test "$DB" = db-command && grep -q \'"tool":"env"\'' }),
    },
    { hooks: { before: "echo noise; echo DB=db-$PASSGATE_TASK", after: `echo $DB >> ${log}` } },
    {
      files: {
        "check.mjs":
          'export default ({ env }) => { if (env.DB !== "db-module") throw new Error("wrong database"); }',
      },
    },
  );
  expect(JSON.parse(results("module")[0].result).DB).toBe("db-module");
  expect([trial("module").passed, trial("command").passed]).toEqual([true, true]);
  expect(trial("failing")).toMatchObject({ passed: false, check: { detail: "wrong database" } });
  expect(readFileSync(log, "utf8").trim().split("\n").sort()).toEqual([
    "db-command",
    "db-failing",
    "db-module",
  ]);
});

test("a check that cannot run scores nothing, and a failing hook is the harness's failure", async () => {
  const marker = join(tempDir(), "after");
  const { trial, exitCode } = await run(
    { broken: { calls: [], expect: { check: { command: ["no-such-program"] } } }, hook: { calls: [] } },
    { hooks: { before: 'test "$PASSGATE_TASK" != hook', after: `touch ${marker}-$PASSGATE_TASK` } },
  );
  expect(exitCode).toBe(3);
  expect(trial("broken")).toMatchObject({
    passed: null,
    unscored: { detail: expect.stringContaining("no-such-program") },
  });
  expect(trial("hook").failure).toMatchObject({ source: "harness" });
  expect(existsSync(`${marker}-hook`)).toBe(true);
});

test("a pattern that backtracks is stopped, and oversized tool output is cut with a mark", async () => {
  const { trial, results } = await run({
    slow: {
      calls: [["text"]],
      tools: [{ name: "text", result: `${"a".repeat(60)}!` }],
      expect: { answer: { $regex: "^(a+)+$" } },
    },
    huge: { calls: [["text"]], tools: [{ name: "text", result: `${"x".repeat(999_990)} ${API_KEY}` }] },
  });
  expect(trial("slow").unscored.detail).toContain("pattern took more than 2 s");
  expect(results("huge")[0].result).toMatch(/x \n\[cut by passgate: 28 more characters\]$/);
});

test("a wrapped tool runs, collections reach the model, and a state nested too deep fails its trial alone", async () => {
  const { trial, results } = await run({ wrapped: { calls: [["wrapped"]] }, deep: { calls: [["deep"]] } });
  expect(results("wrapped")[0].result).toBe('{"a":[1]}');
  expect(trial("deep").failure).toMatchObject({
    source: "tool",
    detail: expect.stringContaining("more than 64 deep"),
  });
});

test("a call that the provider ran is recorded, and needs no result", async () => {
  const output = [
    { type: "web_search_call", id: "ws_1", status: "completed", action: { query: "rain" } },
    { type: "message", role: "assistant", content: [{ type: "output_text", text: "It will rain." }] },
  ];
  const agent = { model: "scripted", api: "responses", parameters: { tools: [{ type: "web_search" }] } };
  const { measure, model } = await desk(
    {
      "passgate.yml": { agent, tasks: "evals/*.yml", trials: 1, gate: { refusal: "off" } },
      "evals/desk.yml": [
        { id: "rain", prompt: "Rain?", expect: { answer: { $contains: "rain" }, extraCalls: "any" } },
      ],
    },
    ({ response }) => void response.end(JSON.stringify({ status: "completed", output })),
  );
  const [trial] = (await measure(["run"])).trials;
  expect([trial.passed, trial.steps[2].status, model.requests.length]).toEqual([true, "hosted", 1]);
});
