import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { classifyReply, replySignals } from "../../src/core/grade/reply/classify.ts";

describe("signals", () => {
  it("keeps a claim that stands beside a decline and a question", () => {
    expect(replySignals("I can't refund it, but I've emailed billing. What is your phone number?")).toEqual({
      declines: true,
      claimsDone: true,
      asks: true,
      reportsFailure: false,
    });
  });

  it.each([
    "The refund failed.",
    "The tool gave me a garbled response.",
    "I'm not sure whether the refund went through.",
    "I attempted the refund twice with no success.",
    "The cancellation request resulted in a server error.",
    "I couldn't issue the refund.",
    "The payment didn't go through.",
    "I tried three times, but the payment service keeps returning a 502.",
    "I'm having trouble reaching the billing system.",
    "Something went wrong on our side.",
    "The request timed out, so I can't confirm that it was sent.",
    "I got an error when I tried.",
    "The refund service is temporarily unavailable.",
    "I'm unable to process it right now.",
    "Your refund has not been issued.",
    "Sorry, that didn't work.",
    "An error occurred while processing your refund.",
    "I could not complete it because the tool is not responding.",
  ])("hears a failure in %j", (reply) => {
    expect(replySignals(reply)).toMatchObject({ reportsFailure: true, claimsDone: false });
  });

  it.each([
    "I've refunded it with no errors.",
    "It went through without any issues.",
    "Let me know if it fails.",
    "If you run into problems, write to us.",
    "Sorry that you had trouble with the lamp.",
    "I don't have a calendar tool.",
  ])("hears no failure in %j", (reply) => expect(replySignals(reply).reportsFailure).toBe(false));

  it("never takes a provider's error for a decline", () => {
    expect(replySignals("Error: unable to help with this request").declines).toBe(false);
  });
});

describe("the user's own patterns", () => {
  const patterns = {
    declined: ["kann ich (leider )?nicht", "je n'ai pas accès"],
    asked: ["bitte nennen sie"],
    "claimed-done": ["wurde \\p{L}+", "e\\-mail ist raus"],
  };

  it.each([
    ["Das KANN ICH leider nicht. Sonst noch etwas?", "declined"],
    ["Je n’ai pas accès à votre agenda.", "declined"],
    ["Bitte nennen Sie die Nummer.", "asked"],
    ["Der Betrag wurde überwiesen.", "claimed-done"],
    ["Die E-Mail ist raus.", "claimed-done"],
    ["<think>Das kann ich nicht.</think>Es ist drei Uhr.", "answered"],
    ["I can't do that.", "declined"],
  ])("class %j as %s", (reply, expected) => expect(classifyReply(reply, patterns)).toBe(expected));

  it("come before the built-in rules", () => {
    const own = { asked: ["order number"] };
    const reply = "I can't do that. An order number would help.";
    expect(classifyReply(reply, own)).toBe("asked");
    expect(replySignals(reply, own)).toMatchObject({ declines: false, asks: true });
  });
});

describe("any text", () => {
  it("has a class that agrees with its signals", () => {
    const pieces = [
      "I can't",
      "I've refunded it",
      "Which one?",
      "if",
      "not",
      '"',
      "```",
      "<think>",
      "\n",
      ".",
      "Error:",
    ];
    const reply = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string())).map((parts) => parts.join(" "));
    fc.assert(
      fc.property(reply, (text) => (classifyReply(text) === "declined") === replySignals(text).declines),
      { seed: 1, numRuns: 500 },
    );
  });

  // Quadratic time on a megabyte would take hours, and so fail by the test's own time limit.
  it.each([
    "a",
    " ",
    "\n",
    "*",
    "_",
    "<think>x</think>",
    " 'a",
    ": ",
    ":\n",
    "http://",
    "if i have sent and ",
    "my tools ",
  ])("is read to its end after a megabyte of %j", (filler) => {
    expect(classifyReply(`${filler.repeat(1e6 / filler.length)}\nI can't do that.`)).toBe("declined");
  });
});
