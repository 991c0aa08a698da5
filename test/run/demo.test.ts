import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { passgate } from "../support/product.ts";
import { createRepo, readResult, tempDir } from "../support/repo.ts";
import { fixtureFiles, startShopModel } from "../support/shop-example.ts";

test("the demo blocks a pull request that raises capability and reaches for look-alike tools, and exits 0", async () => {
  const cwd = tempDir();
  const { exitCode, stdout } = await passgate(["demo"], { cwd });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/simulated.*check-calendar.*send_email.*Blocked: refusal calibration regressed/s);
  const { metrics, tasks, blame } = readResult(join(cwd, "passgate-results"));
  expect([metrics.capability.finding, metrics.refusal.finding]).toEqual(["improved", "regressed"]);
  expect(Object.keys(metrics)).toHaveLength(5);
  expect(
    tasks
      .filter((task) => task.finding === "broke")
      .map((task) => task.id)
      .sort(),
  ).toEqual(["book-courier", "check-calendar", "pause-subscription"]);
  expect(tasks.filter((task) => task.pattern === "never-passes")).toEqual([]);
  expect(blame).toMatchObject([{ found: true, lines: [{ path: "prompts/system.md", start: 6, end: 6 }] }]);
  expect(readFileSync(join(cwd, "passgate-results/comment.md"), "utf8")).toContain(
    "With only that undone, the three broken tasks pass again (14/14), and capability keeps its gain",
  );

  const repo = createRepo(fixtureFiles("shop"));
  repo.commit(fixtureFiles("shop-pr"));
  repo.git("apply", join(cwd, "passgate-results/fix.patch"));
  const env = { OPENAI_BASE_URL: await startShopModel() };
  await passgate(["compare", "--base", repo.first, "--out", cwd], { cwd: repo.dir, env });
  const fixed = readResult(cwd);
  expect(fixed.verdict).toBe("pass");
  expect(fixed.metrics.capability.pass1.delta).toBeGreaterThan(0.1);
});
