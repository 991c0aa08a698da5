import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { runtimeToken } from "../support/artifacts.ts";
import { REPOSITORY } from "../support/github.ts";
import { breaking, HARMLESS, hostDesk } from "../support/hosted-desk.ts";
import { COMMAND_PERMISSIONS, hostRepo } from "../support/hosted-repo.ts";
import { API_KEY } from "../support/model.ts";
import { passgate, root } from "../support/product.ts";
import { tempDir } from "../support/repo.ts";
import { fixtureFiles, startShopModel } from "../support/shop-example.ts";

function copyAction(dir) {
  for (const part of ["action.yml", "package.json", "dist"])
    cpSync(join(root, part), join(dir, part), { recursive: true });
  return dir;
}

/** Runs a workflow file of this project on this machine, with the copy of the Action that `init` writes. */
async function act(
  { github, checkOut, startRun },
  workflow,
  event,
  { modelUrl = "", args = [], prepare, permissions } = {},
) {
  const token = github.token(permissions);
  const [cwd, home, run] = [await checkOut(event.sha, github.token()), tempDir(), startRun(event)];
  await passgate(["init", "--copy-action", "--config", "unused/passgate.yml"], { cwd });
  prepare?.(cwd);
  writeFileSync(join(home, "event.json"), JSON.stringify(event.payload));
  const env = {
    GITHUB_SERVER_URL: github.server,
    GITHUB_API_URL: github.api,
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_REF: event.ref,
    GITHUB_RUN_ID: run,
    ACTIONS_RESULTS_URL: `${github.url}/`,
    ACTIONS_RUNTIME_TOKEN: runtimeToken(run),
    OPENAI_BASE_URL: modelUrl,
  };
  const options = [
    ["--workflows", join(root, workflow), "--eventpath", join(home, "event.json")],
    ["--platform", "ubuntu-latest=-self-hosted", "--container-daemon-socket", "-", "--action-offline-mode"],
    ["--artifact-server-addr", "127.0.0.1", "--cache-server-addr", "127.0.0.1", "--no-cache-server"],
    ["--secret", `GITHUB_TOKEN=${token}`, "--secret", `OPENAI_API_KEY=${API_KEY}`],
    ...Object.entries(env).map(([name, value]) => ["--env", `${name}=${value}`]),
  ];
  const { exitCode, all: log } = await execa("act", [event.name, ...options.flat(), ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: home, ACT_DISABLE_VERSION_CHECK: "1" },
    extendEnv: false,
    reject: false,
    all: true,
    stdin: "ignore",
  });
  Object.assign(github.runs.get(run), { status: "completed", conclusion: exitCode ? "failure" : "success" });
  return { failed: exitCode !== 0, log };
}

describe("under act", () => {
  test("the first workflow fails the shop's regressing pull request, and passes its next push in the same comment", async () => {
    const [shop, modelUrl] = await Promise.all([hostRepo(fixtureFiles("shop")), startShopModel()]);
    const { comments, statuses, artifacts } = shop.github;
    const run = (event) => act(shop, "examples/workflows/passgate.yml", event, { modelUrl });
    const pullRequest = shop.openPullRequest(fixtureFiles("shop-pr"));

    const regressing = await run(pullRequest.event());
    expect(regressing.failed).toBe(true);
    expect(comments, regressing.log).toMatchObject([
      { body: expect.stringMatching(/Blocked: refusal calibration regressed/) },
    ]);
    const files = artifacts.filesOf(artifacts.named(/results/)[0]);
    const { operations, metrics } = JSON.parse(files["result.json"]);
    expect(metrics.capability.pass1.delta).toBeGreaterThan(0);
    expect(files["trials.jsonl"].trim().split("\n")).toHaveLength(
      operations.base.trials + operations.head.trials,
    );

    const harmless = await run(
      pullRequest.push({ ...fixtureFiles("shop"), "src/notes.txt": "Nothing reads this." }),
    );
    expect(harmless.failed, harmless.log).toBe(false);
    expect(comments).toMatchObject([{ body: expect.stringContaining("Pass") }]);
    expect(statuses.map(({ context, state }) => `${context} ${state}`)).toEqual([
      // The verdict is posted at once, and again when its cause has been found.
      "passgate failure",
      "passgate failure",
      "passgate success",
    ]);
  });

  test("this project's own workflow runs the Action on the example", async () => {
    const project = await hostRepo(fixtureFiles("shop", "fixtures/shop/"));
    const event = project.openPullRequest({ "fixtures/shop/src/notes.txt": "Nothing reads this." }).event();
    const { failed, log } = await act(project, ".github/workflows/example.yml", event, {
      prepare: copyAction,
    });

    expect(failed, log).toBe(false);
    expect(project.github.comments).toMatchObject([{ body: expect.stringMatching(/Pass[\s\S]*Refusal/) }]);
  });

  test("the merge queue blocks a regression until it is accepted on the pull request", async () => {
    const desk = await hostDesk();
    const run = (event) =>
      act(desk, "examples/workflows/required-check.yml", event, { modelUrl: desk.model.url });
    const pullRequest = desk.openPullRequest(breaking("calendar"));
    const queued = pullRequest.enqueue();

    const { log } = await run(queued);
    expect(desk.github.statuses, log).toMatchObject([
      { sha: queued.sha, context: "passgate", state: "failure" },
    ]);
    expect(desk.github.comments).toEqual([]);

    expect((await run(pullRequest.event())).failed).toBe(true);
    await act(
      desk,
      "examples/workflows/accept.yml",
      pullRequest.comment("maintainer", "/passgate accept planned"),
      { permissions: COMMAND_PERMISSIONS },
    );
    expect(desk.github.reruns).toHaveLength(1);
    expect((await run(queued)).failed).toBe(false);
  });

  test("the release gate keeps a drifted tag from being published, and passes it once it is accepted", async () => {
    const desk = await hostDesk();
    const run = (event, args) =>
      act(desk, "examples/workflows/release.yml", event, { modelUrl: desk.model.url, args });
    desk.tag("v1.0.0");
    desk.origin.commit(breaking("calendar"));
    desk.origin.commit({ "notes.txt": "Ready." });
    const pushed = desk.tag("v1.1.0");

    const blocked = await run(pushed);
    expect(blocked).toEqual({ failed: true, log: expect.stringMatching(/Base: v1\.0\.0[\s\S]*Blocked/) });
    expect(blocked.log).not.toContain("release/publish");

    const dispatch = desk.event("workflow_dispatch", pushed.sha, pushed.ref, {
      inputs: { accept: "calendar: retired" },
    });
    const accepted = await run(dispatch, ["--job", "gate"]);
    expect(accepted.failed, accepted.log).toBe(false);
  });

  test.each([
    [breaking("calendar"), "failure"],
    [HARMLESS, "success"],
  ])("two shards and their merge give one verdict on %j", async (change, state) => {
    const desk = await hostDesk();
    const event = desk.openPullRequest(change).event();
    const { failed, log } = await act(desk, "examples/workflows/shards.yml", event, {
      modelUrl: desk.model.url,
    });

    expect(desk.github.artifacts.named(/shard-[12]-of-2/), log).toHaveLength(2);
    expect(desk.github.statuses).toMatchObject([
      { state, description: expect.stringMatching(/^(Pass|Blocked)/) },
    ]);
    expect(desk.verdicts()).toHaveLength(1);
    expect(failed).toBe(state === "failure");
  });
});
