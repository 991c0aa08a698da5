import { expect, test } from "vitest";
import { chat, imported } from "./support.ts";

const refund = (prompt, id, cents = 500) =>
  chat(prompt, ["create_refund", { id, cents }, "ok"], "I've refunded it.");
const linesOf = (tasks) => tasks.map(({ description }) => Number(/:(\d+)\.$/.exec(description)[1]));

test("near-duplicates are dropped, but other words or another outcome are kept", () => {
  const { tasks, skipped } = imported([
    refund("Please refund my order A-1001 right now.", "A-1001"),
    refund("please refund my order B-77 right now!!", "B-77"),
    refund("Hi, please refund my order A-1002 right now", "A-1002"),
    refund("I was charged twice for A-1001.", "A-1001"),
    chat("Please refund my order A-1001 right now.", "I can't refund orders."),
  ]);
  expect(linesOf(tasks)).toEqual([1, 4, 5]);
  expect(skipped.map(({ origin }) => origin.line)).toEqual([2, 3]);
});

test("of near-duplicates, what the agent did most often is kept, and marked since it also did otherwise", () => {
  const { tasks } = imported([5, 500, 500].map((cents) => refund("Refund A-1.", "A-1", cents)));
  expect(tasks).toMatchObject([
    { tags: ["imported", "review"], expect: { calls: [{ args: { cents: 500 } }] } },
  ]);
});

test("a log with a line for each request gives one task", () => {
  const { messages } = refund("Refund A-1.", "A-1");
  const { tasks } = imported([1, 3, 4].map((length) => ({ messages: messages.slice(0, length) })));
  expect(linesOf(tasks)).toEqual([3]);
});

const word = (index) => [...String(index)].map((digit) => "abcdefghij"[digit]).join("");
const LOG = [
  ...Array.from({ length: 40 }, (_, index) => refund(`Refund ${word(index)}.`, "A-1")),
  ...["cancel", "rename", "ship"].map((tool) => chat(`Do ${tool}.`, [tool, {}, "ok"], "Done.")),
  chat("Book a taxi.", "I can't book taxis."),
];

test("a sample covers the rare tools and a refusal, and depends only on its seed", () => {
  const sample = (seed) => linesOf(imported(LOG, { sample: 8, seed }).tasks);
  for (const seed of [1, 2, 3]) expect(sample(seed).slice(4)).toEqual([41, 42, 43, 44]);
  expect(sample(1)).toEqual(sample(1));
  expect(sample(1)).not.toEqual(sample(2));
});

test("a sample that is too small names the tools that it misses", () => {
  const { tasks, uncovered } = imported(LOG, { sample: 2 });
  expect([tasks.length, uncovered.length]).toEqual([2, 2]);
});

test("a second import adds nothing, with a sample, or after the tasks were edited or renamed", () => {
  const { tasks } = imported(LOG, { sample: 8 });
  const edited = tasks.map(({ id }) => ({ id, prompt: "Other words.", expect: { refuse: true } }));
  const renamed = tasks.map((task, index) => ({ ...task, id: `task-${index}` }));
  for (const existing of [tasks, edited, renamed])
    expect(imported(LOG, { sample: 8, existing })).toMatchObject({ tasks: [], present: 8 });
});
