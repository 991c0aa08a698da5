import { describe, expect, test } from "vitest";
import { breaking, HARMLESS, hostDesk } from "../support/hosted-desk.ts";

describe("a pull request from a fork", () => {
  const READ_ONLY = { contents: "read", "pull-requests": "read", statuses: "read" };
  const KEYLESS = { permissions: READ_ONLY, inputs: { "openai-api-key": "" } };

  test.each([
    [{ fork: true }, /a fork[\s\S]*push it to a branch/],
    [{ author: "dependabot[bot]" }, /Dependabot secret/],
  ])(
    "or Dependabot (%j) fails without a key and says what to do, unless the workflow opts out",
    async (kind, advice) => {
      const { openPullRequest, run } = await hostDesk();
      const event = openPullRequest(HARMLESS, kind).event();
      const step = await run(event, KEYLESS);

      expect(step).toMatchObject({ exitCode: 3, calls: 0, outputs: { verdict: "inconclusive" } });
      expect(step.summary).toMatch(advice);
      const optedOut = await run(event, { ...KEYLESS, inputs: { ...KEYLESS.inputs, "without-key": "skip" } });
      expect(optedOut).toMatchObject({ exitCode: 0, outputs: { verdict: "skipped" } });
    },
  );

  test("is the only kind that the opt-out lets through without a key", async () => {
    const { openPullRequest, run } = await hostDesk();
    const step = await run(openPullRequest(HARMLESS).event(), {
      inputs: { "openai-api-key": "", "openai-base-url": "", "without-key": "skip" },
    });

    expect(step.exitCode).toBe(3);
    expect(step.summary).toContain("openai-api-key");
  });

  test.each([false, true])("that had no key can be accepted (artifact storage full: %s)", async (full) => {
    const { github, openPullRequest, run } = await hostDesk();
    github.artifacts.full = full;
    const pullRequest = openPullRequest(HARMLESS, { fork: true });
    const event = pullRequest.event();
    const first = await run(event, KEYLESS);
    await run(pullRequest.comment("maintainer", "/passgate accept only the wording changes"));

    expect(github.reruns).toEqual([first.run]);
    expect(github.statuses.map(({ state }) => state)).toEqual(full ? [] : ["success"]);
    expect((await run(event, { ...KEYLESS, run: first.run, attempt: 2 })).exitCode).toBe(0);
  });

  test("with a key and a read-only token is measured, and the warnings name the permissions", async () => {
    const { openPullRequest, run } = await hostDesk();
    const step = await run(openPullRequest(breaking("calendar"), { fork: true }).event(), {
      permissions: READ_ONLY,
    });

    expect(step).toMatchObject({ exitCode: 1, outputs: { "comment-url": "" } });
    expect(step.summary).toMatch(/Blocked[\s\S]*send_email/);
    expect(step.log).toMatch(/^::warning::.*"pull-requests: write"[\s\S]*^::warning::.*"statuses: write"/m);
  });

  test("is neither fetched nor run on an event that holds secrets", async () => {
    const { github, origin, checkOut, event, openPullRequest, run } = await hostDesk();
    const pullRequest = openPullRequest(HARMLESS, { fork: true });
    const { sha: head_sha, repo: head_repository } = pullRequest.live.head;
    const workspace = await checkOut(origin.first, github.token());
    const fetches = github.gitRequests.length;
    const afterRun = (run) => event("workflow_run", origin.first, "refs/heads/main", { workflow_run: run });

    for (const given of [pullRequest.event("pull_request_target"), afterRun({ head_sha, head_repository })]) {
      const step = await run(given, { workspace, inputs: { head: head_sha, "without-key": "skip" } });
      expect(step).toMatchObject({ exitCode: 3, calls: 0, summary: expect.stringContaining("fork") });
    }
    const own = afterRun({ head_sha: origin.first, head_repository: { full_name: "acme/agent" } });
    for (const head of [head_sha, `${head_sha}~0`, "refs/pull/1/head"])
      expect(await run(own, { workspace, inputs: { head } })).toMatchObject({ exitCode: 2, calls: 0 });
    expect(github.gitRequests).toHaveLength(fetches);
  });

  test("differs from one of the repository's own, which pull_request_target measures from its merge base", async () => {
    const { origin, openPullRequest, run } = await hostDesk();
    const pullRequest = openPullRequest(breaking("calendar"));
    origin.commit({ "lib.js": "// later" });
    const { result } = await run(pullRequest.event("pull_request_target"));

    expect(result).toMatchObject({
      verdict: "blocked",
      base: { sha: origin.first },
      head: { sha: pullRequest.live.head.sha },
    });
  });
});
