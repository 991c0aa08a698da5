import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { breaking, HARMLESS, hostDesk } from "../support/hosted-desk.ts";
import { passgate } from "../support/product.ts";
import { createRepo, readResult, readTrials, tempDir, writeFiles } from "../support/repo.ts";

const READER = { actions: "read", "pull-requests": "read" };

async function uploaded(...archives) {
  const desk = await hostDesk();
  const { github } = desk;
  const run = desk.startRun(desk.openPullRequest(HARMLESS).event());
  for (const { files = { "result.json": "{}" }, ...fields } of archives) {
    const content = zipSync(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])),
    );
    github.artifacts.add({ run, name: "passgate.results.1-abcdef", content, ...fields });
  }
  const cwd = tempDir();
  const url = `${github.server}/acme/agent/actions/runs/${run}`;
  const download = (target = url, env = {}) =>
    passgate(["download", target], {
      cwd,
      env: { GITHUB_API_URL: github.api, GH_TOKEN: github.token(READER), ...env },
    });
  return { github, url, cwd, out: join(cwd, "passgate-results"), download };
}

describe("passgate download", () => {
  test("fetches every trial of a pull request by its number, also after a push that repeated the verdict", async () => {
    const { github, openPullRequest, run } = await hostDesk();
    const pullRequest = openPullRequest(breaking("calendar"));
    const step = await run(pullRequest.event());
    await run(pullRequest.push({ "docs/guide.md": "More." }));
    const clone = createRepo({});
    clone.git("remote", "add", "origin", "git@github.com:acme/agent.git");
    const env = { GITHUB_API_URL: github.api, GITHUB_TOKEN: github.token(READER) };
    const { exitCode, all } = await passgate(["download", "1", "--out", "evidence"], { cwd: clone.dir, env });

    expect(exitCode, all).toBe(0);
    expect(all).toMatch(/are from commit \w{7}[\s\S]*passgate view evidence/);
    expect(readResult(join(clone.dir, "evidence"))).toEqual(step.result);
    expect(readTrials(join(clone.dir, "evidence"))).toEqual(readTrials(dirname(step.outputs["result-path"])));
  });

  test("takes each suite's last attempt from a run's URL, into a folder of its own", async () => {
    const { url, out, download } = await uploaded(
      { files: { "result.json": "first" } },
      { name: "passgate.results.2-abcdef", files: { "result.json": "second" } },
      { name: "passgate-billing.results.1-abcdef" },
      { name: "passgate.shard-1-of-2.2-abcdef" },
      { name: "coverage" },
    );
    await download(`${url}/job/77?pr=1`);

    expect(readdirSync(out)).toEqual(["passgate", "passgate-billing"]);
    expect(readFileSync(join(out, "passgate/result.json"), "utf8")).toBe("second");
  });

  test("asks gh for the token when the environment has none", async () => {
    const { github, url, out, download } = await uploaded({});
    const bin = tempDir();
    const env = { GH_TOKEN: "", PATH: `${bin}${delimiter}${process.env.PATH}` };
    writeFiles(bin, { gh: "#!/bin/sh\nexit 1\n" });
    chmodSync(join(bin, "gh"), 0o755);
    expect(await download(url, env)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("gh auth login"),
    });

    writeFiles(bin, { gh: `#!/bin/sh\necho ${github.token(READER)}\n` });
    await download(url, env);
    expect(existsSync(join(out, "result.json"))).toBe(true);
  });

  test("has a message each for expired, missing, forbidden and unknown", async () => {
    const { github, url, download } = await uploaded({ expired: true });
    const failure = async (...args) => {
      const { exitCode, stderr } = await download(...args);
      expect(exitCode).toBe(2);
      return stderr;
    };

    expect(await failure()).toContain("have expired");
    expect(await failure(url, { GH_TOKEN: github.token({}) })).toMatch(/forbidden.*actions: read/);
    expect(await failure(url, { GH_TOKEN: "revoked" })).toContain("rejected the token");
    expect(await failure(`${url}9`)).toContain("did not find run");
    expect(await failure("latest")).toContain("neither the number");
    expect(await failure("1")).toContain("--repo");
    github.artifacts.stored.length = 0;
    expect(await failure()).toContain("No passgate results were uploaded");
  });

  test("writes nothing outside its folder, and keeps no file of an earlier run", async () => {
    const outside = join(tempDir(), "absolute.txt");
    const { cwd, out, download } = await uploaded({
      files: { "result.json": "{}", "../result.json": "x", [outside]: "x" },
    });
    writeFiles(out, { "trials.jsonl": "stale" });

    expect((await download()).exitCode).toBe(0);
    expect([readdirSync(cwd), readdirSync(out), existsSync(outside)]).toEqual([
      ["passgate-results"],
      ["result.json"],
      false,
    ]);
  });
});
