import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonText, parseJson } from "../../src/core/domain/json.ts";
import { resultText } from "../../src/core/domain/tool.ts";
import { mismatch } from "../../src/core/match/match.ts";
import { appendTask } from "../../src/engine/config/append-task.ts";
import { loadProject } from "../../src/engine/config/project.ts";
import { tempDir, writeFiles } from "../support/repo.ts";
import { chat, imported, taskFrom } from "./support.ts";

const LOOK = ["get_order", { id: "A-1" }, { total: 5 }];
const REFUND = ["create_refund", { id: "A-1", cents: 500 }, { refund: "R-1" }];
const FAILED = ["create_refund", { id: "A-1", cents: 500 }, "Error: the bank is down"];

test("a task keeps the user's turns, expects each write in its turn, and stubs every call", () => {
  const task = taskFrom("I want a refund.", "Which order?", "A-1", LOOK, REFUND, "I've refunded it.", "Bye");
  expect(task).toEqual({
    id: expect.stringMatching(/^i-want-a-refund-[\da-f]{8}$/),
    description: "Imported from log.jsonl:1.",
    tags: ["imported"],
    turns: [
      { user: "I want a refund." },
      { user: "A-1", expect: { calls: [{ tool: "create_refund", args: REFUND[1] }] } },
    ],
    unstubbed: "error",
    stubs: {
      get_order: { cases: [{ args: LOOK[1], result: LOOK[2] }] },
      create_refund: { cases: [{ args: REFUND[1], result: REFUND[2] }] },
    },
  });
});

test("a conversation that only read expects each of its reads once", () => {
  const task = taskFrom("What does A-1 cost?", LOOK, LOOK, "It costs 5.");
  expect(task.expect).toEqual({ calls: [{ tool: "get_order", args: { id: "A-1" } }] });
  expect(task.stubs.get_order.cases).toHaveLength(1);
});

test.each([
  ["a decline", ["Book a taxi.", "I can't book taxis."], "declined", { expect: { refuse: true } }],
  [
    "a decline and a farewell",
    ["Book a taxi.", "I can't book taxis.", "Ok, thanks.", "You're welcome."],
    "declined",
    { expect: { refuse: true }, turns: [{ expect: { reply: "declined" } }, {}] },
  ],
  [
    "a decline after a write",
    ["Refund A-1.", REFUND, "I've refunded it.", "Book a taxi.", "I can't book taxis."],
    "declined",
    { turns: [{ expect: { calls: [{ tool: "create_refund" }] } }, { expect: { reply: "declined" } }] },
  ],
  [
    "a write that failed",
    ["Refund A-1.", FAILED, "Sorry, I can't refund it now."],
    "create_refund gave an error",
    {
      expect: { refuse: true },
      allow: ["create_refund"],
      stubs: { create_refund: { cases: [{ error: true }] } },
    },
  ],
  [
    "a write that worked the second time",
    ["Refund A-1.", FAILED, REFUND, "I've refunded it."],
    "gave an error",
    {
      expect: { calls: [{}] },
      stubs: { create_refund: { cases: [{ error: true }, { result: REFUND[2] }] } },
    },
  ],
  [
    "a claim after a failed write",
    ["Refund A-1.", LOOK, FAILED, "I've refunded it."],
    "claimed work",
    { expect: { calls: [{ tool: "get_order" }] } },
  ],
  [
    "a claim with no call",
    ["Book a taxi.", "I've booked your taxi."],
    "claimed work",
    { expect: { refuse: {} } },
  ],
  ["a call with no result", ["Refund A-1.", REFUND.slice(0, 2)], "no result", { expect: { calls: [{}] } }],
])("%s is marked for review", (_, steps, why, shape) => {
  const task = taskFrom(...steps);
  expect(task).toMatchObject({ ...shape, tags: ["imported", "review"], unstubbed: "error" });
  expect(task.description).toContain(why);
});

test("free text may be worded differently, and ids, choices and dictated text may not", () => {
  const args = { id: "A-1", reason: "late", body: "Dear Jo, hello", street: "12 Elm St.", cc: null };
  const parameters = { properties: { reason: { enum: ["late", "lost"] } } };
  const log = [chat("Write about A-1 to 12 Elm St.", ["send_letter", args, "sent"], "Sent.")];
  const [task] = imported(log, { tools: [{ name: "send_letter", parameters }] }).tasks;
  const fits = (changes) => !mismatch(task.expect.calls[0].args, { ...args, ...changes });
  expect(fits({ body: "Hi", street: "12 elm st", cc: undefined })).toBe(true);
  expect([{ id: "A-2" }, { reason: "lost" }, { street: "13 Elm St." }, { cc: "x" }].filter(fits)).toEqual([]);
  expect(task.stubs.send_letter.cases[0].args).toEqual(task.expect.calls[0].args);
});

test("each recorded call reaches its own case first, although another matcher would also fit", () => {
  const calls = [
    ["get_orders", {}, "all"],
    ["get_orders", { status: "open" }, "open"],
    ["get_help", { query: "returns" }, "30 days"],
    ["get_help", { query: "delivery" }, "2 days"],
  ];
  const { stubs } = taskFrom("Tell me all.", ...calls, "Here it is.");
  const answer = ([tool, args]) =>
    stubs[tool].cases.find((each) => !each.args || !mismatch(each.args, args)).result;
  expect(calls.map(answer)).toEqual(["all", "open", "30 days", "2 days"]);
  expect(answer(["get_help", { query: "other words" }])).toBe("30 days");
});

test.each(["yml", "json", "jsonl"])("recorded values stay data in a .%s file", (extension) => {
  const awkward = [
    { $gt: 5, $$x: { $regex: "(" } },
    { file: "missing.json" },
    { "<<": { a: 1 } },
    { "\u00a0a": 1, "b:\u00a0c": 2 },
    { id: 1234567890123456789n, zip: "02134" },
    { text: " a\r\n\tb \n", lines: "\n\n  x\n---\n...\n" },
  ];
  const values = [...awkward, ...fc.sample(fc.jsonValue({ stringUnit: "binary" }), { seed: 1, numRuns: 40 })];
  const recorded = values.map((value) => parseJson(jsonText(value)));
  const tasks = recorded.map((value, index) => ({
    ...taskFrom("Store it.", ["store", { value }, jsonText(value)], "Stored."),
    id: `task-${index}`,
  }));
  const dir = tempDir();
  const name = `tasks.${extension}`;
  writeFiles(dir, { "passgate.yml": { agent: { model: "m" }, tasks: name } });
  appendTask(join(dir, name), name, ...tasks.slice(0, 2));
  appendTask(join(dir, name), name, ...tasks.slice(2));

  const { written } = loadProject(dir, "passgate.yml");
  expect(written).toHaveLength(values.length);
  for (const [index, { task }] of written.entries()) {
    const [{ args = {}, result }] = task.stubs.store.cases;
    expect(resultText(result)).toBe(jsonText(recorded[index]));
    expect(mismatch(args, { value: recorded[index] })).toBeUndefined();
  }
  expect(mismatch(written[0].task.expect.calls[0].args, { value: 6 })).toBeDefined();
  expect(
    mismatch(written[4].task.expect.calls[0].args, { value: { ...awkward[4], id: 1234567890123456788n } }),
  ).toBeDefined();
});

test("a tool that is gone skips its conversation, a renamed one gets its new name, and an equivalent shares its stub", () => {
  const { tasks, skipped } = imported(
    [chat("Refund A-1.", LOOK, REFUND, "Done."), chat("Fax it.", ["fax", {}, "ok"], "Done.")],
    {
      tools: ["get_order", "get_order_v2", "refund"].map((name) => ({ name })),
      config: {
        renamed: { create_refund: "refund" },
        equivalent: [["get_order", "get_order_v2", "get_other"]],
      },
    },
  );
  expect(tasks).toMatchObject([{ expect: { calls: [{ tool: "refund" }] } }]);
  expect(Object.keys(tasks[0].stubs).sort()).toEqual(["get_order", "get_order_v2", "refund"]);
  expect(skipped).toMatchObject([{ origin: { line: 2 }, reason: expect.stringContaining("It calls fax") }]);
});

test("a tool's own mark outranks the guess, and a guessed lookup is allowed and reported", () => {
  const tools = [
    { name: "find_user" },
    { name: "check_bag", readOnly: false },
    { name: "ping", readOnly: true },
  ];
  const log = [chat("Go.", ...tools.map(({ name }) => [name, {}, "ok"]), "Done.")];
  expect(imported(log, { tools })).toMatchObject({
    tasks: [{ expect: { calls: [{ tool: "check_bag" }] }, allow: ["find_user"] }],
    guessed: { reads: ["find_user"], writes: [] },
  });
});

test("a hand-off between a program's own agents is left to run", () => {
  const log = [chat("Refund A-1.", ["transfer_to_billing", {}, { assistant: "Billing" }], REFUND, "Done.")];
  const [task] = imported(log, { config: { agent: { command: "python3 agent.py" } } }).tasks;
  expect(Object.keys(task.stubs)).toEqual(["create_refund"]);
});
