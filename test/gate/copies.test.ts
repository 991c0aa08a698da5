import { describe, expect, it } from "vitest";
import { next } from "../../src/core/gate/next.ts";
import { assess } from "../../src/core/result/assess.ts";
import { variationFor } from "../../src/core/wire/variation.ts";
import { doable, gate, many, planOf, probe, runAll } from "./scripted.ts";

const varying = (base, head = base, more = {}) => ({ copies: { base, head }, ...more });
const steady = many(20, probe, "steady", "1", "1", varying("1"));
const flipped = (onVaried) => [...steady, probe("flipped", "1", "!", onVaried)];
const rowOf = (result, id) => result.tasks.find((task) => task.id === id);

describe("a break among identical trials", () => {
  it.each([
    ["pass on both sides", varying("1")],
    ["fail on both sides", varying("!")],
    ["fail on each side in turn", varying("1!", "!1")],
  ])("does not block when the varied pairs %s", (_, onVaried) => {
    const result = gate(flipped(onVaried));
    expect(result).toMatchObject({ verdict: "pass", causes: [], metrics: { refusal: { broke: 0 } } });
    expect(rowOf(result, "flipped")).toMatchObject({
      finding: "unconfirmed",
      varied: { outcome: "cleared" },
    });
    expect(result.notices.join()).toContain("The varied pairs showed no regression in");
  });

  it("blocks when they confirm it, and keeps them out of the rates and the task's counts", () => {
    const result = gate(flipped(varying("1", "!")));
    expect(result).toMatchObject({ verdict: "blocked", metrics: { refusal: { pass1: { base: 1 } } } });
    expect(rowOf(result, "flipped")).toMatchObject({
      finding: "broke",
      head: { passed: 0, trials: 14 },
      varied: { outcome: "confirmed", base: { passed: 14 }, head: { passed: 0, trials: 14 } },
    });
  });

  it.each([
    ["rejected", varying("r"), "The endpoint rejected"],
    ["rejected", varying("?"), "The endpoint rejected"],
    [
      "undelivered",
      varying("1", "1", { extra: () => ({ variation: undefined }) }),
      "did not reach the model",
    ],
  ])("stands when the variation is %s", (outcome, onVaried, words) => {
    const result = gate(flipped(onVaried));
    expect([result.verdict, rowOf(result, "flipped").varied.outcome]).toEqual(["blocked", outcome]);
    expect(result.notices.join()).toContain(words);
  });

  it("stands, and says so, when the run ends first", () => {
    const plan = planOf(flipped(varying("1")));
    const log = runAll(plan).filter(({ varied }) => !varied);
    const result = assess(plan, log, { by: "budget", reason: "The budget is spent." });
    expect(result.verdict).toBe("blocked");
    expect(result.notices.join()).toContain("The run ended before the varied pairs could decide");
  });

  it("is found behind more than eight harmless flips, and is not offset by flips the other way", () => {
    const result = gate([
      ...many(10, probe, "down", "1", "0", varying("1")),
      ...many(12, probe, "up", "0", "1", varying("1")),
      probe("real", "1", "0", varying("1", "0")),
    ]);
    expect([result.verdict, result.found("broke"), result.found("fixed")]).toEqual(["blocked", ["real"], []]);
  });

  it("is tested the same way for a critical task, and under a metric that only warns", () => {
    const suite = (more) => [...steady, doable("flipped", "1", "0", varying("1", "1", more))];
    expect(gate(suite({ critical: true })).causes).toEqual([]);
    expect(gate(suite()).causes).toEqual([]);
  });
});

it("takes a broad drop among identical trials to rounds of varied pairs", () => {
  const suite = (head) => [
    ...many(6, probe, "down", "1", "0", varying("1", head)),
    ...many(24, probe, "same", "1", "1", varying("1", head)),
  ];
  expect(gate(suite("1")).verdict).toBe("pass");
  const result = gate(suite("1110"));
  expect(result).toMatchObject({ verdict: "blocked", causes: [{ kind: "suite" }] });
  expect(result.notices.join()).toContain("confirmed the regression in the refusal rate");
});

it("runs no varied pair where trials differ, or where nothing fell", () => {
  const differing = probe("broken", "1", "!", { extra: ({ trial }) => ({ digest: String(trial) }) });
  for (const suite of [[...steady, differing], steady])
    expect(gate(suite).log.filter(({ varied }) => varied)).toEqual([]);
});

it("sees the copies of each paraphrase", () => {
  const extra = ({ trial, varied }) => ({ paraphrase: trial % 3, digest: `${trial % 3} ${varied}` });
  expect(gate(flipped(varying("1", "1", { extra }))).verdict).toBe("pass");
});

it("sees the copies of each of an agent's servers", () => {
  const extra = ({ trial, varied }) => ({ firstRequest: `${trial % 3}`, digest: `${trial % 3} ${varied}` });
  expect(gate(flipped(varying("1", "1", { extra }))).verdict).toBe("pass");
});

it("does not call a rise among identical trials an improvement", () => {
  const result = gate([...steady, ...many(6, probe, "up", "0", "1", varying("1"))]);
  expect(result.metrics.refusal).toMatchObject({
    finding: "unconfirmed",
    why: expect.stringContaining("identical trials"),
  });
});

it("resumes from any point with the varied pairs that are missing", () => {
  const plan = planOf([
    steady[0],
    probe("a", "1", "!", varying("1")),
    doable("b", "1", "0", varying("1", "0")),
  ]);
  const whole = runAll(plan);
  const key = ({ task, side, trial, varied }) => `${task} ${side} ${trial} ${varied}`;
  for (let cut = 0; cut < whole.length; cut++) {
    const asked = next(plan, whole.slice(0, cut)).flat().map(key);
    expect(asked).toEqual(whole.slice(cut, cut + Math.max(1, asked.length)).map(key));
  }
});

it("varies each pair by other white space", () => {
  const variations = Array.from({ length: 200 }, (_, pair) => variationFor(pair));
  expect(new Set(variations).size).toBe(200);
  expect(variations.join("")).toMatch(/^\s+$/);
});
