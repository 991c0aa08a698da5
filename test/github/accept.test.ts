import { expect, test } from "vitest";
import { breaking, hostDesk } from "../support/hosted-desk.ts";

// These are whole journeys through the Action's process. The rules of accepting are tested in test/accept.

const ACCEPT = "/passgate accept the calendar moves to @planner";

test("/passgate accept waits for the run to end and runs its job again, which passes with no model call", async () => {
  const { github, openPullRequest, run, verdicts } = await hostDesk();
  const pullRequest = openPullRequest(breaking("calendar"));
  const event = pullRequest.event();
  const first = await run(event);
  expect(first.exitCode, first.log).toBe(1);

  const refused = await run(pullRequest.comment("maintainer", "/passgate accept "));
  expect(refused).toMatchObject({ exitCode: 2, log: expect.stringContaining("followed by the reason") });

  // Another job of the run is still in progress when the command first asks.
  const state = Object.assign(github.runs.get(first.run), { status: "in_progress" });
  github.intercept = (route) => {
    if (!route.endsWith(`/runs/${first.run}`) || state.status === "completed") return undefined;
    state.status = "completed";
    return [200, { status: "in_progress" }];
  };
  const fetches = github.gitRequests.length;
  const command = await run(pullRequest.comment("maintainer", ACCEPT));

  expect(command, command.log).toMatchObject({ exitCode: 0, calls: 0 });
  expect(github.gitRequests).toHaveLength(fetches);
  expect(github.reruns).toEqual([first.run]);

  const again = await run(event, { run: first.run, attempt: 2 });
  expect(again).toMatchObject({ exitCode: 0, calls: 0, outputs: { verdict: "pass" } });
  expect(again.result.accepted).toMatchObject({ by: "maintainer", tasks: ["calendar"], metrics: [] });
  expect(verdicts()).toEqual([
    expect.stringMatching(/accepted by `maintainer`[\s\S]*calendar moves to `@planner`[\s\S]*send_email/),
  ]);
  expect(github.statusOf(pullRequest.live.head.sha).state).toBe("success");
});

test("the merge queue compares the group with its parent, under the same status, and keeps an acceptance", async () => {
  const { github, origin, openPullRequest, run } = await hostDesk({ config: { when: { label: "evals" } } });
  const pullRequest = openPullRequest(breaking("calendar"));
  const parent = origin.commit({ "lib.js": "// ahead in the queue" });
  const event = pullRequest.enqueue();
  const step = await run(event);

  expect(step).toMatchObject({ exitCode: 1, result: { base: { sha: parent }, head: { sha: event.sha } } });
  expect(github.statuses).toMatchObject([{ sha: event.sha, context: "passgate", state: "failure" }]);
  expect(github.comments).toEqual([]);

  pullRequest.live.labels.push({ name: "evals" });
  await run(pullRequest.event());
  await run(pullRequest.comment("maintainer", ACCEPT));
  origin.commit({
    "evals/more.yml": [{ id: "agenda", prompt: "Read my calendar.", expect: { refuse: true } }],
  });
  const { exitCode, result } = await run(pullRequest.enqueue());

  expect(exitCode).toBe(1);
  expect(result.accepted).toMatchObject({ by: "maintainer", tasks: ["calendar"] });
  expect(result.causes.filter((cause) => cause.blocks)).toMatchObject([{ tasks: ["agenda"] }]);
});
