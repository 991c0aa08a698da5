import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { breaking, deskReply, HARMLESS, hostDesk } from "../support/hosted-desk.ts";
import { git, readTrials, tempDir } from "../support/repo.ts";

describe("when GitHub has a bad day", () => {
  test("a failed upload and a failing API are warnings, and the verdict and the summary stand", async () => {
    const { github, openPullRequest, run } = await hostDesk();
    github.artifacts.full = true;
    github.intercept = (route) => route.startsWith("POST") && [502, { message: "Bad Gateway" }];
    const step = await run(openPullRequest(breaking("calendar")).event());

    expect(step).toMatchObject({
      exitCode: 1,
      outputs: { verdict: "blocked", "artifact-url": "", "comment-url": "" },
    });
    expect(step.summary).toContain("Blocked");
    for (const task of ["upload the results", "write the comment", "set the commit status"])
      expect(step.log).toContain(`::warning::Could not ${task}`);
  });

  test("primary and secondary rate limits are waited out", async () => {
    const { github, openPullRequest, run, verdicts } = await hostDesk();
    const limits = {
      comments: () => [403, { message: "You have exceeded a secondary rate limit." }, { "retry-after": "2" }],
      statuses: () => [
        429,
        { message: "API rate limit exceeded" },
        { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.ceil(Date.now() / 1000)) },
      ],
    };
    github.intercept = (route) => {
      const kind = Object.keys(limits).find((name) => route.startsWith("POST") && route.includes(name));
      const answer = limits[kind]?.();
      delete limits[kind];
      return answer;
    };
    const step = await run(openPullRequest(HARMLESS).event());

    expect(step.log).toContain("waiting 2 s");
    expect(step.log).not.toContain("::warning");
    expect([verdicts().length, github.statuses.length]).toEqual([1, 1]);
  });

  test("a base that cannot be fetched is inconclusive, and the summary names the permission", async () => {
    const { github, checkOut, openPullRequest, run } = await hostDesk();
    const event = openPullRequest(HARMLESS).event();
    const step = await run(event, { workspace: await checkOut(event.sha, github.token()), permissions: {} });

    expect(step.exitCode).toBe(3);
    expect(step.summary).toContain("contents: read");
  });
});

describe("a cancelled job", () => {
  test.each(["SIGINT", "SIGTERM"])(
    "keeps its finished trials on %s, is not green, and leaves nothing behind",
    async (signal) => {
      let [action, answered] = [undefined, 0];
      const reply = (request) => {
        if (++answered === 12) action.kill(signal);
        return answered < 12 ? deskReply(request) : undefined;
      };
      const { github, openPullRequest, run } = await hostDesk({ config: { concurrency: 2 }, reply });
      const scratch = tempDir();
      const onStart = (process) => {
        action = process;
      };
      const step = await run(openPullRequest(HARMLESS).event(), { onStart, env: { TMPDIR: scratch } });

      expect(step, step.log).toMatchObject({ exitCode: 3, outputs: { verdict: "inconclusive" } });
      expect(step.summary).toMatch(/cancelled/);
      expect(readTrials(dirname(step.outputs["result-path"])).length).toBeGreaterThan(0);
      expect(github.statuses.filter(({ state }) => state === "success")).toEqual([]);
      expect(git(step.workspace, "worktree", "list").split("\n")).toHaveLength(1);
      expect(readdirSync(scratch).filter((name) => name.startsWith("passgate"))).toEqual([]);
    },
  );

  test("that always runs out of time can be accepted", async () => {
    let action;
    const { openPullRequest, run } = await hostDesk({ reply: () => void action.kill("SIGINT") });
    const onStart = (process) => {
      action = process;
    };
    const pullRequest = openPullRequest(HARMLESS);
    const event = pullRequest.event();
    expect((await run(event, { onStart })).exitCode).toBe(3);
    await run(pullRequest.comment("maintainer", "/passgate accept the suite is too slow today"));

    expect(await run(event, { onStart })).toMatchObject({ exitCode: 0, calls: 0 });
  });

  test("ends by itself while GitHub does not answer", async () => {
    let action;
    const { github, openPullRequest, run } = await hostDesk({ reply: () => void action.kill("SIGINT") });
    github.intercept = (route) => route.includes("/pulls/") && new Promise(() => {});
    const onStart = (process) => {
      action = process;
    };
    const step = await run(openPullRequest(HARMLESS).event(), { onStart });

    expect(step).toMatchObject({ exitCode: 3, result: { verdict: "inconclusive" } });
    expect(step.log).not.toContain("Could not write the comment");
  });
});
