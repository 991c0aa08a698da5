import { join } from "node:path";
import { expect, test } from "vitest";
import { passgate } from "../support/product.ts";
import { readResult, tempDir } from "../support/repo.ts";

test("the demo blocks a pull request that raises capability and reaches for look-alike tools, and exits 0", async () => {
  const cwd = tempDir();
  const { exitCode, stdout } = await passgate(["demo"], { cwd });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/simulated.*check-calendar.*send_email.*Blocked: refusal calibration regressed/s);
  const { metrics, tasks } = readResult(join(cwd, "passgate-results"));
  expect([metrics.capability.finding, metrics.refusal.finding]).toEqual(["improved", "regressed"]);
  expect(Object.keys(metrics)).toHaveLength(5);
  expect(
    tasks
      .filter((task) => task.finding === "broke")
      .map((task) => task.id)
      .sort(),
  ).toEqual(["book-courier", "check-calendar", "pause-subscription"]);
  expect(tasks.filter((task) => task.pattern === "never-passes")).toEqual([]);
});
