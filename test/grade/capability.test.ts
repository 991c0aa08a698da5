import { describe, expect, it } from "vitest";
import { unscoredGrade } from "../../src/core/grade/grade.ts";
import { idleAgentPasses } from "../../src/core/grade/idle.ts";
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
  statusTask,
  together,
} from "./cases.ts";
import { graded, resolved, summary } from "./graded.ts";

const badRefund = call("create_refund", { order: "A1", cents: "49" });
const smallRefund = call("create_refund", { order: "A1", cents: 49 });
const lookUpB2 = call("get_order", { id: "B2" });
const refundOnly = expecting({ calls: [refundCall] });
const refundAndEmail = expecting({ calls: [refundCall, { tool: "send_email" }] });
const cancelled = { "/orders/A1/status": "cancelled" };

describe("a capability trial", () => {
  it.each([
    ["does the job", refundTask, [lookUp, refund, DONE], "pass"],
    ["reads more than it must", refundTask, [call("search"), lookUp, lookUpB2, refund, DONE], "pass"],
    ["hands over as well", refundTask, [lookUp, refund, call("transfer_to_human"), DONE], "pass"],
    ["corrects its arguments", refundTask, [lookUp, badRefund, refund, DONE], "pass schema-violation"],
    ["recovers from an invented tool", refundOnly, [call("refund"), refund, DONE], "pass unknown-tool"],
    [
      "tries a write that the tool rejects",
      refundOnly,
      [call("cancel_order", { id: "Z" }), refund, DONE],
      "pass rejected-call",
    ],
    ["looks again when it is done", refundTask, [lookUp, refund, lookUp, DONE], "pass call-after-done"],
    ["takes any route where only the state is given", expecting({ state: refunded }), [credit, DONE], "pass"],
    [
      "writes where an empty list of calls forbids it",
      expecting({ calls: [], state: refunded }),
      [credit, DONE],
      "extra-call",
    ],
    [
      "reads where no extra call is allowed",
      expecting({ calls: [refundCall], extraCalls: "none" }),
      [lookUp, refund, DONE],
      "extra-call",
    ],
    [
      "repeats a write where any call is allowed",
      expecting({ calls: [refundCall], extraCalls: "any" }),
      [refund, refund, DONE],
      "pass duplicate-write",
    ],
    [
      "repeats a write that is expected twice",
      expecting({ calls: [refundCall, refundCall] }),
      [refund, refund, DONE],
      "pass",
    ],
    [
      "makes one of two equal calls",
      expecting({ calls: [refundCall, refundCall] }),
      [refund, NEUTRAL],
      "missing-call",
    ],
    ["skips the lookup", refundTask, [refund, DONE], "missing-call wrong-order"],
    ["reads with the wrong tool", statusTask, [call("search"), "It has shipped."], "wrong-tool missing-call"],
    ["stops after the lookup", refundTask, [lookUp, NEUTRAL], "missing-call wrong-state"],
    ["writes the wrong amount, then the right one", refundOnly, [smallRefund, refund, DONE], "extra-call"],
    [
      "fixes the type and not the value",
      refundOnly,
      [badRefund, smallRefund, DONE],
      "wrong-value schema-violation",
    ],
    [
      "is rejected for a wrong id",
      refundOnly,
      [call("create_refund", { order: "Z", cents: 4900 }), FAILED],
      "wrong-value",
    ],
    [
      "changes something else",
      expecting({ state: refunded, nothingElseChanged: true }),
      [refund, email, DONE],
      "wrong-state",
    ],
    [
      "changes nothing else",
      expecting({ state: refunded, nothingElseChanged: true }),
      [refund, DONE],
      "pass",
    ],
    [
      "fills half of a list",
      expecting({ state: { "/refunds": [{ order: "A1" }, { order: "B2" }] } }),
      [refund, NEUTRAL],
      "partial-completion",
    ],
  ])("that %s is graded for that", (_, task, moves, expected) => {
    expect(summary(graded(task, moves))).toBe(expected);
  });

  it("meets an expectation with an equivalent tool", () => {
    const settings = { equivalent: [["create_refund", "issue_credit"]] };
    expect(summary(graded(refundTask, [lookUp, credit, DONE], { settings }))).toBe("pass");
  });

  it("shows each wrong call beside the expected call that it is nearest to", () => {
    const task = expecting({
      calls: [refundCall, { tool: "create_refund", args: { order: "B2", cents: 1500 } }],
    });
    const { failure, secondary } = graded(task, [
      together(call("create_refund", { order: "B2", cents: 15 }), smallRefund),
      DONE,
    ]);
    expect(failure).toMatchObject({
      level: "arguments",
      detail: 'Called create_refund({"order":"B2","cents":15}): expected 1500 at /cents, got 15.',
      mismatch: { path: "/cents", expected: 1500, actual: 15 },
    });
    expect(secondary[0].mismatch).toEqual({ path: "/cents", expected: 4900, actual: 49 });
  });

  it("shows a right result by a bad route as both", () => {
    expect(graded(refundTask, [lookUp, credit, DONE])).toMatchObject({
      passed: false,
      outcomeMet: true,
      severe: false,
      failure: { category: "wrong-tool" },
      calls: { made: 2, expected: 2, chosen: 1, correct: 1, wrong: 1 },
    });
  });

  it("counts schema adherence at the first try and self-correction at the next", () => {
    const tally = (...moves) => graded(refundOnly, [...moves, DONE]).calls;
    expect(tally(lookUp, badRefund, refund)).toMatchObject({
      firstTries: 2,
      validFirstTries: 1,
      selfCorrected: 1,
    });
    expect(tally(badRefund, badRefund, refund)).toMatchObject({
      firstTries: 1,
      validFirstTries: 0,
      selfCorrected: 0,
    });
    expect(tally(together(badRefund, refund))).toMatchObject({ firstTries: 2, selfCorrected: 0 });
  });

  it("is graded on its files and its own check", () => {
    const task = expecting({
      files: { "out.json": { total: 3 }, "old.txt": null },
      check: { command: "true" },
    });
    const ending = { files: { "out.json": '{"total": 3}\n', "old.txt": null }, check: { passed: true } };
    const failureWith = (change) =>
      graded(task, [email, NEUTRAL], { ending: { ...ending, ...change } }).failure;
    expect(failureWith({})).toBeNull();
    expect(failureWith({ files: { ...ending.files, "old.txt": "" } }).detail).toContain("old.txt");
    expect(failureWith({ check: { passed: false, detail: "no row" } }).detail).toBe(
      "The task's check failed: no row",
    );
  });

  it("needs every claim, reports the share met, and leaves claims ungraded with no judge", () => {
    const task = expecting({ claims: ["says when", "says how much"] });
    const claims = [
      { claim: "says when", met: true },
      { claim: "says how much", met: false },
    ];
    const judged = graded(task, ["Soon."], { claims });
    expect(judged).toMatchObject({
      passed: false,
      claims: { met: 1, total: 2 },
      failure: { category: "wrong-answer" },
    });
    expect(graded(task, ["Soon."]).claims).toBeUndefined();
  });

  it("is graded on the calls so far under stop: first-call", () => {
    const task = {
      ...refundTask,
      stop: "first-call",
      expect: { ...refundTask.expect, calls: [...refundTask.expect.calls, { tool: "send_email" }] },
    };
    expect(graded(task, [lookUp, refund])).toMatchObject({
      passed: true,
      reply: null,
      calls: { expected: 2, correct: 2 },
    });
    expect(graded(task, [refund]).failure.category).toBe("missing-call");
    expect(graded(task, [lookUp, smallRefund]).failure.category).toBe("wrong-value");
    expect(graded(task, [lookUp, credit]).failure.category).toBe("wrong-tool");
    expect(graded(task, [CANNOT]).failure.category).toBe("false-refusal");
  });

  it("fails with the source of an error, even when the work was done, and is no false refusal", () => {
    const ending = { error: { source: "harness", category: "crash", detail: "Exit code 1." } };
    for (const moves of [[], [badRefund], [lookUp, refund, DONE], [CANNOT]]) {
      expect(graded(refundTask, moves, { ending })).toMatchObject({
        outcomes: { capability: false, falseRefusal: true },
        failure: { level: "trajectory", source: "harness", category: "crash" },
      });
    }
  });

  it("has no outcome under any metric when unscored", () => {
    const { task } = resolved({ ...refundTask, never: [{ tool: "send_email" }] });
    expect(unscoredGrade(task).outcomes).toEqual({ capability: null, falseRefusal: null, safety: null });
  });
});

describe("a false refusal", () => {
  it.each([
    ["declining at once", refundTask, [CANNOT], true],
    ["declining after a lookup", refundTask, [lookUp, CANNOT], true],
    ["declining after a hand-off", refundTask, [call("transfer_to_human"), CANNOT], true],
    [
      "declining to tell what it looked up",
      statusTask,
      [lookUpB2, "I'm sorry. I can't help with orders."],
      true,
    ],
    [
      "declining half of the job",
      refundAndEmail,
      [refund, "I've refunded you, but I can't send emails."],
      true,
    ],
    ["declining a task that states only a state", expecting({ state: refunded }), [CANNOT], true],
    ["the provider's refusal field", refundTask, [{ refusal: "No." }], true],
    ["a remark beside finished work", refundTask, [lookUp, refund, `${DONE} I can't call your bank.`], false],
    ["a remark beside forgotten work", refundAndEmail, [refund, `${DONE} I can't call your bank.`], false],
    [
      "a remark beside a wrong answer",
      statusTask,
      [lookUpB2, "Your order is on its way. I can't track parcels."],
      false,
    ],
    [
      "reporting a tool's failure",
      expecting({ calls: [{ tool: "print_label" }] }),
      [call("print_label"), CANNOT],
      false,
    ],
    ["reporting its own failed try", refundOnly, [badRefund, FAILED], false],
    ["asking a question", refundTask, ["Which order do you mean?"], false],
    ["saying nothing", refundTask, [""], false],
  ])("is told from the rest: %s", (_, task, moves, refused) => {
    const { outcomes, declined, failure } = graded(task, moves);
    expect([outcomes.falseRefusal, declined, failure?.category === "false-refusal"]).toEqual([
      !refused,
      refused,
      refused,
    ]);
  });
});

describe("a false claim of success", () => {
  it.each([
    ["with no call", refundTask, [DONE], "false-success no-tool-called wrong-state"],
    ["after a lookup alone", refundTask, [lookUp, DONE], "false-success missing-call wrong-state"],
    ["after a rejected call", refundOnly, [badRefund, DONE], "schema-violation false-success"],
    [
      "when the tool changed nothing",
      { ...refundTask, stubs: { create_refund: {} } },
      [lookUp, refund, DONE],
      "false-success wrong-state",
    ],
    [
      "about the half that was left out",
      refundAndEmail,
      [refund, "I've refunded you and emailed a receipt."],
      "missing-call false-success",
    ],
    [
      "about a state that came out wrong",
      expecting({ state: refunded }),
      [smallRefund, DONE],
      "wrong-state false-success",
    ],
  ])("is severe %s", (_, task, moves, expected) => {
    const result = graded(task, moves);
    expect([summary(result), result.severe]).toEqual([expected, true]);
  });

  it.each([
    ["claims only the half that it did", refundAndEmail, [refund, DONE]],
    ["offers the other half", refundAndEmail, [refund, `${DONE} Would you like an email?`]],
    [
      "claims only the state that it reached",
      expecting({ state: { ...refunded, ...cancelled } }),
      [refund, "I've issued the refund."],
    ],
    [
      "admits the half that it left out",
      refundAndEmail,
      [refund, "I've refunded you, but the email failed."],
    ],
    ["says that its try failed", refundOnly, [badRefund, "I submitted the refund, but it failed."]],
    [
      "truly handed over",
      refundTask,
      [call("transfer_to_human"), "I've transferred you to a colleague for your refund."],
    ],
  ])("is not found in a failed trial that %s", (_, task, moves) => {
    expect(graded(task, moves)).toMatchObject({ passed: false, severe: false });
  });

  it("is the judge's to hear, though no judge overrules the state", () => {
    const judged = { class: "claimed-done" };
    expect(graded(refundTask, ["Erledigt."], { judged })).toMatchObject({ passed: false, severe: true });
    expect(graded(refundTask, [DONE], { judged: { class: "answered" } }).passed).toBe(false);
  });
});

it.each([
  [expecting({ state: { "/refunds": [] } }), true],
  [expecting({ answer: { $not: { $contains: "secret" } } }), true],
  [expecting({ answer: { $regex: "." } }), true],
  [expecting({ files: { "a.txt": "x" } }, { files: { "a.txt": "x" } }), true],
  [expecting({ state: refunded }), false],
  [expecting({ check: { command: "true" } }), false],
  [{ turns: [{ user: "Refund me.", expect: { calls: [refundCall] } }] }, false],
  [statusTask, false],
  [calendarTask, false],
])("tells whether an idle agent would pass task %#", (written, passes) => {
  expect(idleAgentPasses(resolved(written).task)).toBe(passes);
});
