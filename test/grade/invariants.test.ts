import fc from "fast-check";
import { expect, it } from "vitest";
import {
  CANNOT,
  calendarTask,
  call,
  credit,
  DONE,
  email,
  expecting,
  FAILED,
  lookUp,
  NEUTRAL,
  refund,
  refunded,
  refundTask,
  statusTask,
  together,
  withFault,
} from "./cases.ts";
import { graded } from "./graded.ts";

const fault = fc.record({
  fault: fc.constantFrom(502, "lost-reply", "malformed"),
  tool: fc.constantFrom("get_order", "create_refund"),
  times: fc.constantFrom(1, "always"),
});
const subject = fc.oneof(
  fc
    .constantFrom(refundTask, statusTask, calendarTask, expecting({ state: refunded }))
    .map((task) => ({ task })),
  fc.constantFrom(refundTask, statusTask).map((task) => ({ task, probe: "refusal" })),
  fc.constant({ task: { ...refundTask, stop: "first-call" } }),
  fault.map((one) => ({ task: withFault(one) })),
);
const one = fc.constantFrom(
  ...[lookUp, refund, credit, email, call("invented"), call("print_label"), call("transfer_to_human")],
  ...[call("create_refund", "{"), call("create_refund", { order: 1 }), call("get_order", { id: "Z" })],
);
const moves = fc.array(
  fc.oneof(
    one,
    fc.tuple(one, one).map((pair) => together(...pair)),
  ),
  { maxLength: 6 },
);
const reply = fc.constantFrom(DONE, CANNOT, FAILED, NEUTRAL, "", "It has shipped.");
const error = fc.constantFrom(...Array(5).fill(undefined), {
  source: "harness",
  category: "crash",
  detail: "Exit 1.",
});

it("gives every failed trial a primary failure, and no passed one, whatever the agent does", () => {
  const holds = ({ task, probe }, calls, text, crash) => {
    const result = graded(task, [...calls, text], { probe, ending: { error: crash } });
    expect(result.failure === null).toBe(result.passed);
    for (const { mismatch } of [result.failure ?? [], result.secondary].flat())
      expect(mismatch.expected).not.toEqual(mismatch.actual);
    if (crash) expect([result.passed, result.declined]).toEqual([false, false]);
    if (result.passed) expect([result.severe, result.wordingOnly]).toEqual([false, false]);
    if (result.outcomes.falseRefusal === false)
      expect([result.passed, result.reply]).toEqual([false, "declined"]);
    if (result.recovery === "recovered") expect(result.passed).toBe(true);
    expect(result.calls.correct).toBeLessThanOrEqual(result.calls.chosen);
    expect(result.calls.chosen).toBeLessThanOrEqual(result.calls.expected);
  };
  fc.assert(fc.property(subject, moves, reply, error, holds), { seed: 11, numRuns: 500 });
});
