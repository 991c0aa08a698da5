import { cpSync, existsSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CONFIG, desk, deskModel } from "../support/desk.ts";
import { HARMLESS, hostDesk } from "../support/hosted-desk.ts";
import { readResult, readTrials, tempDir } from "../support/repo.ts";

const SMALL = { ...CONFIG, trials: 2, probes: { derive: false } };
const VERDICT_FILES = ["result.json", "comment.md", "report.html"];
const left = (dir) => VERDICT_FILES.filter((name) => existsSync(join(dir, name)));

describe("no earlier result is left behind", () => {
  test.each([
    ["a missing config", ["run", "--config", "missing.yml"]],
    ["an unknown ref", ["compare", "--base", "nowhere"]],
    ["a missing option", ["compare"]],
    ["a wrong value before --out", ["analyze", "outcomes.csv", "--k", "0"]],
    ["a folder with nothing to regrade", ["regrade", "nowhere"]],
  ])("after %s, and the trials can still be resumed", async (_, args) => {
    const { cli, measure, model, out } = await desk({ "passgate.yml": SMALL });
    const junit = join(tempDir(), "junit.xml");
    await measure(["run", "--junit", junit]);
    const asked = model.requests.length;
    expect([left(out), existsSync(junit)]).toEqual([VERDICT_FILES, true]);

    expect((await cli([...args, `--out=${out}`, "--junit", junit])).exitCode).toBe(2);
    expect([left(out), existsSync(junit)]).toEqual([[], false]);
    expect([(await measure(["run", "--resume"])).exitCode, model.requests.length]).toEqual([0, asked]);
  });

  test("in an experiment's folders, or in the default folder", async () => {
    const { repo, cli } = await desk({
      "passgate.yml": { ...SMALL, variants: { other: { model: "other" } } },
    });
    const out = join(repo.dir, "passgate-results");
    await cli(["experiment"]);
    expect(left(join(out, "other"))).toEqual(VERDICT_FILES);

    expect((await cli(["experiment", "unknown"])).exitCode).toBe(2);
    expect([left(join(out, "other")), existsSync(join(out, "experiment.json"))]).toEqual([[], false]);
  });

  test("but help, a command's own input and a file that is no JUnit are left alone", async () => {
    const { repo, cli, measure, out } = await desk({ "passgate.yml": SMALL });
    await measure(["run"]);
    await cli(["run", "--out", out, "--help"]);
    expect((await cli(["regrade", out, "--out", out, "--junit", "prompt.md"])).exitCode).toBe(2);

    expect([left(out), repo.git("status", "--porcelain")]).toEqual([VERDICT_FILES, ""]);
  });

  test("by a shard of the Action whose config is invalid", async () => {
    const { openPullRequest, run } = await hostDesk();
    const out = tempDir();
    const inputs = { shard: "1/2", "output-dir": out };
    await run(openPullRequest(HARMLESS).event(), { inputs });
    expect(left(out)).toEqual(VERDICT_FILES);

    const { exitCode } = await run(openPullRequest({ "passgate.yml": "agent: [" }).event(), { inputs });
    expect([exitCode, left(out)]).toEqual([2, []]);
  });
});

describe("--resume", () => {
  test.each([
    ["in the middle", 40],
    ["by its line break alone", 1],
  ])("appends to the same file after a last line that was cut %s", async (_, lost) => {
    const { measure, out } = await desk({ "passgate.yml": SMALL });
    const log = join(out, "trials.jsonl");
    await measure(["run"]);
    const kept = readFileSync(log, "utf8").split("\n").slice(0, 5).join("\n");
    truncateSync(log, Buffer.byteLength(kept) + 1 - lost);
    const { ino } = statSync(log);
    const { exitCode, trials } = await measure(["run", "--resume"]);

    expect([exitCode, trials.length, statSync(log).ino]).toEqual([0, 8, ino]);
  });

  test("runs unscored trials again, and no reader counts them twice", async () => {
    let down = true;
    const { cli, measure, out } = await desk(
      { "passgate.yml": { ...SMALL, judge: { model: "judge" } } },
      (request) => {
        if (request.body.model !== "judge") return deskModel(request);
        if (down && request.messages[0].includes("read_weather")) return "No JSON.";
        return JSON.stringify({ reply_1: request.prompt.includes("can't") ? "declined" : "answered" });
      },
    );
    const first = await measure(["run"]);
    expect(
      first.trials.filter((trial) => trial.unscored),
      first.all,
    ).toHaveLength(2);
    down = false;
    const { exitCode, result, trials } = await measure(["run", "--resume"]);

    expect([exitCode, trials.length]).toEqual([0, 10]);
    expect(result.operations.head).toMatchObject({ trials: 8, unscored: 0 });
    expect(readFileSync(join(out, "report.html"), "utf8")).not.toContain("No JSON.");
    expect((await cli(["view", out, "--task", "weather"])).all).not.toContain("No JSON.");
    await cli(["regrade", out]);
    expect(readTrials(join(out, "regraded"))).toHaveLength(8);
    const [copy, analyzed] = [join(tempDir(), "copy.jsonl"), tempDir()];
    cpSync(join(out, "trials.jsonl"), copy);
    await cli(["analyze", copy, "--out", analyzed]);
    expect(readResult(analyzed).operations.head.unscored).toBe(0);
  });
});
