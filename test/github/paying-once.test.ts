import { describe, expect, test } from "vitest";
import { breaking, deskReply, HARMLESS, hostDesk } from "../support/hosted-desk.ts";

const DOCS = { "docs/guide.md": "Read me." };

describe("watch and when", () => {
  test("a pull request that touches nothing watched is skipped with no model call, and still reports", async () => {
    const { github, openPullRequest, run } = await hostDesk();
    const pullRequest = openPullRequest(DOCS);
    const step = await run(pullRequest.event());

    expect(step).toMatchObject({
      exitCode: 0,
      calls: 0,
      outputs: { verdict: "skipped" },
      result: { verdict: "skipped" },
    });
    expect(github.statusOf(pullRequest.live.head.sha)).toMatchObject({
      state: "success",
      description: /Skipped/,
    });
  });

  test("a draft without the label waits for both, and a re-run reads them as they are now", async () => {
    const { github, openPullRequest, run } = await hostDesk({
      config: { when: { draft: false, label: "evals" } },
    });
    const pullRequest = openPullRequest(HARMLESS, { draft: true });
    const event = pullRequest.event();
    const held = await run(event);

    expect(held).toMatchObject({ exitCode: 3, calls: 0 });
    expect(github.statuses).toMatchObject([
      { state: "pending", description: expect.stringMatching(/ready and the label "evals"/) },
    ]);
    expect((await run(pullRequest.comment("maintainer", "/passgate accept in a hurry"))).exitCode).toBe(2);

    Object.assign(pullRequest.live, { draft: false, labels: [{ name: "Evals" }] });
    expect((await run(event, { run: held.run, attempt: 2 })).outputs.verdict).toBe("pass");
  });
});

describe("a verdict that trials decided", () => {
  test("is repeated with its evidence by a re-run and by a push of docs, with no model call", async () => {
    const { github, openPullRequest, run, verdicts } = await hostDesk();
    const pullRequest = openPullRequest(breaking("calendar"));
    const event = pullRequest.event();
    const first = await run(event);
    const evidence = verdicts()[0].split("\n").slice(1, -3);

    for (const again of [
      await run(event, { run: first.run, attempt: 2 }),
      await run(pullRequest.push(DOCS)),
    ]) {
      expect(again).toMatchObject({
        exitCode: 1,
        calls: 0,
        outputs: { "artifact-url": first.outputs["artifact-url"] },
      });
      expect(again.result.metrics).toEqual(first.result.metrics);
      expect(again.summary).toMatch(/Repeated with no model call[\s\S]*send_email/);
    }
    expect(verdicts()[0].split("\n")).toEqual(expect.arrayContaining(evidence));
    expect(github.statusOf(pullRequest.live.head.sha).state).toBe("failure");
  });

  test("outlives a skip, an error, a hold, an outage and another verdict", async () => {
    const reply = (request) =>
      request.instructions.includes("outage")
        ? void request.response.writeHead(401).end("{}")
        : deskReply(request);
    const { openPullRequest, run, verdicts } = await hostDesk({ config: { when: { draft: false } }, reply });
    const pullRequest = openPullRequest(breaking("calendar"));
    const exits = [(await run(pullRequest.event())).exitCode];
    for (const change of [
      { "prompt.md": "Help with orders.\n" },
      { "evals/more.yml": "[" },
      { "evals/more.yml": null, "prompt.md": "outage" },
      HARMLESS,
    ])
      exits.push((await run(pullRequest.push(change))).exitCode);
    pullRequest.live.draft = true;
    exits.push((await run(pullRequest.push(breaking("calendar")))).exitCode);
    expect(exits).toEqual([1, 0, 2, 3, 0, 3]);

    pullRequest.live.draft = false;
    expect(await run(pullRequest.event())).toMatchObject({ exitCode: 1, calls: 0 });
    expect(verdicts()).toEqual([expect.stringContaining("send_email")]);
  });

  test("is measured anew when the base's watched files or the endpoint change, but not for a new key", async () => {
    const { origin, model, openPullRequest, run } = await hostDesk();
    const pullRequest = openPullRequest(HARMLESS);
    await run(pullRequest.event());

    expect(
      (await run(pullRequest.event(), { inputs: { "openai-api-key": "sk-rotated-0123456789" } })).calls,
    ).toBe(0);
    expect(
      (await run(pullRequest.event(), { inputs: { "openai-base-url": `${model.url}/other` } })).calls,
    ).toBeGreaterThan(0);
    origin.commit({ "lib.js": "// new" });
    expect((await run(pullRequest.event())).calls).toBeGreaterThan(0);
  });

  test("is not read from a copy by another author, nor from another workflow's comment that quotes it", async () => {
    const { github, openPullRequest, run } = await hostDesk();
    const event = openPullRequest(HARMLESS).event();
    await run(event);
    const { body } = github.comments.pop();
    const copies = [
      github.addComment(1, "author", body),
      github.addComment(1, "github-actions[bot]", `You wrote:\n${body}`),
    ];
    const before = structuredClone(copies);

    expect((await run(event)).calls).toBeGreaterThan(0);
    expect(github.comments).toEqual([...before, expect.anything()]);
  });

  test.each(["release-bot", "my-app[bot]"])("is found again under the token of %s", async (login) => {
    const { github, openPullRequest, run } = await hostDesk();
    const event = openPullRequest(HARMLESS).event();
    await run(event, { login });

    expect(await run(event, { login })).toMatchObject({ exitCode: 0, calls: 0 });
    expect(github.comments).toMatchObject([{ user: { login } }]);
  });

  test("stands against a run that was rolling the same dice at the same time", async () => {
    let gate = Promise.resolve();
    const reply = async (request) => {
      if (!request.headers.authorization.includes("lucky")) return deskReply(request);
      await gate;
      return deskReply({ ...request, instructions: "" });
    };
    const { model, openPullRequest, run } = await hostDesk({ reply });
    const event = openPullRequest(breaking("calendar")).event();
    gate = expect
      .poll(() => model.requests.length, { timeout: 60_000 })
      .toBeGreaterThan(0)
      .then(() => run(event));
    const lucky = await run(event, { inputs: { "openai-api-key": "sk-lucky-0123456789" } });

    expect([(await gate).exitCode, lucky.exitCode]).toEqual([1, 1]);
  });
});
