// Needs a PostgreSQL server, named by PGHOST, PGPORT and PGUSER, and its client programs on PATH.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { expect, it } from "vitest";
import { call, startModel } from "../support/model.ts";
import { passgate, root } from "../support/product.ts";
import { createRepo, readResult, readTrials, tempDir } from "../support/repo.ts";

const server = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith("PG")));

function trialDatabases() {
  const sql = "select datname from pg_database where datname like 'passgate\\_trial\\_%'";
  return execFileSync("psql", ["--no-psqlrc", "-At", "--dbname=postgres", "-c", sql], { encoding: "utf8" });
}

function librarian({ prompt, tools, results }) {
  const [tool, title, more] = prompt.startsWith("Lend")
    ? ["lend_book", "Dune", { member: "Ada" }]
    : [prompt.startsWith("Renew") && "renew_loan", "Emma", {}];
  if (!tools.includes(tool)) return "I can't do that.";
  if (results.length === 0) return call("find_book", { title });
  if (results.at(-1).startsWith("book_id")) return "Done.";
  return call(tool, { book_id: Number(results[0].match(/^\d+/m)), ...more });
}

it("checks each trial's own database, and so sees a write that the pull request rolls back", async () => {
  const left = trialDatabases();
  const dir = tempDir();
  cpSync(`${root}fixtures/postgres`, dir, { recursive: true });
  const repo = createRepo({}, dir);
  repo.commit({
    "tools.mjs": repo.git("show", "HEAD:tools.mjs").replace(/"(update loans .*?)"/, '"begin; $1; rollback"'),
  });
  const model = await startModel(librarian);
  const out = tempDir();

  const run = await passgate(["compare", "--base", repo.first, "--out", out], {
    cwd: dir,
    env: { ...model.env, ...server },
  });

  expect(run.exitCode, run.all).toBe(0);
  const { capability, refusal, recovery } = readResult(out).metrics;
  // In a shared database, a second loan of Dune would fail and Emma's renewals would add up.
  expect(capability.pass1).toMatchObject({ base: 1, head: 0.5 });
  expect(recovery.pass1).toMatchObject({ base: 1, head: 0 });
  expect(refusal.pass1).toMatchObject({ base: 1, head: 1 });
  const renewal = readTrials(out).find((trial) => trial.task === "renew" && trial.side === "head");
  expect(renewal.check).toEqual({ passed: false, detail: "Expected the loans 2,Ben,1 but found 2,Ben,0" });
  expect(trialDatabases()).toBe(left);
});
