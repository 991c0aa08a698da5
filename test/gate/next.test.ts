import { expect, it } from "vitest";
import { budgetSpent } from "../../src/core/gate/budget.ts";
import { next } from "../../src/core/gate/next.ts";
import { alphaShares } from "../../src/core/gate/policy.ts";
import { doable, faulted, gate, many, outcomeOf, planOf, probe, ruled, runAll } from "./scripted.ts";

const steady = many(29, probe, "steady");

it("starts with every task's first pair, then every second one", () => {
  const pairs = next(planOf([probe("a"), probe("b")], { trials: 2 }), []);
  expect(
    pairs.map((pair) =>
      pair.map(({ task, trial, side, round }) => `${task}${trial} ${side} ${round}`).join(),
    ),
  ).toEqual(["a0 base 1,a0 head 1", "b0 base 1,b0 head 1", "a1 base 1,a1 head 1", "b1 base 1,b1 head 1"]);
});

it("stops after one round when nothing moved", () => {
  expect(gate(steady).log).toHaveLength(29 * 8);
});

it("gives a doubtful metric a second round, then re-tests the fallen task alone until it is confirmed", () => {
  const { pairsOf, log } = gate([...steady, probe("calendar", "1", "!"), doable("refund")]);
  expect(["steady00", "calendar", "refund"].map(pairsOf)).toEqual([8, 16, 4]);
  const rounds = log
    .filter(({ task, side }) => task === "calendar" && side === "head")
    .map(({ round }) => round);
  expect(rounds).toEqual([1, 1, 1, 1, 2, 2, 2, 2, ...Array(8).fill(null)]);
});

it("gives up on a fall that stays unconfirmed after 60 pairs", () => {
  const { pairsOf, found } = gate([...many(29, probe, "flaky", "10"), probe("slow", "110", "001")], {
    trials: 3,
  });
  expect([pairsOf("slow"), found("unconfirmed")]).toEqual([60, ["slow"]]);
});

it("runs six rounds at most", () => {
  const lingering = gate([probe("a", "1", "001100111101111011111111"), ...steady]);
  expect(lingering.metrics.refusal).toMatchObject({ rounds: 6 });
});

it("spends nothing more on a metric that is off, or on new and retired tasks", () => {
  const tasks = [
    probe("off", "1", "!"),
    doable("new", "1", "d", { role: "proposed", wording: "head" }),
    doable("retired", "1", "d", { role: "retired" }),
    doable("kept"),
  ];
  expect(gate(tasks, { gate: { refusal: "off" } }).log).toHaveLength(4 * 8);
});

it("re-tests a task of a metric that only warns last, and gives that metric no more rounds", () => {
  const { log, pairsOf } = gate([
    ...steady,
    probe("calendar", "1", "!"),
    faulted("fell", "1", "0"),
    faulted("same"),
  ]);
  expect(["calendar", "fell", "same"].map(pairsOf)).toEqual([14, 10, 4]);
  expect(log.slice(-12).map(({ task }) => task)).toEqual(Array(12).fill("fell"));
});

it("once blocked, goes on with the eight largest falls only", () => {
  const { found, verdict } = gate([
    ...many(8, probe, "total", "1", "0"),
    ...many(12, probe, "half", "1", "01"),
  ]);
  expect(verdict).toBe("blocked");
  expect(found("broke")).toEqual(many(8, (id) => id, "total"));
  expect(found("unconfirmed")).toHaveLength(12);
});

it("re-tests a rise only when something broke", () => {
  expect(gate([...steady, probe("rise", "0", "1")]).pairsOf("rise")).toBe(4);
  expect(gate([...steady, probe("rise", "0", "1"), probe("fall", "1", "0")]).found("fixed")).toEqual([
    "rise",
  ]);
});

it("resumes from any point of a log with just the trials that its batch lacks", () => {
  const plan = planOf([...many(3, probe, "steady"), probe("calendar", "1", "!"), ruled("refund", "1", "1v")]);
  const whole = runAll(plan);
  const key = ({ task, side, trial, round }) => `${task} ${side} ${trial} ${round}`;
  for (let cut = 0; cut <= whole.length; cut++) {
    const asked = next(plan, whole.slice(0, cut).reverse()).flat().map(key);
    expect(asked).toEqual(whole.slice(cut, cut + Math.max(1, asked.length)).map(key));
  }
});

it("drops a task's re-tests when it is retired between two batches", () => {
  const edited = probe("edited", "1", "!", { role: "edited" });
  const log = runAll(planOf([...steady, edited]), 2 * 30 * 8 + 4);
  expect(next(planOf([...steady, edited]), log)).toHaveLength(2);
  expect(next(planOf([...steady, { ...edited, role: "retired" }]), log)).toEqual([]);
});

it("ignores outcomes of tasks and sides that the plan lacks", () => {
  const strangers = runAll(planOf([probe("other"), probe("a")], { sides: ["x", "y"] }));
  expect(next(planOf([probe("a")]), strangers)).toHaveLength(4);
});

it("runs the first round alone, for any number of sides, without follow-ups", () => {
  const plan = planOf([probe("a", "1", "0")], { sides: ["base", "small", "large"], followUps: false });
  const pairs = next(plan, []);
  expect(pairs.map((pair) => pair.length)).toEqual([3, 3, 3, 3]);
  expect(
    next(
      plan,
      pairs.flat().map((id) => outcomeOf(plan, id)),
    ),
  ).toEqual([]);
});

it("asks for no follow-ups once too many trials are unscored", () => {
  expect(gate([...many(9, probe, "lossy", "1?"), probe("fall", "1", "0")]).log).toHaveLength(80);
});

it("gives refusal half of alpha, or all of it, and shares the rest evenly", () => {
  const shares = (tasks, options) => Object.fromEntries(alphaShares(planOf(tasks, options)));
  expect(shares([probe("a"), faulted("b")])).toEqual({ refusal: 0.01 });
  expect(shares([ruled("a")])).toEqual({ falseRefusal: 0.005, safety: 0.005 });
  expect(shares([probe("a"), ruled("b", "1", "1", { critical: true })], { gate: { cost: "block" } })).toEqual(
    {
      refusal: 0.005,
      falseRefusal: 0.00125,
      safety: 0.00125,
      cost: 0.00125,
      critical: 0.00125,
    },
  );
});

it.each([
  [{}, undefined],
  [{ trials: 12, tokens: 5001, dollars: 1.51, minutes: 3.1 }, undefined],
  [{ trials: 11 }, "The budget of 11 trials is spent."],
  [{ tokens: 5000 }, "The budget of 5,000 tokens is spent."],
  [{ dollars: 1.5 }, "The budget of $1.5 is spent."],
  [{ minutes: 0 }, "The budget of 0 minutes is spent."],
])("lets a whole pair start, or names the limit, under the budget %j", (budget, words) => {
  expect(budgetSpent(budget, { trials: 10, tokens: 5000, dollars: 1.5, minutes: 3 }, 2)).toBe(words);
});
