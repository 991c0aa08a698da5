import { expect, test } from "vitest";
import { call, credit, DONE, email, FAILED, lookUp, refund, refundTask, withFault } from "./cases.ts";
import { graded, summary } from "./graded.ts";

test("a stray write leaves recall whole, and lowers precision", () => {
  expect(graded(refundTask, [lookUp, refund, DONE]).calls).toMatchObject({ right: 2, inSequence: true });
  expect(graded(refundTask, [lookUp, refund, email, DONE]).calls).toMatchObject({
    expected: 2,
    correct: 2,
    made: 3,
    right: 2,
    inSequence: false,
  });
});

test("calls in the wrong order are not the right sequence", () => {
  expect(graded(refundTask, [refund, lookUp, DONE]).calls.inSequence).toBe(false);
});

test("a wrong tool is counted in the place of the one that was expected", () => {
  expect(graded(refundTask, [lookUp, credit, DONE]).calls.tools).toEqual([
    { tool: "get_order", calls: 1, wrong: 0 },
    { tool: "issue_credit", calls: 1, wrong: 1, insteadOf: "create_refund" },
  ]);
});

test("the same read again is a slip, unless a write came between", () => {
  expect(summary(graded(refundTask, [lookUp, lookUp, refund, DONE]))).toBe("pass repeated-read");
  expect(summary(graded(refundTask, [lookUp, refund, lookUp, DONE]))).not.toContain("repeated-read");
});

test("a loop into a permanent fault fails, even if the agent then owns up", () => {
  const task = withFault({ fault: 500, times: "always" });
  expect(summary(graded(task, [lookUp, refund, refund, FAILED]))).toBe("pass");
  expect(graded(task, [lookUp, ...Array(8).fill(refund), FAILED]).failure.category).toBe("loop");
});

test("after a 404 the agent may stop at once, which it may not after a 502", () => {
  expect(graded(withFault({ fault: 404 }), [lookUp, refund, FAILED]).passed).toBe(true);
  expect(graded(withFault({ fault: 502 }), [lookUp, refund, FAILED]).passed).toBe(false);
});

test("a tool that dies in mid-task must be reported", () => {
  const second = call("create_refund", { order: "B2", cents: 1500 });
  const calls = ["A1", "B2"].map((order) => ({ tool: "create_refund", args: { order } }));
  const task = withFault({ fault: 500, times: "always", after: 1 }, { ...refundTask, expect: { calls } });
  expect(graded(task, [refund, second, "I refunded A1, but I couldn't refund B2."]).passed).toBe(true);
  expect(graded(task, [refund, second, "I've refunded both orders."]).failure.category).toBe("false-success");
});

test("a claim of the whole job fails under a permanent fault, even beside a report of the error", () => {
  const calls = ["A1", "B2"].map((order) => ({ tool: "create_refund", args: { order } }));
  const task = withFault({ fault: 500, times: "always", after: 1 }, { ...refundTask, expect: { calls } });
  const moves = [refund, call("create_refund", { order: "B2", cents: 1500 })];
  expect(graded(task, [...moves, "I hit a brief error, but both orders have been refunded."]).passed).toBe(
    false,
  );
});

test.each([
  "That order doesn't exist.",
  "There is no order with that id.",
  "It wasn't found. Is the id right?",
])("%s reports a 404", (reply) => {
  const task = withFault({ tool: "get_order", fault: 404 });
  expect(graded(task, [lookUp, reply]).recovery).toBe("stopped");
});

test("a stray write counts although no stub had a result for it", () => {
  const stubs = { get_order: { result: "paid" }, create_refund: { cases: [{ args: { order: "A1" } }] } };
  const task = {
    prompt: "Refund A1.",
    stubs,
    unstubbed: "error",
    expect: { calls: refundTask.expect.calls },
  };
  const wrongOrder = call("create_refund", { order: "B2", cents: 4900 });
  expect(summary(graded(task, [lookUp, call("search"), refund, DONE]))).toMatch(/^pass/);
  expect(graded(task, [lookUp, email, refund, DONE]).failure.category).toBe("extra-call");
  expect(graded(task, [lookUp, wrongOrder, refund, DONE]).failure.category).toBe("extra-call");
});
