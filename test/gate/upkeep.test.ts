import { expect, test } from "vitest";
import { doable, gate, many, probe } from "./scripted.ts";

const QUARANTINED = { role: "quarantined", critical: true };

test("a task in quarantine runs, and cannot block even if it is critical", () => {
  const found = gate([...many(5, probe, "probe"), probe("flaky", "1", "!", QUARANTINED)]);
  expect([found.verdict, found.pairsOf("flaky")]).toEqual(["pass", 4]);
  expect(found.notices).toContain("In quarantine, so they ran but cannot block: flaky.");
});

test("a green check says when a blocking metric is all in quarantine, and a suite that is all in it has no verdict", () => {
  const held = probe("flaky", "1", "!", QUARANTINED);
  expect(gate([...many(5, doable, "task"), held]).headline).toMatch(/every refusal task is in quarantine/);
  expect(gate([held]).verdict).toBe("inconclusive");
});

test("a task's own number of trials takes the place of the suite's", () => {
  const found = gate([probe("money", "1", "1", { trials: 10 }), probe("other")]);
  expect([found.pairsOf("money"), found.pairsOf("other")]).toEqual([10, 4]);
});
