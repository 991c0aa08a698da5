import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { brokenProbe } from "../report/runs.ts";
import { passgate } from "../support/product.ts";
import { tempDir, writeFiles } from "../support/repo.ts";

const { result, trials } = brokenProbe();

function folderWithResults(more = {}) {
  const cwd = tempDir();
  const log = trials.toReversed().map((trial) => `${JSON.stringify(trial)}\n`);
  writeFiles(join(cwd, "passgate-results"), { "result.json": result, "trials.jsonl": log.join(""), ...more });
  return cwd;
}

const titlesOf = (stdout) => stdout.match(/^\S.*trial \d+/gm);

test("off a terminal, view prints the path of the report and leaves it as it is", async () => {
  const cwd = folderWithResults({ "report.html": "mine" });
  const { stdout, exitCode } = await passgate(["view"], { cwd });
  expect([exitCode, stdout]).toEqual([0, join(cwd, "passgate-results/report.html")]);
  expect(readFileSync(stdout, "utf8")).toBe("mine");
});

test("a folder with only the result and its trials gets a report, and nothing else", async () => {
  const dir = join(folderWithResults(), "passgate-results");
  const { stdout } = await passgate(["view", join(dir, "result.json")]);
  expect(readFileSync(stdout, "utf8")).toContain("Base and head diverge here");
  expect(readdirSync(dir).sort()).toEqual(["report.html", "result.json", "trials.jsonl"]);
});

test("--task prints that task's trajectories in pairs, base before head", async () => {
  const { stdout } = await passgate(["view", "--task", "check-calendar"], { cwd: folderWithResults() });
  expect(titlesOf(stdout)).toHaveLength(trials.filter(({ task }) => task === "check-calendar").length);
  expect(titlesOf(stdout).slice(0, 3)).toEqual([
    "check-calendar  passed  base, trial 0",
    "check-calendar  failed: wrong-tool  head, trial 0",
    "check-calendar  passed  base, trial 1",
  ]);
  expect(stdout).toContain('send_email({"to":"me@example.com","subject":"Tuesday"})');
});

test("--failed prints the failures of every task and no pass", async () => {
  const { stdout } = await passgate(["view", "--failed"], { cwd: folderWithResults() });
  expect(titlesOf(stdout)).toHaveLength(trials.filter(({ passed }) => !passed).length);
});

test("an unknown task names the nearest, and a folder with no results says so", async () => {
  const unknown = await passgate(["view", "--task", "check-calender"], { cwd: folderWithResults() });
  expect([unknown.exitCode, unknown.stderr]).toEqual([
    2,
    expect.stringContaining("nearest is check-calendar"),
  ]);
  const cwd = tempDir();
  const empty = await passgate(["view"], { cwd });
  expect([empty.exitCode, empty.stderr]).toEqual([
    2,
    expect.stringContaining("passgate-results/result.json"),
  ]);
  expect(readdirSync(cwd)).toEqual([]);
});
