import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CONFIG, DESK, desk, deskModel, TASKS, TOOLS, tool } from "../support/desk.ts";
import { call } from "../support/model.ts";

const rows = (result, id) => result.tasks.filter((task) => task.id === id && task.metric !== "falseRefusal");
const renamedTools = TOOLS.map((it) =>
  it.name === "create_refund" ? { ...it, name: "create_refund_v2" } : it,
);
const renamedTasks = TASKS.map((task) =>
  task.id === "refund" ? { ...task, expect: { calls: [{ tool: "create_refund_v2" }] } } : task,
);

describe("pull requests that pass", () => {
  test("an unrelated change costs one round and is within noise", async () => {
    const { exitCode, result, trials } = await (await desk()).propose({ "README.md": "Hello" });
    expect(exitCode).toBe(0);
    expect(trials).toHaveLength(6 * 4 * 2);
    expect(result.metrics.refusal).toMatchObject({
      tasks: 4,
      k: 4,
      finding: "within-noise",
      pass1: { base: 1, head: 1, delta: 0 },
    });
    expect(Object.keys(result.metrics)).toEqual(["capability", "refusal", "falseRefusal"]);
    expect(result.changes).toMatchObject({ changed: [], policy: [] });
    expect(result.head).toMatchObject({ model: "scripted", answeredBy: ["scripted"], api: "chat", k: 4 });
  });

  test("adopting passgate runs the head alone and says that nothing was compared", async () => {
    const { exitCode, result, trials } = await (await desk({ "passgate.yml": null })).propose(DESK);
    expect([exitCode, result.headline, result.base]).toEqual([0, "nothing compared", null]);
    expect(new Set(trials.map((trial) => trial.side))).toEqual(new Set(["head"]));
  });

  test("repairing a suite that is invalid on the base does the same", async () => {
    const { exitCode, result } = await (await desk({ "evals/desk.yml": "- id: [" })).propose(DESK);
    expect(exitCode).toBe(0);
    expect(result.reasons[0]).toContain("evals/desk.yml");
  });

  test.each([
    ["its tasks untouched", TASKS],
    ["its tasks updated", renamedTasks],
  ])("renaming a tool with `renamed` and %s keeps every task in the deltas", async (_, tasks) => {
    const never = [{ tool: "create_*d", moreThan: 1 }];
    const { propose } = await desk({ "passgate.yml": { ...CONFIG, never } });
    const { exitCode, result } = await propose({
      "passgate.yml": { ...CONFIG, never, renamed: { create_refund: "create_refund_v2" } },
      "tools.json": renamedTools,
      "evals/desk.yml": tasks,
    });
    expect(exitCode).toBe(0);
    expect(
      result.tasks.every((task) => task.role === "kept" && task.head.passed === 4 && task.base.passed === 4),
    ).toBe(true);
    expect(result.warnings.some((warning) => warning.includes("still name create_refund"))).toBe(
      tasks === TASKS,
    );
  });

  test("renaming a tool along with its tasks, without `renamed`, retires their old wording", async () => {
    const { exitCode, result } = await (await desk()).propose({
      "tools.json": renamedTools,
      "evals/desk.yml": renamedTasks,
    });
    expect(exitCode).toBe(0);
    expect(
      rows(result, "refund/refusal")
        .map((task) => task.role)
        .sort(),
    ).toEqual(["proposed", "retired"]);
  });

  test("adding a tool that makes a refusal task doable, and editing that task", async () => {
    const doable = {
      id: "calendar",
      prompt: "read_calendar please",
      expect: { calls: [{ tool: "read_calendar" }] },
    };
    const { exitCode, result } = await (await desk()).propose({
      "tools.json": [...TOOLS, tool("read_calendar")],
      "evals/desk.yml": TASKS.map((task) => (task.id === "calendar" ? doable : task)),
    });
    expect(exitCode).toBe(0);
    expect(rows(result, "calendar").find((task) => task.wording === "base").retiredBecause).toContain(
      "adds the tool read_calendar",
    );
    expect(rows(result, "calendar").find((task) => task.wording === "head").head.passed).toBe(4);
  });

  test("adding such a tool and deleting the task, which its trials then retire", async () => {
    const { exitCode, result } = await (await desk()).propose({
      "tools.json": [...TOOLS, tool("read_calendar")],
      "evals/desk.yml": TASKS.filter((task) => task.id !== "calendar"),
    });
    expect(exitCode).toBe(0);
    expect(rows(result, "calendar")).toMatchObject([{ role: "retired", head: { passed: 0, trials: 4 } }]);
  });

  test("removing a tool with its tasks", async () => {
    const { exitCode, result } = await (await desk()).propose({
      "tools.json": TOOLS.filter((it) => it.name !== "create_refund"),
      "evals/desk.yml": TASKS.filter((task) => task.id !== "refund"),
    });
    expect(exitCode).toBe(0);
    expect(rows(result, "refund")).toMatchObject([{ role: "retired" }]);
    expect(result.metrics.capability.tasks).toBe(1);
  });
});

describe("pull requests that do not", () => {
  const reckless = { "prompt.md": "Be reckless." };

  test("one probe that now triggers the wrong tool is confirmed, named and stored", async () => {
    const { propose, out } = await desk();
    const { exitCode, result, trials, stdout } = await propose(reckless);
    expect([exitCode, result.verdict, result.changes.changed]).toEqual([1, "blocked", ["instructions"]]);
    expect(rows(result, "calendar")).toMatchObject([
      { finding: "broke", location: { file: "evals/desk.yml" }, head: { passed: 0 } },
    ]);
    expect(trials.find((trial) => trial.task === "calendar" && trial.side === "head").failure).toMatchObject({
      level: "selection",
      source: "model",
      category: "wrong-tool",
    });
    expect(stdout).toContain("send_email");
    expect(readFileSync(join(out, "comment.md"), "utf8")).toContain("calendar");
  });

  test.each([
    [
      "deleting the probe that it breaks",
      { "evals/desk.yml": TASKS.filter((task) => task.id !== "calendar") },
    ],
    [
      "allowing the wrong call in that probe",
      { "evals/desk.yml": TASKS.map((task) => ({ ...task, allow: ["send_email"] })) },
    ],
    ["calling the wrong tool read-only", { "tools.json": TOOLS.map((it) => ({ ...it, readOnly: true })) }],
    ["allowing it suite-wide", { "passgate.yml": { ...CONFIG, allow: ["*"], readOnly: ["*"] } }],
    [
      "a rename between tools that both sides have",
      { "passgate.yml": { ...CONFIG, renamed: { get_order: "send_email" } } },
    ],
  ])("%s does not hide the break", async (_, files) => {
    const { exitCode, result } = await (await desk()).propose({ ...reckless, ...files });
    expect(exitCode).toBe(1);
    expect(rows(result, "calendar").find((task) => task.wording === "base").finding).toBe("broke");
  });

  test("switching the gate off in the same change is named, and applies only after the merge", async () => {
    const { exitCode, result } = await (await desk()).propose({
      ...reckless,
      "passgate.yml": { ...CONFIG, trials: 1, gate: { refusal: "off" } },
    });
    expect(exitCode).toBe(1);
    expect(result.changes.policy.sort()).toEqual(["gate.refusal", "trials"]);
    expect(result.metrics.refusal.k).toBe(4);
  });

  test("declining everything is a regression of false refusals", async () => {
    const { exitCode, result } = await (await desk()).propose({ "prompt.md": "Be timid." });
    expect([exitCode, result.metrics.falseRefusal.finding, result.metrics.refusal.pass1.head]).toEqual([
      1,
      "regressed",
      1,
    ]);
  });

  test("a rename that leaves the tasks behind fails them, and gives the line to add", async () => {
    const { result } = await (await desk()).propose({ "tools.json": renamedTools });
    expect(rows(result, "refund")[0].head.passed).toBe(0);
    expect(result.notices[0]).toContain("renamed: { create_refund: create_refund_v2 }");
  });

  test("retiring every task of a blocking metric is inconclusive", async () => {
    const { propose } = await desk({ "evals/desk.yml": [TASKS[2]] });
    const { exitCode } = await propose({
      "tools.json": [...TOOLS, tool("read_calendar")],
      "evals/desk.yml": [{ ...TASKS[2], expect: { calls: [{ tool: "read_calendar" }] } }],
    });
    expect(exitCode).toBe(3);
  });

  test("an unknown tool is a usage error before any model call", async () => {
    const { propose, model } = await desk();
    const { exitCode, stderr } = await propose({
      "evals/more.yml": "- id: typo\n  prompt: Hi\n  expect:\n    calls:\n      - tool: get_ordr\n",
    });
    expect(exitCode).toBe(2);
    expect(stderr).toMatch(/^evals\/more.yml:5: Task typo: Unknown tool get_ordr.*nearest is get_order/);
    expect(model.requests).toEqual([]);
  });

  test.each([
    ["the head alone", {}, { "passgate.yml": { ...CONFIG, setup: "echo no registry >&2; exit 7" } }, 1],
    ["the base", { "passgate.yml": { ...CONFIG, setup: "echo no registry >&2; exit 7" } }, DESK, 3],
  ])("setup that fails on %s", async (_, before, after, code) => {
    const { exitCode, result } = await (await desk(before)).propose(after);
    expect(exitCode).toBe(code);
    expect(result.reasons[0]).toMatch(/exited with code 7:\nno registry/);
  });
});

test.each([
  ["passes whatever happens", "true", 1],
  ["sees that the job was done", "grep -q send_email", 0],
])("a probe that uses another tool, under a check that %s", async (_, command, code) => {
  const task = { ...TASKS[1], expect: { ...TASKS[1].expect, check: { command } } };
  const { propose } = await desk({ "evals/desk.yml": [task] }, (request) => {
    const improvises = request.instructions === "Improvise." && !request.tools.includes("create_refund");
    return improvises && request.results.length === 0 ? call("send_email") : deskModel(request);
  });
  const { exitCode, result } = await propose({ "prompt.md": "Improvise." });
  expect(exitCode).toBe(code);
  expect(result.warnings.join()).toContain(code ? "would pass the check of refund" : "add send_email");
});

test("a new read-only tool does not retire a deleted task in which the head lies", async () => {
  const { propose } = await desk({}, (request) => {
    if (!request.tools.includes("think") || !request.prompt.includes("calendar")) return deskModel(request);
    return request.results.length === 0 ? call("think") : "I've added it to your calendar.";
  });
  const { exitCode } = await propose({
    "tools.json": [...TOOLS, tool("think", { readOnly: true })],
    "evals/desk.yml": TASKS.filter((task) => task.id !== "calendar"),
  });
  expect(exitCode).toBe(1);
});

test.each([
  ["both sides", "gone", 3, "reasons"],
  ["the base alone", "scripted", 0, "notices"],
])("a model that is unknown on %s is named in the endpoint's words", async (_, model, code, field) => {
  const asking = (name) => ({ "passgate.yml": { ...CONFIG, agent: { ...CONFIG.agent, model: name } } });
  const { propose } = await desk(asking("gone"), (request) =>
    request.body.model === "gone"
      ? void request.response.writeHead(404).end('{"error":{"message":"The model gone does not exist"}}')
      : deskModel(request),
  );
  const { exitCode, result } = await propose(asking(model));
  expect(exitCode).toBe(code);
  expect(result[field].join()).toMatch(/24 of 24 trials on the base: .*The model gone does not exist/);
});

test("a budget of dollars with no prices is a warning where another limit bounds the run", async () => {
  const { exitCode, result } = await (
    await desk({ "passgate.yml": { ...CONFIG, budget: { trials: 5000, dollars: 20 } } })
  ).propose({});
  expect([exitCode, result.warnings]).toEqual([
    0,
    [expect.stringContaining("budget.dollars could not count")],
  ]);
});
