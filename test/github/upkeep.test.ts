import { expect, test } from "vitest";
import { breaking, deskFiles, hostDesk } from "../support/hosted-desk.ts";

test("the comment tells of a filter and a quarantine, which the head cannot change, and other tags are measured afresh", async () => {
  const files = deskFiles();
  const plain = files["evals/desk.yml"];
  const quarantine = { reason: "Its fixture is stale.", until: "2999-01-01" };
  const more = {
    calendar: { tags: ["smoke"], quarantine },
    weather: { tags: ["smoke"] },
    maps: { tags: ["release"] },
  };
  files["evals/desk.yml"] = plain.map((task) => ({ ...task, ...more[task.id] }));
  const { openPullRequest, run, verdicts } = await hostDesk({ files });
  const onHead = plain.map((task) => (task.id === "maps" ? { ...task, quarantine } : task));
  const pullRequest = openPullRequest({ ...breaking("calendar", "maps"), "evals/desk.yml": onHead });

  const small = await run(pullRequest.event(), { inputs: { tags: "smoke" } });
  expect(small.outputs.verdict, small.log).toBe("pass");
  expect(small.result.tasks.map(({ id }) => id).sort()).toEqual(["calendar", "weather"]);
  expect(verdicts()[0]).toMatch(/filtered by the tag smoke/);
  expect(verdicts()[0]).toMatch(
    /calendar.*2999-01-01.*Its fixture is stale|calendar.*Its fixture is stale.*2999-01-01/,
  );

  const larger = await run(pullRequest.event(), { inputs: { tags: "smoke, release" } });
  expect(larger.outputs.verdict, larger.log).toBe("blocked");
});
