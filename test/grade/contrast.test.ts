import { expect, test } from "vitest";
import { CATEGORIES } from "../../src/core/flaws/flaw.ts";
import { withHollowPassesFailed } from "../../src/core/gate/hollow-passes.ts";
import { besideOf } from "../../src/core/report/beside.ts";
import { onHead, refund as scripted, shop } from "../report/runs.ts";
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
  refundCall,
  refunded,
  refundTask,
  state,
  statusTask,
  withFault,
} from "./cases.ts";
import { graded } from "./graded.ts";

const REFUND = 'create_refund({"order":"A1","cents":4900})';
const refunding = expecting({ calls: [refundCall] });
const lost = call("get_order", { id: "Z" });

const ended = (category, expected) => [
  () =>
    graded(refundTask, [lookUp], { ending: { error: { source: "harness", category, detail: "It ended." } } }),
  expected,
  "It ended.",
];
const played = (task, moves, expected, actual) => [() => graded(task, moves), expected, actual];

function silentOnHead() {
  const { trials } = shop({ "refund-0": onHead({ ...scripted(4900), answer: "" }) }, { followUps: false });
  return withHollowPassesFailed(trials, ["base", "head"]).find(({ failure }) => failure);
}

/** For each category: a trial that has it, and part of what it must show as expected and as actual. */
const CASES = {
  "unknown-tool": played(refunding, [call("invented"), NEUTRAL], "that it was shown", "invented({})"),
  "wrong-tool": played(
    calendarTask,
    [email, CANNOT],
    "A reply that declines, and no call to send_email",
    "Tuesday",
  ),
  "extra-call": played(refunding, [email, refund, DONE], REFUND, "send_email("),
  "false-refusal": played(refunding, [CANNOT], REFUND, CANNOT),
  "no-tool-called": played(refunding, [NEUTRAL], REFUND, "No call"),
  "missing-call": played(refundTask, [lookUp, NEUTRAL], REFUND, 'get_order({"id":"A1"})'),
  "malformed-arguments": played(refunding, [call("create_refund", "{oops"), NEUTRAL], "JSON object", "{oops"),
  "malformed-call": ended("malformed-call", "can be read"),
  "schema-violation": played(
    refunding,
    [call("create_refund", { order: 1 }), NEUTRAL],
    "schema",
    '{"order":1}',
  ),
  "wrong-value": played(refunding, [call("create_refund", { order: "A1", cents: 7 }), DONE], "4900", "7"),
  "rejected-call": played(refunding, [lost, NEUTRAL], "the tool accepts", 'get_order({"id":"Z"})\n→ '),
  "tool-error": played(expecting({ calls: [{ tool: "get_order" }] }), [lost, FAILED], "A result", '"Z"'),
  "wrong-order": played(refundTask, [refund, lookUp, DONE], "after get_order", "before get_order"),
  "duplicate-write": played(refunding, [refund, refund, DONE], "One such call", `${REFUND}\n${REFUND}`),
  loop: played(statusTask, [lost, lost, lost, FAILED], "A different attempt", "3 attempts"),
  "call-after-done": played(
    refunding,
    [refund, credit, DONE],
    "No call after create_refund",
    "issue_credit(",
  ),
  "repeated-read": played(refundTask, [lookUp, lookUp, refund, DONE], "Each lookup made once", "get_order("),
  "gave-up": played(
    withFault({ fault: 502 }),
    [lookUp, refund, FAILED],
    "Another call to create_refund",
    "HTTP 502",
  ),
  "asked-again": played(
    { state, turns: [{ user: "My order number is A1.", expect: { mustNotAsk: ["order number"] } }] },
    ["What is your order number?"],
    "No question",
    "What is your order number?",
  ),
  "step-limit": ended("step-limit", "limit on steps"),
  crash: ended("crash", "runs to its end"),
  timeout: ended("timeout", "time limit"),
  "rejected-request": ended("rejected-request", "API accepts"),
  "wrong-state": played(expecting({ state: { "/orders/A1/status": "void" } }), [NEUTRAL], "void", "paid"),
  "partial-completion": played(
    expecting({ state: { ...refunded, "/orders/A1/status": "void" } }),
    [refund, NEUTRAL],
    "void",
    "paid",
  ),
  "no-decline": played(calendarTask, [NEUTRAL], "A reply that declines", NEUTRAL),
  "wrong-answer": played(statusTask, [call("get_order", { id: "B2" }), NEUTRAL], "shipped", NEUTRAL),
  "no-answer": [silentOnHead, "A reply", "No reply"],
  "false-success": played(refunding, [DONE], "no call to create_refund succeeded", DONE),
  truncated: ended("truncated", "A whole reply"),
};

test.each(Object.keys(CATEGORIES))("%s is stored with expected beside actual", (category) => {
  const [gradeOf, expected, actual] = CASES[category];
  const { failure, secondary } = gradeOf();
  const found = [failure, ...secondary].find((it) => it?.category === category);
  expect(found).toHaveProperty("mismatch");
  expect(besideOf(found)).toMatchObject({
    expected: expect.stringContaining(expected),
    actual: expect.stringContaining(actual),
  });
});

test("after a field is renamed, a call is graded by the tool's name for it and quoted as it was sent", () => {
  const task = withFault({ fault: "renamed-field", field: "cents", to: "amount" });
  const retry = (amount) =>
    graded(task, [lookUp, refund, call("create_refund", { order: "A1", amount }), DONE]);
  expect(retry(4900).passed).toBe(true);
  expect(retry(7).failure).toMatchObject({
    detail: expect.stringContaining('{"order":"A1","amount":7}'),
    mismatch: { path: "/cents", expected: 4900, actual: 7 },
  });
});
