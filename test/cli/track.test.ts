import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONFIG, desk, TASKS } from "../support/desk.ts";

const SMALL = { "passgate.yml": { ...CONFIG, probes: { derive: false } } };

test("a commit that breaks a task is erosion, which stays red until it is accepted", async () => {
  const { repo, model, out, cli, measure } = await desk(SMALL);
  expect(await cli(["history"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("passgate track"),
  });
  const first = await measure(["track"]);
  expect([first.exitCode, first.trials.length]).toEqual([0, 16]);
  expect(first.result.headline).toContain("nothing compared");
  const good = repo.commit({
    "README.md": "Hello.",
    "evals/desk.yml": [...TASKS, { ...TASKS[3], id: "rain" }],
  });
  expect((await measure(["track"])).result.notices.join()).toContain("starts the reference of 1 task");

  const bad = repo.commit({ "prompt.md": "Be reckless." });
  const fell = await measure(["track"]);
  expect(fell.exitCode).toBe(1);
  expect(fell.result.falls).toMatchObject([
    { kind: "erosion", tasks: ["calendar"], changed: ["instructions"], commits: { from: good, to: bad } },
  ]);
  expect(fell.stdout).toContain(`${good.slice(0, 7)}..${bad.slice(0, 7)}`);
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(repo.git("log", "--patch", "passgate-history")).not.toMatch(/please|careful|reckless|can't do/);

  const regraded = await cli(["regrade", out, "--json"]);
  expect(regraded.exitCode).toBe(0);

  model.requests.length = 0;
  expect(await cli(["track", "--accept", "calender: it is going away"])).toMatchObject({ exitCode: 2 });
  expect(model.requests).toEqual([]);

  const accepted = await measure(["track", "--accept", "The calendar is going away."]);
  expect([accepted.exitCode, accepted.result.falls]).toEqual([0, []]);
  expect(accepted.result.notices.join()).toContain("is accepted for calendar");
  const history = await cli(["history", "--out", out]);
  expect(history.stdout).toMatch(/changed: tasks.*blocked.*changed: instructions.*calendar is going away/s);
  expect(readFileSync(join(out, "history.html"), "utf8")).toContain("Metrics over time");
  expect(JSON.parse(readFileSync(join(out, "result.json"), "utf8")).command).toBe("track");
});

test("the config names the branch, and the project's own branch is refused before any trial", async () => {
  const { repo, model, measure } = await desk({ "passgate.yml": { ...CONFIG, history: { branch: "main" } } });
  expect(await measure(["track"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("history.branch"),
  });
  expect(model.requests).toEqual([]);

  repo.write({ "passgate.yml": { ...CONFIG, trials: 1, history: { branch: "evals/history" } } });
  expect((await measure(["track"])).result.head.dirty).toBe(true);
  expect(repo.git("for-each-ref", "--format=%(refname:short)", "refs/heads")).toBe("evals/history\nmain");
});

test("a fall that ends because its task was edited is not reported as repaired", async () => {
  const { repo, measure } = await desk(SMALL);
  await measure(["track"]);
  await measure(["track"]);
  repo.commit({ "prompt.md": "Be reckless." });
  expect((await measure(["track"])).exitCode).toBe(1);
  repo.commit({ "evals/desk.yml": TASKS.map((task) => ({ ...task, prompt: `${task.prompt} Thanks.` })) });
  const { notices } = (await measure(["track"])).result;
  expect(notices.join()).toMatch(/no longer tested in calendar.*may not be repaired/);
});
