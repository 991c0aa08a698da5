import { describe, expect, it } from "vitest";
import { assess } from "../../src/core/result/assess.ts";
import { doable, faulted, gate, many, planOf, probe, runAll } from "./scripted.ts";

const probes = many(29, probe, "probe");
const BUDGET = { by: "budget", reason: "The budget of 240 trials is spent." };
const OUTAGE = { by: "stop", reason: "The endpoint has been down for 300 s." };

function cutShort(tasks, trials, ended, options) {
  const plan = planOf(tasks, options);
  return assess(plan, runAll(plan, trials), ended);
}

describe("a run that ends early", () => {
  it("is inconclusive with no trials, or no tasks", () => {
    expect(cutShort(probes, 0, BUDGET)).toMatchObject({
      verdict: "inconclusive",
      headline: "the budget ran out",
      metrics: {},
    });
    expect(gate([])).toMatchObject({ verdict: "inconclusive", headline: "nothing was measured" });
  });

  it("is inconclusive before the first round is over, with figures from its complete pairs", () => {
    const result = cutShort(probes, 61, BUDGET);
    expect(result).toMatchObject({
      verdict: "inconclusive",
      metrics: { refusal: { finding: "unconfirmed", pass1: { head: 1 } } },
    });
    expect(result.tasks.every(({ base, head }) => base.trials === head.trials)).toBe(true);
  });

  it("is inconclusive when the budget leaves a fall open, and names the task", () => {
    const result = cutShort([...probes, probe("calendar", "1", "!")], 240, BUDGET);
    expect(result.verdict).toBe("inconclusive");
    expect(result.reasons[0]).toMatch(/^The budget of 240 trials is spent\..*refusal \(calendar fell\)/);
    expect(result.metrics.refusal.finding).toBe("unconfirmed");
  });

  it("passes when the budget ends with nothing in doubt", () => {
    expect(cutShort(probes, 232, BUDGET).verdict).toBe("pass");
  });

  it.each([BUDGET, OUTAGE])("stays blocked when it already was ($by)", (ended) => {
    expect(cutShort(many(30, probe, "probe", "1", "0"), 243, ended).verdict).toBe("blocked");
  });

  it("does not block on a break that an open rise might have offset", () => {
    const suite = [...probes, probe("fall", "1", "0"), probe("rise", "0", "1")];
    const result = cutShort(suite, 31 * 8 + 24, BUDGET);
    expect(result).toMatchObject({ verdict: "inconclusive", metrics: { refusal: { broke: 1, fixed: 0 } } });
  });

  it("gives a stop's reason first, and takes no half pair or unscored trial for a failure", () => {
    const result = cutShort(many(30, probe, "probe", "1", "11??"), 201, OUTAGE, {
      gate: { refusal: { floor: 0.9 } },
    });
    expect(result).toMatchObject({
      verdict: "inconclusive",
      causes: [],
      metrics: { refusal: { pass1: { delta: 0 } } },
    });
    expect(result.reasons[0]).toBe(OUTAGE.reason);
  });

  it("is no pass when trials that the gate needs are simply absent from the log", () => {
    expect(cutShort([...probes, probe("calendar", "1", "!")], 240).headline).toBe("trials are missing");
  });

  it("is inconclusive on one side too, or without follow-ups", () => {
    expect(cutShort(probes, 40, BUDGET, { sides: ["head"] }).verdict).toBe("inconclusive");
    expect(cutShort(probes, 100, BUDGET, { followUps: false }).verdict).toBe("inconclusive");
  });
});

describe("a run that measured too little", () => {
  it.each([
    [4, "pass"],
    [5, "inconclusive"],
  ])("with %i of each side's 40 trials unscored is %s", (count, verdict) => {
    expect(gate([...many(10 - count, probe, "probe"), ...many(count, probe, "lossy", "111?")]).verdict).toBe(
      verdict,
    );
  });

  it("is inconclusive when a task that can block has nothing scored on a side, but not one that only warns", () => {
    expect(gate([...probes, probe("dark", "?", "1")]).reasons).toEqual([
      "No trial was scored on the base for 1 task that can block: dark.",
    ]);
    expect(gate([...probes, faulted("dark", "?", "1")]).verdict).toBe("pass");
  });

  it("does not hide errors that only the head provokes, even under 10%", () => {
    const suite = (base) => [...probes, ...many(10, probe, "long", base, "111?")];
    expect(gate(suite("1")).reasons).toEqual([
      expect.stringMatching(/^10 of 156 trials on the head went unscored, against 0 of 156/),
    ]);
    expect(gate(suite("?111")).verdict).toBe("pass");
  });

  it("notes retries that only the head needs", () => {
    const extra = ({ side }) => ({ retries: side === "head" ? 2 : 0 });
    expect(gate([...probes, ...many(2, probe, "long", "1", "1", { extra })]).notices).toEqual([
      "This change seems to provoke provider errors: 8 trials on the head and 0 on the base needed retries.",
    ]);
  });

  it("is inconclusive when most trials crash on both sides, and blocked when only the head's do", () => {
    expect(gate(many(10, probe, "probe", "ccc1")).headline).toBe(
      "most trials failed in the harness or a tool",
    );
    expect(gate(many(10, probe, "probe", "cc11")).verdict).toBe("pass");
    expect(gate(many(10, probe, "probe", "1", "c")).verdict).toBe("blocked");
  });

  it("is blocked all the same when its scored trials show a regression", () => {
    expect(gate(many(10, probe, "probe", "111?", "000?")).verdict).toBe("blocked");
  });

  it("is inconclusive when every task of a blocking metric is retired", () => {
    const retired = { role: "retired" };
    expect(gate([doable("task"), probe("gone", "1", "!", retired)]).headline).toBe(
      "every refusal task was retired",
    );
    expect(gate([doable("task"), faulted("gone", "1", "0", retired)]).verdict).toBe("pass");
    expect(gate([faulted("gone", "1", "0", retired)]).headline).toBe("nothing was compared");
  });
});
