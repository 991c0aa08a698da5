import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { breaking, hostDesk } from "../support/hosted-desk.ts";
import { cleanEnv, entry, root } from "../support/product.ts";
import { createRepo, git, tempDir } from "../support/repo.ts";

const LOCAL = "./.github/actions/passgate";
const GITHUB = "git@github.com:acme/tools-passgate.git";

/** A clone of passgate with this remote, and a way to run its `init` in a repository. */
function installed(remote, { pushed = true } = {}) {
  const dir = tempDir();
  // The source cannot run outside this checkout.
  const bundle = process.env.PASSGATE_ENTRY === "src" ? join(root, "dist") : dirname(entry("cli")[0]);
  cpSync(bundle, join(dir, "dist"), { recursive: true, filter: (path) => !path.endsWith("case-root") });
  for (const name of ["action.yml", "package.json", "LICENSE", "schemas"])
    cpSync(join(root, name), join(dir, name), { recursive: true });
  const clone = createRepo({}, dir);
  clone.git("remote", "add", "origin", remote);
  if (pushed) clone.git("update-ref", "refs/remotes/origin/main", "HEAD");
  const init = async ({ dir: cwd }, ...args) => {
    const options = { cwd, env: cleanEnv, extendEnv: false };
    const { stdout } = await execa(process.execPath, [join(dir, "dist/cli.js"), "init", ...args], options);
    const workflow = parse(readFileSync(join(cwd, ".github/workflows/passgate.yml"), "utf8"));
    return { stdout, uses: workflow.jobs.agent.steps[1].uses };
  };
  return { ...clone, init };
}

test("a clone that is on GitHub is named by its commit, with what a private one needs", async () => {
  const clone = installed(GITHUB);
  const repo = createRepo({});
  const { uses, stdout } = await clone.init(repo);

  expect(uses).toBe(`acme/tools-passgate@${clone.first}`);
  expect(stdout).toMatch(/private.*Actions > General > Access.*--copy-action/);
  expect(stdout).not.toContain("wrote  .github/actions");
  expect((await clone.init(repo, "--copy-action")).stdout).toContain("wrote  .github/actions/passgate");
});

test.each([
  ["a commit that was not pushed", GITHUB, { pushed: false }],
  ["a clone from another server", "https://git.example/acme/passgate.git", {}],
])("%s is copied into the repository", async (_, remote, options) => {
  expect((await installed(remote, options).init(createRepo({}))).uses).toBe(LOCAL);
});

test("the copy is committed whole where dist is ignored, and runs from a fresh checkout", async () => {
  const repo = createRepo({ ".gitignore": "dist/\n*.txt\n" });
  const { uses } = await installed("/elsewhere/passgate").init(repo);
  repo.commit({});
  const cwd = tempDir();
  git(cwd, "clone", "--quiet", repo.dir, ".");
  const { runs } = parse(readFileSync(join(cwd, uses, "action.yml"), "utf8"));
  const action = [join(cwd, uses, runs.main)];
  const { openPullRequest, run } = await hostDesk();
  const { exitCode, result } = await run(openPullRequest(breaking("calendar")).event(), { action });

  expect([exitCode, result.verdict]).toEqual([1, "blocked"]);
});
