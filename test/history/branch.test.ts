import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { trendOf } from "../../src/core/history/trend.ts";
import { renderHistoryPage } from "../../src/core/report/html/history.tsx";
import { HistoryBranch } from "../../src/engine/history/branch.ts";
import { addRecord, readRecords } from "../../src/engine/history/records.ts";
import { root } from "../support/product.ts";
import { createRepo, git, tempDir } from "../support/repo.ts";

const SUITE = "passgate.yml";
const NAME = "passgate-history";
const SAMPLE = readFileSync(join(root, "test/samples/history-version-1/record.json"), "utf8");

const branchIn = (dir, name = NAME) => new HistoryBranch({ root: dir, configPath: SUITE }, name);
const add = (dir, files, suite = SUITE) => addRecord(branchIn(dir), suite, { ...JSON.parse(SAMPLE), files });
const stored = async (dir, suite = SUITE) =>
  (await readRecords(branchIn(dir), suite)).records.map(({ files }) => files).sort();

function cloneOf({ dir }, ...options) {
  const clone = tempDir();
  git(clone, "clone", "--quiet", ...options, `file://${dir}`, ".");
  return clone;
}

test("a record of format version 1 opens whole, and its text stays text on the page", async () => {
  const { dir } = createRepo({ [SUITE]: "" });
  await branchIn(dir).add("passgate/2026-12/sample.json", SAMPLE, "Add");
  const { records, warnings } = await readRecords(branchIn(dir), SUITE);
  expect([records, warnings]).toEqual([[JSON.parse(SAMPLE)], []]);

  const accepted = { by: "<b>", reason: "</title><script>alert(1)</script>", tasks: [], metrics: [] };
  expect(renderHistoryPage(trendOf([{ ...records[0], accepted }]), "<i>")).not.toMatch(/<(script|b|i)>/);
});

test("adding records leaves HEAD, the index and the files alone, and keeps suites apart", async () => {
  const repo = createRepo({ [SUITE]: "", "staged.txt": "old" });
  repo.write({ "staged.txt": "new", "untracked.txt": "" });
  repo.git("add", "staged.txt");
  const state = () => [repo.git("status", "--porcelain=v2", "--branch"), repo.git("ls-files", "--stage")];
  const before = state();
  await Promise.all([..."abcd"].map((name) => add(repo.dir, name)));
  await add(repo.dir, "é", "agents/billing/passgate.yml");
  expect(state()).toEqual(before);
  expect(await stored(repo.dir)).toEqual([..."abcd"]);
  expect(await stored(repo.dir, "agents/billing/passgate.yml")).toEqual(["é"]);
});

test("shallow clones that push at once lose no record, with or without an earlier history", async () => {
  const origin = createRepo({ [SUITE]: "" });
  for (const names of ["abc", "def"]) {
    const clones = [...names].map(() => cloneOf(origin, "--depth=1"));
    await Promise.all(clones.map((clone, index) => add(clone, names[index])));
    await Promise.all(clones.map((clone) => branchIn(clone).push()));
  }
  expect(await stored(origin.dir)).toEqual([..."abcdef"]);
});

test("a fresh clone continues the remote's history, so that a plain push works", async () => {
  const origin = createRepo({ [SUITE]: "" });
  await add(origin.dir, "a");
  const clone = cloneOf(origin);
  await add(clone, "b");
  git(clone, "push", "--quiet", "origin", NAME);
  expect(await stored(origin.dir)).toEqual(["a", "b"]);
});

test("a damaged record is left out with a warning, and a later version is an error", async () => {
  const { dir } = createRepo({ [SUITE]: "" });
  await add(dir, "a");
  await branchIn(dir).add("passgate/cut.json", SAMPLE.slice(0, 100), "Add");
  const { records, warnings } = await readRecords(branchIn(dir), SUITE);
  expect([records.length, warnings]).toEqual([1, [expect.stringContaining("passgate/cut.json")]]);
  await branchIn(dir).add("passgate/later.json", '{"version":2}', "Add");
  await expect(readRecords(branchIn(dir), SUITE)).rejects.toThrow(/later.json.*Upgrade passgate/s);
});

test("records are never written to the project's own branch, or to one that is checked out", async () => {
  const repo = createRepo({ [SUITE]: "" });
  await add(repo.dir, "a");
  repo.git("worktree", "add", "--quiet", join(tempDir(), "history"), NAME);
  const refusal = (name) => expect(branchIn(repo.dir, name).requireWritable(SUITE)).rejects;
  await refusal("main").toThrow(/holds the project's own files/);
  await refusal("two words").toThrow(/does not allow that name/);
  await refusal(NAME).toThrow(/is checked out/);
});
