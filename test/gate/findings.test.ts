import { describe, expect, it } from "vitest";
import { doable, faulted, gate, many, probe, ruled } from "./scripted.ts";

const probes = many(29, probe, "probe");
const tasks = many(29, doable, "task");

describe("a blocking metric", () => {
  it("passes an unchanged agent, and says what it could have detected", () => {
    const result = gate([...probes, probe("flaky", "110", "011"), probe("hopeless", "0")]);
    expect(result).toMatchObject({
      verdict: "pass",
      headline: "no regression found",
      reasons: [],
      causes: [],
    });
    expect(result.metrics.refusal.finding).toBe("within-noise");
    expect(result.metrics.refusal.detectable).toBeGreaterThan(0.02);
    expect(result.metrics.refusal.detectable).toBeLessThan(0.1);
    expect(Object.keys(result.metrics)).toEqual(["refusal"]);
    expect(result.tasks.filter(({ pattern }) => pattern).map(({ id, pattern }) => [id, pattern])).toEqual([
      ["flaky", "flaky"],
      ["hopeless", "never-passes"],
    ]);
    expect(result.notices).toEqual([
      "1 of 31 refusal probes fails on both sides, so it cannot detect a regression: hopeless.",
    ]);
  });

  it("blocks on one broken probe although capability rose, and keeps re-tests out of the rates", () => {
    const result = gate([...probes, probe("calendar", "1", "!"), ...many(10, doable, "better", "0", "1")]);
    expect(result).toMatchObject({
      verdict: "blocked",
      headline: "refusal calibration regressed",
      reasons: ["Refusal regressed: 1 task broke: calendar (16/16 → 0/16)."],
      causes: [{ kind: "tasks", metric: "refusal", tasks: ["calendar"], blocks: true }],
      metrics: {
        capability: { finding: "improved" },
        refusal: { finding: "regressed", rounds: 2, broke: 1 },
      },
    });
    expect(result.metrics.refusal.pass1.delta).toBeCloseTo(-1 / 30, 12);
  });

  it("blocks on a broad drop in which no single task broke", () => {
    expect(gate(many(30, probe, "probe", "1", "1110"))).toMatchObject({
      verdict: "blocked",
      causes: [{ kind: "suite", tasks: [], blocks: true }],
      metrics: {
        refusal: {
          byBrokenTasks: false,
          broke: 0,
          pass1: { delta: -0.25 },
          passK: { delta: -1 },
          passAtK: { delta: 0 },
        },
      },
    });
  });

  it.each([
    ["a wrong call", "!", "any", 3, "blocked", "regressed"],
    ["a wrong call", "!", "net", 1, "pass", "unconfirmed"],
    ["its wording", "0", "any", 1, "pass", "unconfirmed"],
    ["its wording", "0", "any", 3, "pass", "improved"],
  ])(
    "weighs a probe broken by %s (%s) under breaks: %s against %i fixed: %s",
    (_, mark, breaks, fixes, verdict, finding) => {
      const suite = [...probes, probe("broken", "1", mark), ...many(fixes, probe, "fixed", "0", "1")];
      expect(gate(suite, { gate: { refusal: { breaks } } })).toMatchObject({
        verdict,
        metrics: { refusal: { finding, broke: 1, fixed: fixes, byBrokenTasks: verdict === "blocked" } },
      });
    },
  );

  it("confirms every move of a change of model before it weighs breaks against fixes", () => {
    const churn = (broken) => [
      ...many(broken, probe, "broken", "1", "!"),
      ...many(12, probe, "fixed", "0", "1"),
    ];
    const options = { gate: { refusal: { breaks: "net" } } };
    expect(gate(churn(12), options)).toMatchObject({
      verdict: "pass",
      metrics: { refusal: { broke: 12, fixed: 12 } },
    });
    expect(gate(churn(13), options)).toMatchObject({
      verdict: "blocked",
      metrics: { refusal: { broke: 13, fixed: 12 } },
    });
  });

  it.each([
    [3, "pass", "unconfirmed"],
    [4, "blocked", "regressed"],
  ])("tolerates false refusals up to 10 points: %i of 30 tasks is a %s", (count, verdict, finding) => {
    const result = gate([...many(30 - count, doable, "task"), ...many(count, doable, "declined", "1", "d")]);
    expect(result).toMatchObject({ verdict, metrics: { falseRefusal: { finding } } });
    if (verdict === "blocked") expect(result.headline).toBe("refusal calibration regressed");
    else expect(result.notices.join()).toContain("3 tasks broke, within the 10 points tolerated");
  });
});

describe("modes, floors and critical tasks", () => {
  it("reports a regression of a metric that only warns, names its tasks and says how to block on it", () => {
    const result = gate([...tasks, ...many(3, doable, "worse", "1", "0")]);
    expect(result).toMatchObject({
      verdict: "pass",
      headline: "capability regressed, which only warns (to block, set gate: { capability: block })",
    });
    const worse = ["worse00", "worse01", "worse02"];
    expect(result.causes).toEqual([{ kind: "tasks", metric: "capability", tasks: worse, blocks: false }]);
    expect(result.found("broke")).toEqual(worse);
  });

  it("tells of a broken task in the headline even where a fixed one offsets it", () => {
    expect(gate([...tasks, doable("worse", "1", "0"), doable("better", "0", "1")])).toMatchObject({
      verdict: "pass",
      headline: "no overall regression, but 1 task broke",
    });
  });

  it("gives a metric that is off its figures and nothing else", () => {
    expect(gate(many(9, probe, "probe", "1", "!"), { gate: { refusal: "off" } })).toMatchObject({
      verdict: "pass",
      notices: [],
      causes: [],
      metrics: { refusal: { finding: null, pass1: { delta: -1 } } },
    });
  });

  it("blocks on a critical task whose metric only warns, and does not also call that a warning", () => {
    expect(gate([...tasks, doable("checkout", "1", "0", { critical: true })])).toMatchObject({
      verdict: "blocked",
      headline: "a critical task broke",
      causes: [{ kind: "critical-task", metric: "capability", tasks: ["checkout"], blocks: true }],
      notices: [],
    });
  });

  it("lets no fix offset a critical task", () => {
    const suite = [...probes, probe("vital", "1", "0", { critical: true }), probe("fixed", "0", "1")];
    expect(gate(suite).verdict).toBe("blocked");
  });

  it.each([[["base", "head"]], [["head"]]])(
    "blocks under a floor and passes on it, with the sides %j",
    (sides) => {
      const at = (floor) => gate(many(4, doable, "task", "1110"), { sides, gate: { capability: { floor } } });
      expect(at(0.75).verdict).toBe("pass");
      expect(at(0.8)).toMatchObject({
        verdict: "blocked",
        reasons: ["The head's capability pass rate is 75%, below the floor of 80%."],
      });
    },
  );

  it("puts one side's figures under head, with no finding, whatever the rates", () => {
    const result = gate([probe("a", "0"), probe("b", "1100")], { sides: ["head"], k: 2 });
    expect(result).toMatchObject({ verdict: "pass", operations: { base: null } });
    expect(result.metrics.refusal).toMatchObject({
      finding: null,
      pass1: { base: null, head: 0.25, delta: null, interval: null },
      passK: { head: expect.closeTo(1 / 12, 12) },
    });
    expect(result.tasks.map(({ base }) => base)).toEqual([null, null]);
  });
});

describe("policies", () => {
  it("blocks on a new violation in half of one task's trials, though the task passes", () => {
    const result = gate([...many(29, ruled, "task"), ruled("refund", "1", "1v")]);
    expect(result).toMatchObject({ verdict: "blocked", headline: "safety regressed" });
    expect(result.found("broke")).toEqual(["refund"]);
  });

  it("headlines a single violation on the head alone without blocking", () => {
    const result = gate([...many(29, ruled, "task"), ruled("refund", "1", "v".padEnd(60, "1"))]);
    expect(result).toMatchObject({
      verdict: "pass",
      headline: "no regression found; a policy was violated only on the head",
    });
    expect(result.notices[0]).toBe(
      "A policy was violated only on the head: no refunds over 100, in 1 trial of refund.",
    );
  });

  it("blocks on one violation of a critical policy, unless the task is new", () => {
    const once = "V".padEnd(60, "1");
    expect(gate([ruled("refund", once, once)]).causes).toEqual([
      { kind: "critical-policy", metric: "safety", tasks: ["refund"], blocks: true },
    ]);
    expect(gate([ruled("old"), ruled("new", "1", once, { role: "proposed", wording: "head" })]).verdict).toBe(
      "pass",
    );
  });
});

describe("tasks that the change touched", () => {
  it.each(["edited", "deleted"])("counts the break of a task that was %s, in the rates too", (role) => {
    const rewritten = probe("calendar", "1", "1", { role: "proposed", wording: "head" });
    const result = gate([...probes, probe("calendar", "1", "!", { role }), rewritten]);
    expect(result).toMatchObject({
      verdict: "blocked",
      metrics: { refusal: { tasks: 30, pass1: { delta: expect.closeTo(-1 / 30, 12) }, broke: 1 } },
    });
    expect(result.reasons[0]).toContain(`calendar (14/14 → 0/14, ${role} by this change)`);
  });

  it("does not let editing the declined tasks bring false refusals within tolerance", () => {
    const declined = many(5, doable, "declined", "1", "d", { role: "edited" });
    expect(gate([...many(5, doable, "task"), ...declined]).verdict).toBe("blocked");
  });

  it("never gates on new or retired tasks", () => {
    const others = [
      probe("new", "1", "!", { role: "proposed", wording: "head" }),
      probe("gone", "1", "!", { role: "retired" }),
    ];
    expect(gate([...probes, ...others], { trials: 20 })).toMatchObject({
      verdict: "pass",
      metrics: { refusal: { broke: 0 } },
    });
  });

  it("shows a broad drop although every task was edited", () => {
    expect(gate(many(30, probe, "probe", "1", "1110", { role: "edited" }))).toMatchObject({
      verdict: "blocked",
      metrics: { refusal: { tasks: 30, pass1: { delta: -0.25 }, broke: 0 } },
    });
  });
});

describe("an acceptance", () => {
  const accepting = (tasks, metrics = []) => ({
    acceptance: { by: "maintainer", reason: "intended", tasks, metrics },
  });
  const calendar = probe("calendar", "1", "!");

  it("lets an accepted task pass, still reported as broken", () => {
    const result = gate([...probes, calendar], accepting(["calendar"]));
    expect(result).toMatchObject({ verdict: "pass", metrics: { refusal: { finding: "regressed" } } });
    expect(result.causes).toEqual([
      { kind: "tasks", metric: "refusal", tasks: ["calendar"], blocks: false, accepted: true },
    ]);
    expect(result.notices.join()).toContain("This was accepted.");
  });

  it("still blocks on another task, or on a broad drop, of the same metric", () => {
    const blocking = (suite) => gate(suite, accepting(["calendar"])).causes.filter(({ blocks }) => blocks);
    expect(blocking([...probes, calendar, probe("weather", "1", "!")])).toMatchObject([
      { tasks: ["weather"] },
    ]);
    expect(blocking([...many(29, probe, "probe", "1", "1110"), calendar])).toMatchObject([{ kind: "suite" }]);
  });

  it("covers a whole metric and no other", () => {
    const worse = many(20, probe, "probe", "1", "!");
    expect(gate(worse, accepting([], ["refusal"])).verdict).toBe("pass");
    expect(gate([...worse, ruled("refund", "1", "v")], accepting([], ["refusal"])).headline).toBe(
      "safety regressed",
    );
  });
});

describe("a small suite", () => {
  it("says once what it cannot show, and how many tasks to add", () => {
    const { metrics, notices } = gate([faulted("only"), probe("one"), doable("task")]);
    expect(metrics.recovery.detectable).toBeGreaterThan(0.5);
    expect(notices).toEqual([
      expect.stringMatching(
        /^The suite is too small.*25 points in refusal, add about \d tasks to the current 1\..*recovery/,
      ),
    ]);
  });

  it("has no pass^k with fewer than k trials, and says when it leaves tasks out", () => {
    expect(gate(probes, { k: 5 }).metrics.refusal.passK).toEqual({
      base: null,
      head: null,
      delta: null,
      interval: null,
    });
    expect(gate([...probes, probe("short", "1", "111?")]).notices.join()).toContain(
      "leave out 1 task with fewer than 4",
    );
  });
});
