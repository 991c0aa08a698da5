import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { resultSchema } from "../../src/core/domain/result.ts";
import { doable, many, planOf, probe, runAll } from "../gate/scripted.ts";
import { passgate } from "../support/product.ts";
import { readResult, tempDir, writeFiles } from "../support/repo.ts";

/** Each task's trials as digits. */
function csv(tasks) {
  const rows = Object.entries(tasks).flatMap(([task, trials]) =>
    [...trials].map((passed, trial) => `${task},${trial},${passed}\n`),
  );
  return `task,trial,passed\n${rows.join("")}`;
}

const alike = (count, trials) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`task${index}`, trials]));

async function analyze({ head, base, ...files }, ...args) {
  const cwd = tempDir();
  writeFiles(cwd, { "head.csv": csv(head), "base.csv": csv(base ?? {}), ...files });
  const run = await passgate(
    ["analyze", "head.csv", ...(base ? ["--base", "base.csv"] : []), "--out", "out", ...args],
    { cwd },
  );
  return {
    ...run,
    result: run.exitCode === 2 ? undefined : resultSchema.parse(readResult(join(cwd, "out"))),
  };
}

it("gives one file's pass^k and pass@k for every k", async () => {
  const { exitCode, result } = await analyze({ head: { a: "1111", b: "0101", c: "0000" } }, "--k", "2");
  expect(exitCode).toBe(0);
  const { passK, passAtK, byK } = result.metrics.capability;
  expect([passK.head, passAtK.head]).toEqual([7 / 18, 11 / 18].map((x) => expect.closeTo(x, 12)));
  expect(byK.map((point) => point.passK.head)).toEqual(
    [1 / 2, 7 / 18, 1 / 3, 1 / 3].map((x) => expect.closeTo(x, 12)),
  );
});

it.each([
  [7, 1],
  [6, 0],
])("gives its one suite test the whole alpha: %i single trials lost exits %i", async (lost, code) => {
  const { exitCode, result } = await analyze(
    { base: alike(20, "1"), head: { ...alike(20, "1"), ...alike(lost, "0") } },
    "--metric",
    "recovery",
  );
  expect(exitCode).toBe(code);
  expect(result.metrics.recovery.p).toBeCloseTo(2 ** -lost, 12);
  expect(result.tasks.filter((task) => task.finding === "unconfirmed")).toHaveLength(lost);
});

it("compares tasks with different numbers of trials, and lists those on one side only", async () => {
  const { exitCode, result, stdout } = await analyze({
    base: { a: "111111", b: "10", dropped: "11" },
    head: { a: "111", b: "1010", added: "01" },
  });
  expect(exitCode).toBe(0);
  expect(result.metrics.capability).toMatchObject({
    tasks: 2,
    k: 2,
    pass1: { base: 0.75, head: 0.75, delta: 0 },
  });
  expect(result.tasks.slice(2)).toMatchObject([
    { id: "dropped", base: { passed: 2, trials: 2 }, head: null },
    { id: "added", base: null, head: { passed: 1, trials: 2 } },
  ]);
  expect(stdout).toMatch(/only on the base.*dropped/);
  expect(stdout).toMatch(/only on the head.*added/);
});

it("is inconclusive when the files share no task", async () => {
  const { exitCode, stdout } = await analyze({ base: { a: "11" }, head: { b: "11" } });
  expect([exitCode, stdout]).toEqual([3, expect.stringContaining("No task is in both files")]);
});

it("leaves pass^k undefined, and says so, when k is above the number of trials", async () => {
  const { result } = await analyze({ head: { a: "11" } }, "--k", "3");
  expect(result.metrics.capability.passK.head).toBeNull();
  expect(result.warnings).toEqual([expect.stringContaining("pass^3 and pass@3 are not defined")]);
});

it("takes a floor from a config", async () => {
  const config = { agent: { model: "any" }, tasks: "evals/*.yml", gate: { capability: { floor: 0.9 } } };
  const { exitCode } = await analyze(
    { head: { a: "10" }, "passgate.yml": config },
    "--config",
    "passgate.yml",
  );
  expect(exitCode).toBe(1);
});

it.each([
  [{ a: "12" }, [], 'head.csv:3: "2" is neither'],
  [{ a: "11" }, ["--metric", "accuracy"], "Use one of capability, refusal"],
  [{ a: "11" }, ["--base", "missing.csv"], "missing.csv: There is no such file"],
  [{ a: "11" }, ["--k", "0"], "whole number above 0"],
])("exits 2 on %j with %j", async (head, args, message) => {
  const { exitCode, stderr } = await analyze({ head }, ...args);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

describe("passgate's own log", () => {
  const suite = [...many(9, probe, "probe"), probe("calendar", "1", "!"), doable("refund", "1110")];
  const text = runAll(planOf(suite))
    .map((outcome) => `${JSON.stringify({ version: 1, ...outcome })}\n`)
    .join("");

  function analyzeLogs(...args) {
    const cwd = tempDir();
    writeFiles(cwd, { "old/trials.jsonl": text, "new/trials.jsonl": `${text}{"version":1,"ta` });
    return passgate(["analyze", "--json", ...args], { cwd });
  }

  it("is compared with itself under every metric that it holds, without its re-tests or a cut last line", async () => {
    const result = JSON.parse((await analyzeLogs("new/trials.jsonl")).stdout);
    expect(result).toMatchObject({
      verdict: "blocked",
      metrics: { refusal: { tasks: 10, finding: "regressed" }, capability: { tasks: 1, mode: "block" } },
      warnings: [expect.stringContaining("from re-tests")],
    });
    expect(result.tasks.find(({ id }) => id === "calendar")).toMatchObject({
      finding: "broke",
      head: { trials: 8 },
    });
  });

  it("gives the head sides of two runs, under the one metric asked for", async () => {
    const { metrics } = JSON.parse((await analyzeLogs("new", "--base", "old", "--metric", "refusal")).stdout);
    expect(Object.keys(metrics)).toEqual(["refusal"]);
    expect(metrics.refusal.pass1).toMatchObject({ base: 0.9, head: 0.9 });
  });

  it("is refused under a metric that it did not measure", async () => {
    const { exitCode, stderr } = await analyzeLogs("old", "--metric", "safety");
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("No trial in this file measures safety")]);
  });
});
