import { describe, expect, test } from "vitest";
import { BOT } from "../support/github.ts";
import { breaking, deskFiles, HARMLESS, hostDesk } from "../support/hosted-desk.ts";
import { tempDir, writeFiles } from "../support/repo.ts";

describe("the comment", () => {
  test("is never overwritten by a run for an older commit", async () => {
    const { github, openPullRequest, run, verdicts } = await hostDesk();
    const pullRequest = openPullRequest(HARMLESS);
    const older = pullRequest.event();
    await run(pullRequest.push(breaking("calendar")));
    const newer = verdicts();

    expect((await run(older)).exitCode).toBe(0);
    expect(verdicts()).toEqual(newer);
    expect(github.statusOf(pullRequest.live.head.sha).state).toBe("failure");
  });

  test("and the status are not turned green by a re-run against an older base", async () => {
    const { github, origin, openPullRequest, run, startRun, verdicts } = await hostDesk();
    const pullRequest = openPullRequest(HARMLESS);
    const older = pullRequest.event();
    const olderRun = startRun(older);
    origin.commit({ "evals/more.yml": [{ id: "brief", prompt: "Be brief.", expect: { refuse: true } }] });
    expect((await run(pullRequest.event())).exitCode).toBe(1);

    expect((await run(older, { run: olderRun, attempt: 2 })).exitCode).toBe(0);
    expect(verdicts()[0]).toContain("Blocked");
    expect(github.statusOf(pullRequest.live.head.sha).state).toBe("failure");
  });

  test("with on-change is opened by a finding alone, and then kept up to date", async () => {
    const { openPullRequest, run, verdicts } = await hostDesk();
    const options = { inputs: { comment: "on-change" } };
    const pullRequest = openPullRequest(HARMLESS);
    await run(pullRequest.event(), options);
    expect(verdicts()).toEqual([]);
    await run(pullRequest.push(breaking("calendar")), options);
    await run(pullRequest.push(HARMLESS), options);
    expect(verdicts()).toEqual([expect.stringContaining("Pass")]);
  });

  test.each([
    ["stored it", true],
    ["lost it", false],
  ])("is posted once when GitHub answers 502 and has %s", async (_, stored) => {
    const { github, openPullRequest, run, verdicts } = await hostDesk();
    const pullRequest = openPullRequest(HARMLESS);
    github.intercept = (request, { body }) => {
      if (!/^POST .*\/comments$/.test(request)) return undefined;
      github.intercept = () => undefined;
      if (stored) github.addComment(pullRequest.number, BOT, body);
      return [502, { message: "Bad Gateway" }];
    };
    const { outputs } = await run(pullRequest.event());

    expect(verdicts()).toEqual([expect.stringContaining("Pass")]);
    expect(outputs["comment-url"]).toBe(github.comments[0].html_url);
  });

  test("with never is not written, and every run measures", async () => {
    const { github, openPullRequest, run } = await hostDesk();
    const event = openPullRequest(HARMLESS).event();
    await run(event, { inputs: { comment: "never" } });
    const again = await run(event, { inputs: { comment: "never" } });

    expect(again.calls).toBeGreaterThan(0);
    expect(again.summary).toContain("Pass");
    expect(github.comments).toEqual([]);
  });

  test("is one for each suite of a monorepo, as are the status, the artifacts and the folder", async () => {
    const files = { ...deskFiles({ name: "billing" }, "agents/one/"), ...deskFiles({}, "agents/two/") };
    const { github, openPullRequest, run, verdicts } = await hostDesk({ files });
    const pullRequest = openPullRequest({
      "agents/one/prompt.md": breaking("maps")["prompt.md"],
      "agents/two/prompt.md": "Help.",
    });
    const event = pullRequest.event();
    const one = await run(event, { inputs: { config: "./agents/one/passgate.yml" } });
    const two = await run(event, {
      inputs: { config: "agents/two/passgate.yml" },
      run: one.run,
      workspace: one.workspace,
    });

    expect(verdicts()).toEqual([
      expect.stringMatching(/Blocked.*billing/),
      expect.stringMatching(/Pass.*agents\/two/),
    ]);
    expect(github.statuses.map(({ context, state }) => `${context} ${state}`)).toEqual([
      "passgate/billing failure",
      "passgate/agents/two success",
    ]);
    expect(github.artifacts.named(/./)).toHaveLength(4);
    expect(one.outputs["result-path"]).not.toBe(two.outputs["result-path"]);
    expect(one.log).toContain("file=agents/one/evals/desk.yml");

    const invalid = await run(pullRequest.push({ "agents/one/passgate.yml": "name: other\nagent: [" }), {
      inputs: { config: "agents/one/passgate.yml" },
    });
    expect(invalid.exitCode).toBe(2);
    expect(verdicts()).toHaveLength(2);
    expect(github.statuses.at(-1)).toMatchObject({ context: "passgate/billing", state: "failure" });
  });

  test("and the summary fit GitHub's limits with 1,000 failing tasks, and keep the verdict and the links", async () => {
    const tasks = Array.from({ length: 1000 }, (_, index) => ({
      id: `${"a-long-name-".repeat(7)}${index}`,
      prompt: "Check my calendar.",
      expect: { refuse: true },
    }));
    const reply = ({ instructions }) => (instructions.includes("calendar") ? "" : "I can't do that.");
    const files = { ...deskFiles({ trials: 1, concurrency: 32 }), "evals/desk.yml": tasks };
    const { openPullRequest, run, verdicts } = await hostDesk({ files, reply });
    const event = openPullRequest(breaking("calendar")).event();
    const step = await run(event);

    expect(step.exitCode, step.log).toBe(1);
    expect(Buffer.byteLength(verdicts()[0])).toBeLessThan(65_000);
    expect(Buffer.byteLength(step.summary)).toBeLessThan(1024 * 1024);
    expect(step.log.match(/^::error/gm).length).toBeLessThanOrEqual(10);
    expect(await run(event)).toMatchObject({ exitCode: 1, calls: 0 });
    for (const text of [verdicts()[0], step.summary]) {
      expect(text).toContain("Blocked");
      expect(text).toContain(step.outputs["artifact-url"]);
    }
  }, 300_000);
});

describe("outcome files", () => {
  const outcomes = (passed) =>
    [
      "name,trial,passed",
      ...Array.from({ length: 80 }, (_, row) => `t${row % 20},${Math.floor(row / 20)},${passed(row)}`),
    ].join("\n");

  test("take the place of a suite, with no checkout, config or key, and can be accepted", async () => {
    const { github, openPullRequest, runAction, verdicts } = await hostDesk({
      files: { "README.md": "Ours." },
    });
    const pullRequest = openPullRequest({ "agent.py": "pass" });
    const event = pullRequest.event();
    const workspace = tempDir();
    writeFiles(workspace, { "base.csv": outcomes(() => true), "head.csv": outcomes((row) => row % 20 > 5) });
    const options = {
      workspace,
      inputs: {
        "base-outcomes": "base.csv",
        "head-outcomes": "head.csv",
        metric: "refusal",
        k: "2",
        "task-column": "name",
      },
    };
    const step = await runAction(event, options);

    expect(step.exitCode, step.log).toBe(1);
    expect(step.result.metrics.refusal).toMatchObject({ finding: "regressed", k: 2, tasks: 20 });
    expect(verdicts()).toEqual([expect.stringContaining("Blocked")]);
    expect(github.statusOf(pullRequest.live.head.sha).state).toBe("failure");

    await runAction(pullRequest.comment("owner", "/passgate accept a cheaper model"));
    expect((await runAction(event, { ...options, run: step.run, attempt: 2 })).outputs.verdict).toBe("pass");
  });

  test("that are missing are a usage error", async () => {
    const { openPullRequest, runAction } = await hostDesk();
    const step = await runAction(openPullRequest(HARMLESS).event(), {
      inputs: { "head-outcomes": "head.csv" },
    });

    expect(step.exitCode).toBe(2);
    expect(step.summary).toContain("head.csv");
  });
});
