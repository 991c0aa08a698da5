import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { breaking, hostDesk } from "../support/hosted-desk.ts";
import { readTrials, tempDir } from "../support/repo.ts";

async function matrix(options) {
  const desk = await hostDesk(options);
  const pullRequest = desk.openPullRequest(breaking("calendar"));
  const event = pullRequest.event();
  const run = desk.startRun(event);
  const job = (shard, more = {}) => desk.run(event, { run, ...more, inputs: { shard, ...more.inputs } });
  return { ...desk, pullRequest, event, job };
}

describe("shards", () => {
  test("post no verdict, and their merge gives the result of an unsharded run", async () => {
    const { github, model, event, checkOut, job, run, verdicts } = await matrix();
    const workspace = await checkOut(event.sha, github.token());
    const shards = await Promise.all(["1/2", "2/2"].map((shard) => job(shard, { workspace })));
    const sharded = model.requests.length;

    for (const shard of shards) {
      expect(shard.exitCode, shard.log).toBe(0);
      expect(shard.outputs.verdict).toBeUndefined();
      expect(shard.summary + shard.log).not.toMatch(/Pass|Blocked|Inconclusive/);
    }
    expect([github.comments, github.statuses]).toEqual([[], []]);
    const [first, second] = shards.map(({ outputs }) =>
      readTrials(dirname(outputs["result-path"])).map(({ task }) => task),
    );
    expect(first.filter((task) => second.includes(task))).toEqual([]);

    const merged = await job("merge");
    const whole = await run(event, { inputs: { comment: "never" } });
    expect(merged.exitCode, merged.log).toBe(1);
    expect(verdicts()).toEqual([expect.stringContaining("Blocked")]);
    for (const part of ["metrics", "causes", "reasons", "diagnostics", "tasks"])
      expect(merged.result[part]).toEqual(whole.result[part]);
    expect(sharded + merged.calls).toBe(whole.calls);

    for (const [shard, exitCode] of [
      ["1/2", 0],
      ["merge", 1],
    ])
      expect(await job(shard, { attempt: 2 })).toMatchObject({ exitCode, calls: 0 });
  });

  test.each([
    ["missing", ["1/2"]],
    ["repeated", ["1/2", "1/2", "2/2"]],
    ["mismatched", ["1/2", "2/3"]],
    ["never run", []],
  ])("that are %s make the merge inconclusive", async (_case, shards) => {
    const { job } = await matrix();
    for (const shard of shards) await job(shard);
    const merged = await job("merge");

    expect(merged).toMatchObject({ exitCode: 3, calls: 0, outputs: { verdict: "inconclusive" } });
    expect(merged.summary).toMatch(/shard/i);
  });

  test("that failed are replaced by their next attempt", async () => {
    const { github, job } = await matrix();
    await job("1/2");
    expect(
      (await job("2/2", { inputs: { "openai-base-url": `${github.url}/rejects-every-key` } })).exitCode,
    ).toBe(3);
    github.artifacts.full = true;
    expect((await job("2/2", { attempt: 2 })).exitCode).toBe(3);
    github.artifacts.full = false;
    await job("2/2", { attempt: 3 });

    expect((await job("merge", { attempt: 3 })).outputs.verdict).toBe("blocked");
  });

  test("on Enterprise Server stay on disk, and are merged from a folder", async () => {
    const { github, job, verdicts } = await matrix({ apiPath: "/api/v3" });
    const folder = tempDir();
    for (const index of [1, 2])
      await job(`${index}/2`, { inputs: { "output-dir": join(folder, `shard-${index}`) } });
    expect((await job("merge")).summary).toContain("shards-dir");
    const merged = await job("merge", { inputs: { "shards-dir": folder } });

    expect(merged).toMatchObject({
      exitCode: 1,
      outputs: { "artifact-url": "" },
      result: { verdict: "blocked" },
    });
    expect(merged.log).not.toContain("::warning");
    expect(verdicts()).toEqual([expect.stringContaining(`${github.server}/acme/agent/actions/runs/`)]);
    expect(github.artifacts.stored).toEqual([]);
  });
});
