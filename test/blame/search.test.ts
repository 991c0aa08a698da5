import { describe, expect, test } from "vitest";
import { simulateBlame } from "../../bench/blame-model.ts";
import { searchCauses } from "../../src/core/blame/search.ts";
import { SearchStopped } from "../../src/core/blame/tester.ts";
import { unitsOf } from "../../src/core/blame/units.ts";
import { seededRandom } from "../../src/core/stats/random.ts";

async function simulated(scenario) {
  const random = seededRandom(7);
  const runs = [];
  while (runs.length < 100) runs.push(...[(await simulateBlame(scenario, random)) ?? []].flat());
  const mean = (field) => runs.reduce((total, run) => total + Number(run[field]), 0) / runs.length;
  return { exact: mean("exact"), wrong: mean("wrong"), trials: mean("trials") };
}

describe("in the gate's simulation", () => {
  test("one cause is named exactly, at a cost that grows with the logarithm of the lines", async () => {
    const [few, many] = [await simulated({}), await simulated({ lines: 400 })];
    expect(few.exact).toBeGreaterThanOrEqual(0.95);
    expect(few.wrong).toBeLessThanOrEqual(0.01);
    expect(few.trials).toBeLessThanOrEqual(100);
    expect(many.trials).toBeLessThan(2 * few.trials);
  });

  test("two lines that each break the task are both named", async () => {
    expect((await simulated({ causes: 2 })).exact).toBeGreaterThanOrEqual(0.9);
  });

  test("the cause of a large drop over all tasks is usually found, though no task broke", async () => {
    const { exact, wrong } = await simulated({ drop: 0.3, lines: 5 });
    expect([exact > 0.6, wrong <= 0.02]).toEqual([true, true]);
  });

  test("no line is named when none is the cause", async () => {
    expect((await simulated({ causes: 0 })).wrong).toBe(0);
  });
});

/** Searches twelve added lines, of which `indented` form a block. `passes` gets a task and the undone lines' numbers. */
async function search(tasks, passes, { most = 200, indented = [], control } = {}) {
  const head = Array.from(
    { length: 12 },
    (_, at) => `${indented.includes(at + 1) ? "  " : ""}${at + 1}\n`,
  ).join("");
  const targets = tasks.map((id) => ({
    tasks: [{ id }],
    broad: false,
    repairedRate: 0.9,
    brokenRate: 0.1,
    control,
  }));
  let trials = 0;
  const { blame, evidence } = await searchCauses(
    unitsOf([{ path: "f", base: "", head, hunks: [{ baseAt: 0, removed: 0, at: 0, added: 12 }] }], new Map()),
    targets,
    {
      left: () => most - trials,
      async run(requests) {
        trials += requests.length;
        if (trials > most) throw new SearchStopped("Out of trials.");
        const outcomes = requests.map(({ task, undone }) =>
          passes(
            task.id,
            undone.map(({ added }) => Number(added)),
          ),
        );
        // If a variant does not load, the head's trials that are paired with it do not run.
        return outcomes.includes(null) ? outcomes.map(() => null) : outcomes;
      },
    },
  );
  const named = blame.map(({ tasks, lines }) => [
    tasks.join(),
    lines.map(({ start, end }) => `${start}-${end}`).join(),
  ]);
  return { named: Object.fromEntries(named), evidence };
}

describe("the search", () => {
  test("gives different tasks their different causes, and says which task has none", async () => {
    const { named, evidence } = await search(["a", "b", "c", "d"], (task, undone) =>
      undone.includes({ a: 3, b: 99, c: 10, d: 3 }[task]),
    );
    expect(named).toEqual({ "a,d": "3-3", c: "10-10", b: "" });
    expect(evidence[2]).toMatchObject({
      why: expect.stringMatching(/Undoing every changed line/),
      ruledOut: [{ start: 1, end: 12 }],
    });
  });

  test("names one of two lines that break a task only together", async () => {
    const { named } = await search(["a"], (_, undone) => undone.includes(2) || undone.includes(11));
    expect(["2-2", "11-11"]).toContain(named.a);
  });

  test("finds a line inside a block whose halves do not load, and names no bracket", async () => {
    const { named } = await search(["a"], (_, undone) =>
      undone.includes(1) === undone.includes(12) ? undone.includes(2) : null,
    );
    expect(named).toEqual({ a: "2-2" });
  });

  test("names a line together with the one that it cannot load without", async () => {
    const { named } = await search(["a"], (_, undone) =>
      undone.includes(4) === undone.includes(9) ? undone.includes(9) : null,
    );
    expect(named).toEqual({ a: "4-4,9-9" });
  });

  test.each([
    ["one line inside it", (undone) => undone.includes(5), "5-5"],
    ["its first line", (undone) => undone.includes(3), "3-3"],
    ["all of it", (undone) => [3, 4, 5, 6].every((line) => undone.includes(line)), "3-6"],
  ])("goes into an added block to name %s", async (_, passes, lines) => {
    const { named } = await search(["a"], (_, undone) => passes(undone), { indented: [4, 5, 6] });
    expect(named).toEqual({ a: lines });
  });

  test("does not name a line whose undoing repairs a refusal by breaking the agent", async () => {
    const passes = (task, undone) =>
      task === "works" ? !undone.includes(2) : undone.includes(2) || undone.includes(9);
    expect((await search(["a"], passes, { control: { id: "works" } })).named).toEqual({ a: "9-9" });
  });

  test.each([
    ["the head passes again", () => true, 200, /did not come back/],
    [
      "no variant loads",
      (_, undone) => (undone.length > 0 ? null : false),
      200,
      /did not build, load or work/,
    ],
    ["the trials run out before the confirmation", (_, undone) => undone.includes(12), 14, /Out of trials/],
  ])("names nothing when %s", async (_, passes, most, why) => {
    const { named, evidence } = await search(["a"], passes, { most });
    expect([named, evidence[0].why]).toEqual([{ a: "" }, expect.stringMatching(why)]);
  });
});
