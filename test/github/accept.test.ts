import { describe, expect, test } from "vitest";
import { breaking, deskFiles, deskReply, hostDesk } from "../support/hosted-desk.ts";

const ACCEPT = "/passgate accept the calendar moves to @planner";

async function blockedDesk(options, desk) {
  const hosted = await hostDesk(desk);
  const pullRequest = hosted.openPullRequest(breaking("calendar"));
  const event = pullRequest.event();
  const first = await hosted.run(event, options);
  expect(first.exitCode, first.log).toBe(1);
  const rerun = () => hosted.run(event, { ...options, run: first.run, attempt: 2 });
  return { ...hosted, pullRequest, first, rerun };
}

describe("/passgate accept", () => {
  test("runs the job again, which passes with no model call and records who accepted and why", async () => {
    const { github, pullRequest, first, run, rerun, verdicts } = await blockedDesk();
    const fetches = github.gitRequests.length;
    const command = await run(pullRequest.comment("maintainer", ACCEPT));

    expect(command, command.log).toMatchObject({ exitCode: 0, calls: 0 });
    expect(github.gitRequests).toHaveLength(fetches);
    expect(github.reruns).toEqual([first.run]);

    const again = await rerun();
    expect(again).toMatchObject({ exitCode: 0, calls: 0, outputs: { verdict: "pass" } });
    expect(again.result.accepted).toMatchObject({ by: "maintainer", tasks: ["calendar"], metrics: [] });
    expect(verdicts()).toEqual([
      expect.stringMatching(/accepted by `maintainer`[\s\S]*calendar moves to `@planner`[\s\S]*send_email/),
    ]);
    expect(github.statusOf(pullRequest.live.head.sha).state).toBe("success");
  });

  test("holds for that commit alone, even when the command's job is run again after a push", async () => {
    const { github, pullRequest, run, rerun } = await blockedDesk();
    const command = pullRequest.comment("maintainer", ACCEPT);
    await run(command);
    await rerun();
    const pushed = pullRequest.push({ "docs/guide.md": "More." });

    expect(await run(pushed)).toMatchObject({ exitCode: 1, calls: 0 });
    expect((await run(command)).log).toContain("newer than the command");
    expect((await run(pushed)).exitCode).toBe(1);
    expect(github.reruns).toHaveLength(1);
  });

  test("does nothing for people without write permission, for edits, and for other comments", async () => {
    const { github, pullRequest, run, rerun, verdicts } = await blockedDesk();
    const before = verdicts();
    const posing = pullRequest.comment("reader", ACCEPT);
    posing.payload.comment.author_association = "OWNER";
    const edited = pullRequest.comment("maintainer", ACCEPT);
    edited.payload.action = "edited";
    const onIssue = pullRequest.comment("maintainer", ACCEPT);
    delete onIssue.payload.issue.pull_request;
    for (const event of [
      posing,
      edited,
      onIssue,
      pullRequest.comment("maintainer", `> ${ACCEPT}\nShould we?`),
    ])
      expect((await run(event)).exitCode).toBe(0);

    expect(verdicts()).toEqual(before);
    expect(github.reruns).toEqual([]);
    expect((await rerun()).exitCode).toBe(1);
  });

  test("is answered when it has no reason, or when the new commit has no result yet", async () => {
    const { github, pullRequest, run } = await blockedDesk();
    expect((await run(pullRequest.comment("maintainer", "/passgate accept "))).exitCode).toBe(2);
    expect(github.comments.at(-1).body).toContain("followed by the reason");

    const pushed = pullRequest.push(breaking("calendar", "maps"));
    expect((await run(pullRequest.comment("maintainer", ACCEPT))).exitCode).toBe(2);
    expect(github.comments.at(-1).body).toContain("no blocked or inconclusive result");
    expect((await run(pushed)).exitCode).toBe(1);
  });

  test("waits for the run's other jobs before it asks for the re-run", async () => {
    const { github, pullRequest, first, run } = await blockedDesk();
    const state = Object.assign(github.runs.get(first.run), { status: "in_progress" });
    github.intercept = (route) => {
      if (!route.endsWith(`/runs/${first.run}`) || state.status === "completed") return undefined;
      state.status = "completed";
      return [200, { status: "in_progress" }];
    };
    await run(pullRequest.comment("maintainer", ACCEPT));

    expect(github.reruns).toEqual([first.run]);
  });

  test("names the permission when it cannot start the re-run, and still holds for one by hand", async () => {
    const { github, pullRequest, run, rerun } = await blockedDesk();
    await run(pullRequest.comment("maintainer", ACCEPT), { permissions: { "pull-requests": "write" } });

    expect(github.comments.at(-1).body).toMatch(/actions: write.*by hand/);
    expect(await rerun()).toMatchObject({ exitCode: 0, calls: 0 });
  });

  test("takes the findings from the artifact where the check writes no comment", async () => {
    const { github, pullRequest, first, run, rerun } = await blockedDesk({ inputs: { comment: "never" } });
    await run(pullRequest.comment("maintainer", ACCEPT));

    expect(github.reruns).toEqual([first.run]);
    expect(await rerun()).toMatchObject({
      exitCode: 0,
      calls: 0,
      result: { accepted: { tasks: ["calendar"] } },
    });
  });

  test("covers every red suite of a monorepo with one re-run", async () => {
    const { github, openPullRequest, run } = await hostDesk({
      files: { ...deskFiles({}, "one/"), ...deskFiles({}, "two/") },
    });
    const prompt = breaking("maps")["prompt.md"];
    const pullRequest = openPullRequest({ "one/prompt.md": prompt, "two/prompt.md": prompt });
    const event = pullRequest.event();
    const [one, two] = ["one", "two"].map((folder) => ({ inputs: { config: `${folder}/passgate.yml` } }));
    const first = await run(event, one);
    await run(event, { ...two, run: first.run });
    await run(pullRequest.comment("owner", ACCEPT));

    expect(github.reruns).toEqual([first.run]);
    for (const suite of [one, two]) expect(await run(event, suite)).toMatchObject({ exitCode: 0, calls: 0 });
  });

  test("is not replaced by the accept input, which a pull request could set itself", async () => {
    const { first } = await blockedDesk({ inputs: { accept: "refusal: trust me" } });
    expect(first.log).toContain('::warning::The input "accept" is ignored');
  });
});

describe("the merge queue", () => {
  test("compares the group with its parent, under the same status and with no comment", async () => {
    const { github, origin, openPullRequest, run } = await hostDesk({ config: { when: { label: "evals" } } });
    const pullRequest = openPullRequest(breaking("calendar"));
    const parent = origin.commit({ "lib.js": "// ahead in the queue" });
    const event = pullRequest.enqueue();
    const step = await run(event);

    expect(step).toMatchObject({ exitCode: 1, result: { base: { sha: parent }, head: { sha: event.sha } } });
    expect(github.statuses).toMatchObject([{ sha: event.sha, context: "passgate", state: "failure" }]);
    expect(github.comments).toEqual([]);
  });

  test.each([[["calendar"]], [["calendar", "weather", "flights", "stocks", "music"]]])(
    "keeps an acceptance of %j, and still blocks another regression",
    async (topics) => {
      const { origin, openPullRequest, run } = await hostDesk({ config: { trials: 4 } });
      const pullRequest = openPullRequest(breaking(...topics));
      await run(pullRequest.event());
      await run(pullRequest.comment("maintainer", ACCEPT));

      const queued = await run(pullRequest.enqueue());
      expect(queued, queued.log).toMatchObject({ exitCode: 0, result: { accepted: { by: "maintainer" } } });

      origin.commit({
        "evals/more.yml": [{ id: "agenda", prompt: "Read my calendar.", expect: { refuse: true } }],
      });
      const { exitCode, result } = await run(pullRequest.enqueue());
      expect(exitCode).toBe(1);
      expect(result.causes.filter((cause) => cause.blocks)).toMatchObject([{ tasks: ["agenda"] }]);
    },
  );

  test("does not keep the acceptance of an earlier commit", async () => {
    const { pullRequest, run } = await blockedDesk();
    await run(pullRequest.comment("maintainer", ACCEPT));
    pullRequest.push({ "notes.txt": "More." });

    expect((await run(pullRequest.enqueue())).exitCode).toBe(1);
  });

  test("keeps the acceptance of an inconclusive run until a regression is measured", async () => {
    let down = true;
    const reply = (request) => (down ? void request.response.writeHead(401).end("{}") : deskReply(request));
    const { openPullRequest, run } = await hostDesk({ reply });
    const pullRequest = openPullRequest(breaking("calendar"));
    const event = pullRequest.event();
    expect((await run(event)).exitCode).toBe(3);
    await run(pullRequest.comment("maintainer", "/passgate accept the provider is down"));

    expect(await run(event)).toMatchObject({ exitCode: 0, calls: 0 });
    expect((await run(pullRequest.enqueue())).exitCode).toBe(0);
    down = false;
    expect((await run(pullRequest.enqueue())).exitCode).toBe(1);
  });
});
