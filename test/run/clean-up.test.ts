import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONFIG, desk } from "../support/desk.ts";
import { tempDir } from "../support/repo.ts";

/** A killed process stays a zombie until something collects it. */
function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

const linux = test.runIf(process.platform === "linux");
const pidIn = (file) => (existsSync(file) ? Number(readFileSync(file, "utf8")) : 0);

linux("a child that leaves its process group, and whose parent has gone, ends with the run", async () => {
  const file = join(tempDir(), "pid");
  const setup = `(setsid sh -c 'echo $$ > ${file}; exec sleep 60' >/dev/null 2>&1 &); until [ -s ${file} ]; do sleep 0.02; done`;
  const { measure } = await desk({ "passgate.yml": { ...CONFIG, trials: 1, setup } });
  expect((await measure(["run"])).exitCode).toBe(0);
  await expect.poll(() => isAlive(pidIn(file))).toBe(false);
});

linux("an agent ends when passgate is killed outright, even with its environment cleared", async () => {
  const file = join(tempDir(), "pid");
  const agent = { command: `read prompt; echo $$ > ${file}; exec env -i sleep 60` };
  const { cli, out } = await desk({ "passgate.yml": { ...CONFIG, agent, concurrency: 1 } });
  const running = cli(["run", "--out", out], { TMPDIR: tempDir() });
  await expect.poll(() => isAlive(pidIn(file)), { timeout: 30_000 }).toBe(true);
  running.kill("SIGKILL");
  await running;
  await expect.poll(() => isAlive(pidIn(file)), { timeout: 10_000 }).toBe(false);
});

test("a temporary folder that cannot be used gives a message", async () => {
  const { cli, out } = await desk();
  const { exitCode, stderr } = await cli(["compare", "--base", "main", "--out", out], {
    TMPDIR: join(tempDir(), "missing"),
  });
  expect([exitCode, stderr]).toEqual([3, expect.stringContaining("Set TMPDIR")]);
  expect(stderr).not.toMatch(/^\s+at /m);
});
