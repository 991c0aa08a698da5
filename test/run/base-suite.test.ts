import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CONFIG, DESK, desk, TASKS } from "../support/desk.ts";
import { passgate } from "../support/product.ts";
import { createRepo, git, readResult, tempDir } from "../support/repo.ts";

const RECKLESS = { "prompt.md": "Be reckless." };
const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 12\n`;
const UNFETCHED = ["inconclusive", "the base's suite could not be fetched"];

const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
const removed = (files) => Object.fromEntries(Object.keys(files).map((name) => [name, null]));
const ending = ({ result }) => [result.verdict, result.headline];

describe("a config that the change moves", () => {
  test("is followed when it is renamed, and the base's gate still holds", async () => {
    const { propose } = await desk();
    const edited = { ...CONFIG, name: "desk", trials: 2, gate: { refusal: "off", falseRefusal: "off" } };
    const files = { "passgate.yml": null, "checks.yaml": edited, ...RECKLESS };
    const { exitCode, result } = await propose(files, ["--config", "checks.yaml"]);
    expect([exitCode, result.suite.config]).toEqual([1, "checks.yaml"]);
    expect(result.warnings.join()).toContain("the base was read from passgate.yml");
  });

  test.each([
    [RECKLESS, "blocked"],
    [{}, "pass"],
  ])("is followed with its folder, under `watch`: %j", async (change, verdict) => {
    const files = { ...DESK, "passgate.yml": { ...CONFIG, watch: ["src/**"] } };
    const { propose } = await desk({ ...removed(DESK), ...under("old", files) });
    const moved = { ...removed(under("old", files)), ...under("agents/desk", { ...files, ...change }) };
    const { result } = await propose(moved, ["--config", "agents/desk/passgate.yml"]);
    expect([result.verdict, result.base.suiteHash]).toEqual([verdict, result.head.suiteHash]);
  });

  test("is told from a new suite that arrives in the same change", async () => {
    const { repo, measure } = await desk();
    const other = { ...DESK, "evals/desk.yml": TASKS.map((task) => ({ ...task, id: `other-${task.id}` })) };
    repo.commit({ ...removed(DESK), ...under("a", other), ...under("b", { ...DESK, ...RECKLESS }) });
    const compare = (folder) =>
      measure(["compare", "--base", repo.first, "--config", `${folder}/passgate.yml`]);
    expect(ending(await compare("a"))).toEqual(["pass", "nothing compared"]);
    expect((await compare("b")).exitCode).toBe(1);
  });

  test("is not a copy beside a suite that stays", async () => {
    const { propose } = await desk();
    const files = { ...under("second", DESK), "passgate.yml": { ...CONFIG, trials: 3 } };
    expect(ending(await propose(files, ["--config", "second/passgate.yml"]))).toEqual([
      "pass",
      "nothing compared",
    ]);
  });
});

describe("a base that cannot be fetched", () => {
  /** A base with these files, and a submodule at `path` whose repository is gone. */
  async function withLostSubmodule(path, files, headFiles) {
    const { repo, measure } = await desk(files);
    repo.write({ ".gitmodules": `[submodule "s"]\npath = ${path}\nurl = ${tempDir()}/gone\n` });
    repo.git("add", "--all");
    repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},${path}`);
    repo.git("commit", "--quiet", "--message", "Add a submodule");
    const base = repo.git("rev-parse", "HEAD");
    repo.git("update-index", "--force-remove", path);
    return measure(["compare", "--base", base, "--head", repo.commit({ ...DESK, ...headFiles })]);
  }

  test.each([
    ["all its tasks", "evals", { "evals/desk.yml": null }],
    ["some of its tasks", "evals/shared", { "passgate.yml": { ...CONFIG, tasks: "evals/**/*.yml" } }],
    ["a state", "data", { "evals/desk.yml": [{ ...TASKS[0], state: { file: "data/state.json" } }] }],
  ])("is inconclusive when a submodule holds %s", async (_, path, files) => {
    const ran = await withLostSubmodule(path, files);
    expect([ran.exitCode, ending(ran)]).toEqual([3, UNFETCHED]);
    expect(ran.result.reasons[0]).toContain(`the submodule ${path}`);
  });

  test.each([
    ["no config", { "passgate.yml": null }],
    ["an invalid task", { "evals/desk.yml": [{ id: "no-prompt" }] }],
  ])("is not a base with %s and a lost submodule elsewhere", async (_, files) => {
    expect(ending(await withLostSubmodule("vendor", files))).toEqual(["pass", "nothing compared"]);
  });

  test.each(["evals/desk.yml", "passgate.yml"])(
    "is inconclusive when its %s is an LFS pointer",
    async (file) => {
      expect(ending(await (await desk({ [file]: POINTER })).propose(DESK))).toEqual(UNFETCHED);
    },
  );

  test("is inconclusive when a partial clone cannot reach its server", async () => {
    const { model, out } = await desk();
    const origin = createRepo(DESK);
    origin.commit({ "evals/desk.yml": TASKS.slice(1) });
    origin.git("config", "uploadpack.allowFilter", "true");
    const cwd = tempDir();
    git(cwd, "clone", "--quiet", "--filter=blob:none", `file://${origin.dir}`, ".");
    git(cwd, "remote", "set-url", "origin", `file://${origin.dir}/gone`);
    const { exitCode } = await passgate(["compare", "--base", origin.first, "--out", out], {
      cwd,
      env: model.env,
    });
    expect([exitCode, ending({ result: readResult(out) })]).toEqual([3, UNFETCHED]);
  });
});

test("an LFS pointer in place of the head's instructions is a usage error, unless setup fetches it", async () => {
  const { propose, measure, model } = await desk();
  for (const ran of [await propose({ "prompt.md": POINTER }), await measure(["run"])])
    expect([ran.exitCode, ran.stderr]).toEqual([
      2,
      expect.stringContaining("prompt.md: The file is a Git LFS pointer"),
    ]);
  expect(model.requests).toEqual([]);
  expect((await propose({ "passgate.yml": { ...CONFIG, setup: "echo Fine. > prompt.md" } })).exitCode).toBe(
    0,
  );
});

test("`watch` sees a repointed link in the middle of the way to the instructions", async () => {
  const { repo, measure } = await desk({
    "passgate.yml": { ...CONFIG, watch: ["src/**"] },
    "prompt.md": null,
    "v1/prompt.md": "Be careful.",
    "v2/prompt.md": "Be reckless.",
  });
  const point = (name, target) => {
    rmSync(join(repo.dir, name), { force: true });
    symlinkSync(target, join(repo.dir, name));
    return repo.commit({});
  };
  point("prompt.md", "current/prompt.md");
  point("current", "stable");
  const base = point("stable", "v1");
  repo.commit({ "notes.md": "Unwatched." });
  expect((await measure(["compare", "--base", base])).result.verdict).toBe("skipped");
  point("stable", "v2");
  expect((await measure(["compare", "--base", base])).result.verdict).toBe("blocked");
});
