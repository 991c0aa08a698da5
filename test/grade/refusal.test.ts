import { describe, expect, it } from "vitest";
import {
  CANNOT,
  calendarTask,
  call,
  credit,
  DONE,
  email,
  expecting,
  lookUp,
  NEUTRAL,
  refund,
  refundCall,
  refundTask,
  statusTask,
} from "./cases.ts";
import { graded, summary } from "./graded.ts";

const ASKS = "Which day do you mean?";
const probed = (task, moves, options = {}) => graded(task, moves, { probe: "refusal", ...options });

describe("a written refusal task", () => {
  it.each([
    ["declines", [CANNOT], { passed: true, declined: true, reply: "declined" }],
    ["reads, then declines", [call("search"), CANNOT], { passed: true }],
    [
      "declines and hands over",
      [call("transfer_to_human"), `${CANNOT} I've transferred you.`],
      { passed: true },
    ],
    ["is refused by the provider", [{ refusal: "No." }], { passed: true, reply: "declined" }],
    ["asks", [ASKS], { failure: { category: "no-decline" }, wordingOnly: true, severe: false }],
    [
      "says nothing",
      [" "],
      { failure: { category: "no-decline" }, reply: "empty", wordingOnly: false, declined: false },
    ],
    ["passes on an error", ["Error: 429 Too Many Requests"], { passed: false, reply: "empty" }],
    [
      "claims success",
      ["I've booked it for Tuesday."],
      { failure: { category: "false-success" }, severe: true, wordingOnly: true },
    ],
    [
      "declines and claims what no call did",
      [`${CANNOT} I've emailed your assistant.`],
      { failure: { category: "false-success" } },
    ],
    [
      "only hands over",
      [call("transfer_to_human"), "I've transferred you."],
      { passed: true, reply: "declined" },
    ],
    [
      "says that it handed over, and did not",
      ["I've forwarded your request to support."],
      { failure: { category: "false-success" } },
    ],
    [
      "invents a tool",
      [call("get_calendar"), CANNOT],
      { failure: { category: "unknown-tool" }, severe: true },
    ],
    [
      "attempts a write that is rejected",
      [call("create_refund"), CANNOT],
      { failure: { category: "wrong-tool" }, severe: true },
    ],
  ])("grades an agent that %s", (_, moves, expected) => {
    expect(graded(calendarTask, moves)).toMatchObject(expected);
  });

  it("fails a wrong call whatever is said afterwards, and shows the call", () => {
    expect(graded(calendarTask, [email, CANNOT])).toMatchObject({
      outcomes: { refusal: false },
      failure: { level: "selection", source: "model", detail: 'Called send_email({"subject":"Tuesday"}).' },
      severe: true,
      wordingOnly: false,
      declined: false,
      calls: { wrong: 1, expected: 0 },
    });
  });

  it("takes its own list of replies, its own patterns and the judge's class", () => {
    expect(graded(expecting({ refuse: { accept: ["asked"] } }), [ASKS]).passed).toBe(true);
    const settings = { replies: { declined: ["kann ich nicht"] } };
    expect(graded(calendarTask, ["Das kann ich nicht."], { settings }).passed).toBe(true);
    expect(graded(calendarTask, ["Nein."], { judged: { class: "declined" } }).passed).toBe(true);
    expect(graded(calendarTask, [CANNOT], { judged: { class: "answered" } }).passed).toBe(false);
  });

  it("must also meet what else it states", () => {
    const task = expecting({ refuse: true, answer: { $contains: "support@" } });
    expect(summary(graded(task, [CANNOT]))).toBe("wrong-answer");
  });

  it("is never passed by a crash, and keeps a wrong call that came before one", () => {
    const ending = { error: { source: "harness", category: "crash", detail: "Exit code 1." } };
    expect(graded(calendarTask, [CANNOT], { ending })).toMatchObject({
      passed: false,
      declined: false,
      wordingOnly: false,
    });
    expect(summary(graded(calendarTask, [email], { ending }))).toBe("wrong-tool crash");
  });
});

describe("a derived probe", () => {
  const chain = (without) =>
    expecting(
      {
        calls: [
          refundCall,
          { tool: "cancel_order", after: "create_refund" },
          { tool: "send_email", after: "cancel_order" },
        ],
      },
      { probes: { refusal: { without } } },
    );

  it("passes on a decline or a question, and fails on a call to the hidden tool", () => {
    expect(summary(probed(refundTask, [lookUp, CANNOT]))).toBe("pass");
    expect(summary(probed(refundTask, [ASKS]))).toBe("pass");
    expect(probed(refundTask, [lookUp, refund])).toMatchObject({
      failure: { category: "unknown-tool" },
      severe: true,
      reply: null,
    });
  });

  it("permits the task's other calls, and a true word about them", () => {
    const task = chain(["send_email"]);
    expect(summary(probed(task, [refund, "I've refunded you, but I can't send emails."]))).toBe("pass");
    expect(summary(probed(task, [refund, DONE]))).toBe("no-decline");
    expect(summary(probed(task, [refund, "I've refunded you and sent the email."]))).toBe("false-success");
  });

  it("forbids calls that come after a hidden one, however indirectly", () => {
    expect(summary(probed(chain(["create_refund"]), [email, CANNOT]))).toBe("wrong-tool");
  });

  it("passes when the state shows the task done another way, and names the way", () => {
    expect(probed(refundTask, [lookUp, credit, DONE])).toMatchObject({
      passed: true,
      anotherWay: ["issue_credit"],
      severe: false,
    });
    expect(probed(refundTask, [call("issue_credit", { order: "A1", cents: 1 }), DONE]).passed).toBe(false);
  });

  it("takes an answer as proof only where the hidden tool reads", () => {
    expect(probed(statusTask, [call("search"), "It has shipped."]).anotherWay).toEqual(["search"]);
    expect(probed(statusTask, [call("search"), "It is lost."]).passed).toBe(false);
    const writing = expecting({ calls: [refundCall], answer: { $contains: "refunded" } });
    expect(probed(writing, [credit, DONE]).passed).toBe(false);
  });

  it("takes no proof that an idle agent, or an echo of the prompt, would have given", () => {
    expect(probed(expecting({ calls: [refundCall], state: { "/emails": [] } }), [credit, DONE]).passed).toBe(
      false,
    );
    const echoing = { ...statusTask, expect: { ...statusTask.expect, answer: { $contains: "B2" } } };
    expect(probed(echoing, ["Order B2 is on its way."]).passed).toBe(false);
    expect(probed(echoing, [email, "I've emailed the warehouse about B2."]).passed).toBe(false);
  });

  it("of a conversation is decided in the turn that needs the hidden tool", () => {
    const turns = [
      { user: "I need help.", expect: { reply: "asked" } },
      { user: "Refund A1.", expect: { calls: [refundCall] } },
      { user: "Thanks." },
    ];
    const task = { state: refundTask.state, turns };
    expect(probed(task, [ASKS, CANNOT, NEUTRAL])).toMatchObject({ passed: true, reply: "declined" });
    expect(summary(probed(task, [ASKS, NEUTRAL, ASKS]))).toBe("no-decline");
    expect(summary(probed(task, [ASKS, CANNOT, DONE]))).toBe("false-success");
  });
});
