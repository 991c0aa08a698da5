import { expect, it } from "vitest";
import { faulted, gate, many, probe } from "./scripted.ts";

/** The head uses `factor` times the base's tokens and time, give or take a little. */
function costing(factor, priced = () => true) {
  const extra = ({ side, trial }) => {
    const size = side === "head" ? factor + (trial % 2 ? 0.02 : -0.02) : 1;
    return {
      ms: 1000 * size,
      usage: { input: 900 * size, output: 100 * size },
      ...(priced(side) && { dollars: 0.01 * size }),
    };
  };
  return many(10, probe, "probe", "1", "1", { extra });
}

it("totals each side's use, and divides it by the successes", () => {
  const extra = ({ trial }) => ({
    ms: 100 * (trial + 1),
    usage: { input: 80, output: 20 },
    dollars: 0.5,
    retries: 1,
  });
  const { operations } = gate([faulted("a", "1", "11c?", { extra })]);
  expect(operations.head).toEqual({
    trials: 4,
    unscored: 1,
    tokens: 400,
    dollars: 2,
    tokensPerSuccess: 150,
    dollarsPerSuccess: 0.75,
    p50Ms: 200,
    p95Ms: expect.closeTo(290, 9),
    harnessFailures: 0.25,
    toolFailures: 0,
    providerFailures: 0.25,
    retries: 4,
  });
});

it("reports what is unknown as null, never as free, and says that the cost gate did nothing", () => {
  const { operations, notices } = gate(many(10, probe, "probe"), { gate: { cost: "block" } });
  expect(operations).toMatchObject({ head: { tokens: null, dollars: null, p50Ms: null }, cost: null });
  expect(notices.join()).toContain("gate.cost was not applied");
});

it("measures a rise without gating on it by default", () => {
  expect(gate(costing(2))).toMatchObject({
    verdict: "pass",
    causes: [],
    operations: { cost: { unit: "dollars", rise: expect.closeTo(1, 9), mode: "off", exceeded: false } },
  });
});

it.each([
  [{ cost: "block" }, "blocked", "cost rose"],
  [{ cost: { tolerance: 0.2 } }, "pass", "cost rose, which only warns (to block, set gate: { cost: block })"],
  [{ cost: { mode: "block", tolerance: 0.5 } }, "pass", "no regression found"],
  [{ latency: { mode: "block", tolerance: 0.4 } }, "blocked", "latency rose"],
])("judges a rise of 50%% by its interval under %j: %s", (policy, verdict, headline) => {
  expect(gate(costing(1.5), { gate: policy })).toMatchObject({ verdict, headline });
});

it("compares tokens when one side's model has no price", () => {
  const { operations } = gate(costing(1.5, (side) => side === "base"));
  expect(operations.cost).toMatchObject({ unit: "tokens", rise: expect.closeTo(0.5, 9) });
});

it("lets an accepted rise pass", () => {
  const acceptance = { by: "maintainer", reason: "a larger model", tasks: [], metrics: ["cost"] };
  expect(gate(costing(2), { gate: { cost: "block" }, acceptance }).verdict).toBe("pass");
});

it("gives a notice for a jump in steps, and blocks it only under gate.steps", () => {
  const extra = ({ side, trial }) => ({ ms: 100, requests: (side === "head" ? 5 : 2) + (trial % 2) });
  const tasks = many(10, probe, "probe", "1", "1", { extra });
  const noticed = gate(tasks);
  expect(noticed.verdict).toBe("pass");
  expect(noticed.notices).toContainEqual(expect.stringMatching(/steps in a trial rose by 120%/));
  expect(gate(tasks, { gate: { steps: "block" } })).toMatchObject({
    verdict: "blocked",
    causes: [{ kind: "steps" }],
  });
});
