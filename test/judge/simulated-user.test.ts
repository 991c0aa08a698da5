import { expect, it } from "vitest";
import { call } from "../support/model.ts";
import { runWith } from "./support.ts";

const user = { model: "user" };
const task = {
  id: "refund",
  user: { goal: "Get order A-1 refunded." },
  state: { refunded: false },
  expect: { state: { "/refunded": true } },
};
const say = (message) => JSON.stringify({ done: false, message });
const DONE = JSON.stringify({ done: true, message: "" });

function agent({ prompt, results }) {
  if (!prompt.includes("A-1")) return "Which order?";
  return results.length > 0 ? "I've refunded it." : call("refund");
}

const said = (trial) => trial.steps.filter((step) => step.type === "user").map((step) => step.text);

it("talks to the agent until its goal is met, seeing only the answers", async () => {
  const { trials, requestsTo } = await runWith({ user }, [task], {
    agent,
    user: ({ prompt }) =>
      [say("I want a refund."), say("A-1."), DONE][JSON.parse(prompt).conversation.length / 2],
  });

  expect(trials).toMatchObject([{ passed: true, overhead: { tokens: 360 } }]);
  expect(said(trials[0])).toEqual(["I want a refund.", "A-1."]);
  const last = requestsTo("user").at(-1);
  expect(last.instructions).toContain("Get order A-1 refunded.");
  expect(JSON.stringify(last.body)).not.toMatch(/ledger-77|Base instructions/);
  expect(JSON.stringify(requestsTo("agent").map(({ body }) => body))).not.toContain("Get order");
});

it("takes over after the scripted messages, and stops at maxTurns", async () => {
  const { trials } = await runWith(
    { user },
    [{ ...task, prompt: "Hello.", user: { ...task.user, maxTurns: 2 } }],
    {
      agent,
      user: () => say("Guess."),
    },
  );

  expect(said(trials[0])).toEqual(["Hello.", "Guess.", "Guess."]);
  expect(trials[0].passed).toBe(false);
});

it.each([
  ["is done before it has said anything", DONE],
  ["goes on with no message", say(" ")],
  ["writes no JSON", "Hello there."],
])("leaves the trial unscored when it %s", async (_, reply) => {
  const { trials } = await runWith({ user }, [task], { agent, user: () => reply });

  expect(trials).toMatchObject([
    { passed: null, unscored: { detail: expect.stringContaining("The simulated user") } },
  ]);
});
