import { expect, it } from "vitest";
import { fisherP, sharedLevel } from "../../src/core/stats/fisher-tests.ts";
import { compared, times } from "./support.ts";

const stratum = (base, head, trials = 10) => ({
  base: { passed: base, trials },
  head: { passed: head, trials },
});

/** Rows for tasks with these numbers of passes. */
const rows = (passes, trials = 10) =>
  passes.flatMap((count, task) => times(trials, (trial) => ({ task: `t${task}`, passed: trial < count })));

const steady = (trials = 10) => times(29, () => trials);

// The expected values are scipy.stats.fisher_exact's, one-sided.
it.each([
  [10, 0, 5.412544112234514e-6],
  [9, 3, 0.009883305548940234],
  [4, 6, 0.9105522960012125],
])("gives Fisher's p for %i and %i passes of 10", (base, head, p) => {
  expect(fisherP(stratum(base, head)) / p).toBeCloseTo(1, 9);
});

it("charges nothing for tasks that cannot be significant, and lowers the level for those that can", () => {
  const alone = sharedLevel([stratum(9, 2)], 0.005);
  expect(alone).toBe(fisherP(stratum(9, 2)));
  expect(sharedLevel([stratum(9, 2), ...times(500, () => stratum(10, 9))], 0.005)).toBe(alone);

  const crowded = sharedLevel([stratum(9, 2), ...times(20, () => stratum(5, 5))], 0.005);
  expect(crowded).toBe(fisherP(stratum(10, 1)));
  expect(sharedLevel([stratum(2, 9), ...times(20, () => stratum(10, 0))], 0.005)).toBe(crowded);
});

it("blocks one broken task of 30, and names it", async () => {
  const result = await compared(rows([10, ...steady()]), rows([0, ...steady()]));
  expect(result).toMatchObject({
    verdict: "blocked",
    causes: [{ kind: "tasks", tasks: ["t0"] }],
    notices: [],
  });
});

it.each([
  ["capability", "pass"],
  ["refusal", "blocked"],
  ["safety", "blocked"],
])("gives a broken and a fixed task under %s the verdict %s", async (metric, verdict) => {
  const result = await compared(rows([10, 0, ...steady()]), rows([0, 10, ...steady()]), { metric });
  expect([result.verdict, ...result.tasks.slice(0, 2).map(({ finding }) => finding)]).toEqual([
    verdict,
    "broke",
    "fixed",
  ]);
});

it("leaves a fall that chance explains unconfirmed", async () => {
  const result = await compared(rows([9, ...steady()]), rows([4, ...steady()]));
  expect([result.verdict, result.tasks[0].finding]).toEqual(["pass", "unconfirmed"]);
});

it("says when there are too few trials to name a task, and how many would do", async () => {
  const fallAt = (trials) =>
    compared(rows([trials, ...steady(trials)], trials), rows([0, ...steady(trials)], trials));
  const few = await fallAt(3);
  expect(few.verdict).toBe("pass");
  const [, enough] = /too few trials to name any capability task.*Run more: (\d+) trials/.exec(
    few.notices.join(),
  );
  expect((await fallAt(Number(enough))).tasks[0].finding).toBe("broke");
});
