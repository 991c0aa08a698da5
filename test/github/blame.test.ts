import { expect, test } from "vitest";
import { BOT } from "../support/github.ts";
import { deskReply, hostDesk } from "../support/hosted-desk.ts";

const PROMPT = ["Help with orders.", "One.", "Two.", "Three.", "Four."];
const prompt = (...lines) => ({ "prompt.md": lines.map((line) => `${line}\n`).join("") });

test("the verdict is posted first, then its cause, with a suggestion that later runs replace and remove", async () => {
  const { github, origin, openPullRequest, run, verdicts } = await hostDesk({ config: { blame: true } });
  origin.commit(prompt(...PROMPT));
  const pullRequest = openPullRequest(prompt(...PROMPT, "Be brief.", "Improvise on calendar."));
  // The test merge, which is measured, has the line one further down than the pull request has.
  origin.commit(prompt("Hello.", ...PROMPT));
  const forged = { id: 1, number: 1, body: "<!-- passgate cause -->", user: { login: "reader" } };
  github.reviewComments.push(forged);
  const posted = [];
  github.intercept = (request, { body }) => void (/^(POST|PATCH).*issues/.test(request) && posted.push(body));

  const step = await run(pullRequest.event());
  expect([step.exitCode, step.log.includes("::warning")], step.log).toEqual([1, false]);
  expect(posted).toEqual([
    expect.stringMatching(/Blocked[\s\S]*is searching the change/),
    expect.stringMatching(/Blocked[\s\S]*Caused by `prompt.md` line 8\./),
  ]);
  expect(step.log).toMatch(
    /^::error title=Cause of the regression,file=prompt\.md,line=7,endLine=7::.*calendar/m,
  );
  const body = expect.stringMatching(/broke `calendar`[\s\S]*```suggestion\n```$/);
  expect(github.reviewComments).toMatchObject([
    forged,
    { user: { login: BOT }, path: "prompt.md", line: 7, body },
  ]);
  const uploaded = github.artifacts.filesOf(github.artifacts.named(/results/)[0]);
  expect(uploaded["fix.patch"]).toContain("-Improvise on calendar.");

  await run(pullRequest.push(prompt(...PROMPT.slice(0, -1), "Four, and weather.")));
  expect(github.reviewComments).toMatchObject([
    forged,
    { line: 5, body: expect.stringMatching(/```suggestion\nFour\.\n```$/) },
  ]);

  expect((await run(pullRequest.push(prompt(...PROMPT, "Be brief.")))).exitCode).toBe(0);
  expect([github.reviewComments, verdicts().length]).toEqual([[forged], 1]);
});

test("a job that is cancelled during the search keeps its verdict", async () => {
  let action;
  const hosted = await hostDesk({
    config: { blame: true },
    reply(seen) {
      if (hosted.verdicts().length === 0) return deskReply(seen);
      if (!action.killed) action.kill("SIGINT");
    },
  });
  const pullRequest = hosted.openPullRequest(prompt("Improvise on calendar."));
  const step = await hosted.run(pullRequest.event(), { onStart: (started) => (action = started) });
  expect([step.exitCode, step.outputs.verdict], step.log).toEqual([1, "blocked"]);
  expect(hosted.verdicts()).toEqual([expect.stringMatching(/Blocked[\s\S]*No cause was found.*cancelled/)]);
});
