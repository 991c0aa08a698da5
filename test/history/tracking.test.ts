import { describe, expect, test } from "vitest";
import { SUITES } from "../../bench/gate-model.ts";
import { shifted, simulatedAgent } from "../../bench/history-model.ts";
import { METRICS } from "../../src/core/domain/metric.ts";
import { acceptanceOf } from "../../src/core/history/acceptance.ts";
import { History } from "../../src/core/history/series.ts";
import { trendOf } from "../../src/core/history/trend.ts";
import { seededRandom } from "../../src/core/stats/random.ts";

/** An agent with a full reference. By default it passes each of 10 tasks every time. */
function tracked(rates = Array(10).fill(1), options = {}) {
  const agent = simulatedAgent(rates, seededRandom(1), { nightly: 0, ...options });
  agent.nights(7);
  return agent;
}

const steady = (random) => Array.from({ length: 30 }, () => SUITES.steady(random));
const withFirst = (agent, rate) => [rate, ...agent.rates.slice(1)];
const day = (number) => new Date(Date.UTC(2026, 0, number)).toISOString();
const referenceOf = (agent, id = "task-0", hash = "same") =>
  new History(agent.records).referenceOf({ id, hash, metric: "refusal" }).map(({ date }) => date);

describe("on the steady suite", () => {
  const months = (count, play) => {
    const random = seededRandom(5);
    const agents = Array.from({ length: count }, () => simulatedAgent(steady(random), random));
    return agents.filter((agent) => agent.nights(7) && play(agent)).length;
  };

  test("an unchanged agent stays green for a month", () => {
    expect(months(6, (agent) => agent.nights(30).some(({ red }) => red))).toBe(0);
  });

  test("a 10-point drop is caught within two runs", () => {
    const caught = months(10, (agent) => {
      agent.rates = shifted(agent.rates, -0.1);
      return agent.nights(2).some(({ red }) => red);
    });
    expect(caught).toBeGreaterThanOrEqual(9);
  });

  test("twelve merges that lose a point each are erosion, over more than the last commit", () => {
    const caught = months(10, (agent) => {
      for (let merge = 0; merge < 12; merge++) {
        agent.merge(shifted(agent.rates, -0.01));
        agent.night();
      }
      const [fall] = agent.records.at(-1).falls;
      return fall?.kind === "erosion" && fall.commits.to - fall.commits.from > 1;
    });
    expect(caught).toBeGreaterThanOrEqual(9);
  });
});

describe("the reference", () => {
  test("is the first seven runs of a task's version", () => {
    const agent = tracked();
    agent.nights(3);
    expect(referenceOf(agent)).toEqual([1, 2, 3, 4, 5, 6, 7].map(day));
    expect(referenceOf(agent, "task-0", "edited")).toEqual([]);
  });

  test("leaves out a run that measured too little, and one that fell", () => {
    const agent = simulatedAgent([1, 1, 1], seededRandom(1), { nightly: 0 });
    agent.nights(2);
    const outage = agent.night({ score: () => ({ passed: null }) });
    agent.rates = [0, 1, 1];
    const fall = agent.night();
    expect([outage.record.conclusive, outage.trials.length, fall.red]).toEqual([false, 12, true]);
    expect(referenceOf(agent)).toEqual([1, 2].map(day));
    expect(referenceOf(agent, "task-1")).toEqual([1, 2, 4].map(day));
  });

  test.each([
    ["one task", [0, ...Array(9).fill(1)], Array(10).fill(1)],
    ["the whole suite", Array(30).fill(0.7), Array(30).fill(0.95)],
  ])("moves up once %s has improved, so that a fall back is seen", (_, low, high) => {
    const agent = tracked(low);
    agent.merge(high);
    const improved = agent.nights(4).flatMap(({ record }) => record.improved ?? []);
    expect(improved).toMatchObject([{ since: day(8) }]);
    agent.merge(low);
    expect(agent.night().record.falls).toMatchObject([{ kind: "erosion", since: day(12) }]);
  });

  test("does not move up after one good day", () => {
    const agent = tracked(Array(30).fill(0.7));
    agent.night({ score: () => ({ passed: true }) });
    expect(agent.night().red).toBe(false);
  });

  test("of a broken task stays when the others improve", () => {
    const agent = tracked([1, ...Array(29).fill(0.5)]);
    agent.merge([0, ...Array(29).fill(1)]);
    expect(agent.nights(4).map(({ red }) => red)).toEqual([true, true, true, true]);
    expect([referenceOf(agent)[0], referenceOf(agent, "task-1")[0]]).toEqual([day(1), day(8)]);
  });
});

describe("a fall", () => {
  test("with no commit is drift, and names the model that answered", () => {
    const agent = tracked();
    agent.merge(agent.rates);
    agent.nights(2);
    agent.rates = withFirst(agent, 0);
    const { record, falls } = agent.night({ answeredBy: "model-2" });
    expect(record.falls).toEqual([
      {
        metric: "refusal",
        tasks: ["task-0"],
        kind: "drift",
        since: day(10),
        changed: [],
        answeredBy: { before: ["model-1"], after: ["model-2"] },
      },
    ]);
    expect(falls[0].reason).toMatch(
      /since the run of 2026-01-10.*nothing in the setup.*from model-1 to model-2/,
    );
  });

  test("that begins with another model is drift, even if a commit changed other files that day", () => {
    const agent = tracked();
    agent.merge(withFirst(agent, 0), { instructions: false });
    const [{ fall, reason }] = agent.night({ answeredBy: "model-2" }).falls;
    expect([fall.kind, reason]).toEqual([
      "drift",
      expect.stringMatching(/0000000..0000001.*cannot be ruled out/),
    ]);
  });

  test("is not dated back to a chance failure on the day before, when a harmless commit landed", () => {
    const agent = tracked();
    agent.merge(agent.rates);
    agent.night({ score: ({ task, trial }) => task === "task-0" && { passed: trial > 0 } });
    agent.rates = withFirst(agent, 0);
    expect(agent.night().record.falls).toMatchObject([{ kind: "drift", since: day(9) }]);
  });

  test("of a noisy suite and of its tasks has one date, that of the new model", () => {
    const agent = tracked(Array(20).fill(0.95));
    agent.nights(3);
    agent.rates = Array(20).fill(0.4);
    const { falls } = agent.night({ answeredBy: "model-2" }).record;
    expect(falls.map(({ since }) => since)).toEqual([day(11), day(11)]);
  });

  test("is not accepted by a run that measured too little", () => {
    const agent = tracked();
    const accepted = { by: "someone", reason: "Fine.", tasks: [], metrics: METRICS };
    agent.night({ accepted, score: () => ({ passed: null }) });
    agent.rates = withFirst(agent, 0);
    expect(agent.night().red).toBe(true);
  });

  test("stays red with its first origin while commits go on, until it is repaired", () => {
    const agent = tracked();
    agent.merge(withFirst(agent, 0));
    const { falls } = agent.night().record;
    expect(falls).toMatchObject([{ kind: "erosion", commits: { from: "0000000", to: "0000001" } }]);
    for (let night = 0; night < 10; night++) {
      agent.merge(withFirst(agent, 0.3));
      expect(agent.night().record.falls).toEqual(falls);
    }
    agent.merge(withFirst(agent, 1));
    const repaired = agent.night();
    expect([repaired.red, repaired.trials.length]).toEqual([false, 52]);
  });

  test("is not forgotten across a run that measured too little", () => {
    const agent = tracked();
    agent.rates = withFirst(agent, 0);
    const { falls } = agent.night().record;
    agent.night({ score: () => ({ passed: null }) });
    expect(agent.night().record.falls).toEqual(falls);
  });

  test("whose follow-up trials did not run is inconclusive", () => {
    const agent = tracked();
    agent.rates = withFirst(agent, 0);
    expect(agent.night({ mostTrials: 40 }).record).toMatchObject({
      verdict: "inconclusive",
      conclusive: false,
    });
  });

  test("within the tolerance is no alarm, however many tasks show it", () => {
    const agent = tracked(Array(500).fill(1));
    agent.rates = shifted(agent.rates, -0.025);
    expect(agent.night().record.falls).toEqual([]);
  });

  test.each([
    ["warn", false, "pass", 1],
    ["warn", true, "blocked", 1],
    ["off", false, "pass", 0],
    [{ tolerance: 0.2 }, false, "pass", 0],
    [{ tolerance: 0.2 }, true, "blocked", 1],
  ])("under refusal: %j, in a task that is critical: %s, gives %s", (refusal, critical, verdict, falls) => {
    const agent = tracked(undefined, { gate: { alpha: 0.01, refusal } });
    agent.plan.tasks[0].critical = critical;
    agent.rates = withFirst(agent, 0);
    const { record } = agent.night();
    expect([record.verdict, record.falls.length]).toEqual([verdict, falls]);
  });

  test("of every task re-tests only eight of them", () => {
    const agent = tracked(Array(100).fill(1));
    agent.rates = Array(100).fill(0);
    const { trials, record } = agent.night();
    expect(new Set(trials.filter(({ round }) => round === null).map(({ task }) => task)).size).toBe(8);
    expect(record.falls.map(({ tasks }) => tasks.length)).toEqual([0, 8]);
  });

  test.each([
    ["passes when its prompt is varied", { passed: true, variation: " " }, false],
    ["also fails when its prompt is varied", { passed: false, variation: " " }, true],
    ["cannot be varied", { passed: true }, true],
  ])("in identical trials of a task that %s is judged by that", (_, whenVaried, red) => {
    const score = ({ task, varied }) =>
      task === "task-0" && (varied ? whenVaried : { passed: false, digest: "same" });
    expect(tracked().night({ score }).red).toBe(red);
  });
});

const CALENDAR = [{ id: "calendar" }, { id: "calendar/refusal", derivedFrom: "calendar" }];

test.each(["calender: retired", "refusal, weather: retired"])(
  "the acceptance %j does not accept everything",
  (text) => {
    expect(() => acceptanceOf({ by: "someone", text }, CALENDAR)).toThrow("no task or metric");
  },
);

test.each([
  ["the new model is cheaper", "the new model is cheaper", [], METRICS],
  ["Model update: it is cheaper", "Model update: it is cheaper", [], METRICS],
  ["JIRA-12: it is cheaper", "JIRA-12: it is cheaper", [], METRICS],
  ["calendar/refusal, refusal: retired", "retired", ["calendar/refusal"], ["refusal"]],
  ["calendar: retired", "retired", ["calendar", "calendar/refusal"], []],
])("the acceptance %j", (text, reason, tasks, metrics) => {
  expect(acceptanceOf({ by: "someone", text }, CALENDAR)).toEqual({
    by: "someone",
    reason,
    tasks,
    metrics,
  });
});

test("the trend lists the tasks that are still flaky, longest first, and marks changes", () => {
  const agent = simulatedAgent([1, 1, 1, 1], seededRandom(1), { nightly: 0 });
  const unsteadyOn = { "task-0": [1, 2], "task-1": [9, 11, 12], "task-2": [1, 6, 12], "task-3": [12] };
  for (let night = 1; night <= 12; night++) {
    if (night === 5) agent.merge(agent.rates);
    agent.night({ score: ({ task, trial }) => ({ passed: trial > 0 || !unsteadyOn[task].includes(night) }) });
  }
  const { flaky, runs } = trendOf(agent.records);
  expect(flaky).toEqual([
    { id: "task-2", since: day(1), runs: 12, flakyRuns: 3, passed: 45, trials: 48 },
    { id: "task-1", since: day(9), runs: 4, flakyRuns: 3, passed: 13, trials: 16 },
  ]);
  expect(runs.filter(({ changed }) => changed.length > 0)).toMatchObject([
    { date: day(5), changed: ["instructions"] },
  ]);
});
