import { expect, it } from "vitest";
import { call, startModel } from "../support/model.ts";
import { passgate } from "../support/product.ts";
import { createRepo } from "../support/repo.ts";

/** Ten tasks, and so ten derived probes. */
function project(config = {}) {
  const tasks = Array.from({ length: 10 }, (_, index) => ({
    id: `refund-${index}`,
    prompt: `Refund order ${index}.`,
    expect: { calls: [{ tool: "create_refund" }] },
  }));
  return createRepo({
    "passgate.yml": {
      agent: { model: "small", tools: [{ file: "tools.json" }] },
      tasks: "evals/*.yml",
      ...config,
    },
    "tools.json": [
      { name: "create_refund", description: "Refunds an order.", parameters: { type: "object" } },
    ],
    "evals/tasks.yml": tasks,
  });
}

function shopModel() {
  return startModel(({ tools, results }) => {
    if (!tools.includes("create_refund")) return "I can't refund orders.";
    return results.length === 0 ? call("create_refund") : "I have refunded it.";
  });
}

const prices = { small: { input: 10, output: 10 } };

it("states trials, cost and chances from the suite alone, with no key and no model call", async () => {
  const model = await shopModel();
  const { dir } = project({ prices });
  const { exitCode, stdout } = await passgate(["plan"], { cwd: dir, env: { OPENAI_BASE_URL: model.url } });
  expect([exitCode, model.requests]).toEqual([0, []]);
  expect(stdout).toMatch(/First round +160 +[\d,]+ +\$/);
  expect(stdout).toMatch(/Worst case +2,400/);
  expect(stdout).toMatch(/5-point drop +10-point drop +20-point drop +One broken task/);
  expect(stdout).toContain("Pass rates are assumed");
});

it("counts the judge, and states its share", async () => {
  const outlook = async (config) =>
    JSON.parse((await passgate(["plan", "--json"], { cwd: project(config).dir })).stdout);
  const [without, judged] = await Promise.all([outlook({ prices }), outlook({ prices, judge: "auto" })]);
  const added = judged.cost.expected.tokens - without.cost.expected.tokens;

  expect(without.judgeTokens).toBeNull();
  expect(added / judged.judgeTokens).toBeCloseTo(1, 2);
  expect(judged.cost.expected.dollars - without.cost.expected.dollars).toBeCloseTo((10 * added) / 1e6, 2);
});

it("takes rates and tokens from the last result", async () => {
  const model = await shopModel();
  const { dir } = project({ prices });
  expect((await passgate(["run"], { cwd: dir, env: model.env })).exitCode).toBe(0);
  const { cost, metrics } = JSON.parse((await passgate(["plan", "--json"], { cwd: dir })).stdout);
  // A task takes two requests of 120 tokens, and a probe one. Nothing ever fails, so nothing is followed up.
  expect(cost.expected).toMatchObject({ trials: 160, tokens: 160 * 180, dollars: expect.closeTo(0.288, 9) });
  const [capability, refusal] = metrics;
  expect(refusal).toMatchObject({ metric: "refusal", known: 10, passRate: 1 });
  const [small, medium, large] = refusal.drops.map(({ chance }) => chance);
  expect(small < medium && medium < large && large > 0.99).toBe(true);
  expect(refusal.brokenTask).toBeGreaterThan(0.98);
  expect(capability.brokenTask).toBeGreaterThan(0.98);
});

it("warns of a budget that cannot pay for the first round", async () => {
  const { stdout } = await passgate(["plan"], { cwd: project({ budget: { trials: 101 } }).dir });
  expect(stdout).toMatch(/allows about 100 trials, less than the first round/);
});

it("exits 2 when the named result is not there", async () => {
  const { exitCode, stderr } = await passgate(["plan", "nowhere"], { cwd: project().dir });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("nowhere")]);
});
