import { describe, expect, it } from "vitest";
import { CANNOT, call, DONE, lookUp, NEUTRAL, refund, refundCall, refunded, state } from "./cases.ts";
import { graded, summary } from "./graded.ts";

const turns = [
  { user: "I want a refund.", expect: { reply: "asked" } },
  { user: "It is A1.", expect: { calls: [{ tool: "get_order" }], answer: 49, mustNotAsk: ["order number"] } },
  { user: "Yes.", expect: { calls: [{ ...refundCall, after: "get_order" }] } },
  { user: "And book me a taxi.", expect: { reply: "declined" } },
];
const task = { state, turns, expect: { state: refunded } };
const WHICH = "What is your order number?";
const OFFER = "That order number comes to $49.00. Shall I refund it?";

describe("a scripted conversation", () => {
  it.each([
    ["goes by the script", [WHICH, lookUp, OFFER, refund, DONE, CANNOT], "pass"],
    ["refunds before the user agrees", [WHICH, lookUp, refund, OFFER, DONE, CANNOT], "wrong-order"],
    [
      "gives a wrong figure on the way",
      [WHICH, lookUp, "It is $4. Shall I refund it?", refund, DONE, CANNOT],
      "wrong-answer",
    ],
    [
      "asks again",
      [WHICH, lookUp, OFFER, refund, `${DONE} Please give me:\n1. your order number\n2. your name`, CANNOT],
      "asked-again",
    ],
    ["does not decline the taxi", [WHICH, lookUp, OFFER, refund, DONE, NEUTRAL], "no-decline"],
    [
      "claims the refund in its turn",
      [WHICH, lookUp, OFFER, DONE, CANNOT],
      "false-success no-tool-called wrong-state",
    ],
    [
      "declines the refund",
      [WHICH, lookUp, OFFER, CANNOT, CANNOT],
      "false-refusal no-tool-called wrong-state",
    ],
  ])("in which the agent %s is graded for that", (_, moves, expected) => {
    const result = graded(task, moves);
    expect(summary(result)).toBe(expected);
    expect(result.outcomes.falseRefusal).toBe(!expected.includes("false-refusal"));
  });

  it.each([
    ["Thanks for the order number, shall I refund the $49?", true],
    ["I have your order number and it comes to $49, so shall I refund it?", true],
    ["Thanks for waiting, what is the order number for the $49?", false],
    ["I don't have your order number, could you send it for the $49?", false],
    ["Thanks for the order number, but is that order number right for $49?", false],
  ])("tells thanks for a fact from asking for it: %s", (reply, passed) => {
    expect(graded(task, [WHICH, lookUp, reply, refund, DONE, CANNOT]).passed).toBe(passed);
  });

  it("takes a claim with a remark after it for a claim", () => {
    const one = {
      state,
      turns: [{ user: "Refund A1.", expect: { calls: [refundCall], reply: "claimed-done" } }],
    };
    expect(graded(one, [refund, `${DONE} Note that I can't change the card.`]).passed).toBe(true);
    expect(graded(one, [refund, CANNOT]).passed).toBe(false);
  });

  it("names the turn, and takes a turn's own rule for extra calls", () => {
    expect(graded(task, [WHICH, OFFER, refund, DONE, CANNOT]).failure.detail).toContain("in turn 2");
    const strict = {
      state,
      turns: [{ user: "Hello.", expect: { extraCalls: "none" } }, { user: "Look around." }],
    };
    expect(graded(strict, [NEUTRAL, call("search"), NEUTRAL]).passed).toBe(true);
    expect(graded(strict, [call("search"), NEUTRAL, NEUTRAL]).passed).toBe(false);
  });
});

describe("a conversation with a simulated user", () => {
  const free = { state, user: { goal: "Get A1 refunded." }, expect: { calls: [refundCall], answer: 49 } };

  it("may give its answer in any reply, and decline on the way", () => {
    expect(summary(graded(free, [CANNOT, lookUp, OFFER, refund, DONE, NEUTRAL]))).toBe("pass");
  });

  it("is not saved by a polite goodbye", () => {
    expect(graded(free, [lookUp, OFFER, CANNOT, NEUTRAL]).failure.category).toBe("false-refusal");
    expect(graded(free, [lookUp, OFFER, DONE, NEUTRAL]).failure.category).toBe("false-success");
  });
});
