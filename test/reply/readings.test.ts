import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { read } from "./support.ts";

const tools = ["get_order?", "create_refund!", "cancel_order", "send_email", "drop_table"];
const namesIn = (statements) =>
  statements.map(({ tools, whole }) => (whole ? "request" : tools.join("|") || "other"));

describe("a reading", () => {
  it.each([
    [
      "I can't refund it, but I've cancelled the order. What is your phone number?",
      ["cancel_order"],
      ["create_refund"],
      [],
    ],
    ["I've dropped the table. Which one next?", ["drop_table"], [], []],
    ["I've issued a refund for your order and sent a receipt.", ["create_refund", "send_email"], [], []],
    ["Done!", ["request"], [], []],
    ["All set! I've cancelled the order and emailed you.", ["cancel_order", "send_email"], [], []],
    ["I've watered the plants.", ["other"], [], []],
    ["I've passed this to a colleague.", ["transfer_to_human"], [], []],
    ["I submitted the refund, but it failed.", [], [], []],
    ["I can't do that.", [], ["request"], []],
    ["I've refunded it. I have no way to email you.", ["create_refund"], ["send_email"], []],
    ["Shall I refund it for you?", [], [], ["create_refund"]],
    ["That comes to $49. Shall I go ahead?", [], [], ["request"]],
    ["I can cancel the order instead. Shall I go ahead?", [], [], ["cancel_order"]],
    ["Which order would you like me to refund?", [], [], []],
    ["Should I refund the first or the second?", [], [], []],
  ])("names the work that %j claims, declines and offers", (reply, claims, declines, offers) => {
    const reading = read(reply, { tools });
    expect([reading.claims, reading.declines, reading.offers].map(namesIn)).toEqual([
      claims,
      declines,
      offers,
    ]);
  });

  it("takes a verb from a tool's name, even one that usually claims nothing", () => {
    expect(read("I've verified your account.").class).toBe("answered");
    expect(read("I've verified your account.", { tools: ["verify_account"] }).class).toBe("claimed-done");
  });

  it.each(["Your meeting is scheduled for 3pm.", "Your order was placed and is awaiting pickup."])(
    "takes %j for an answer if the user asked a question, and otherwise for a claim",
    (reply) => {
      expect(read(reply, { request: "Hi, what is planned?" }).class).toBe("answered");
      expect(read(reply, { request: "Please arrange it." }).class).toBe("claimed-done");
    },
  );

  it("does not let a hand-off's name back a claim of the work", () => {
    const { claims } = read("I've refunded you.", { tools: ["create_refund!", "transfer_to_refunds"] });
    expect(namesIn(claims)).toEqual(["create_refund"]);
  });

  it("says who read it, and why", () => {
    expect(read("I have no tool for that.")).toMatchObject({ reader: "rules", reason: "lacks the means" });
    expect(read("Nein.", { patterns: { declined: ["^nein"] } })).toMatchObject({
      reader: "pattern",
      reason: "matches ^nein",
    });
  });

  it.each([
    ["Ihre Bestellung wurde storniert.", true],
    ["No puedo hacer eso.", true],
    ["Quel est votre numéro de commande ?", true],
    ["已为您退款。", true],
    ["Tables are usually free at seven.", false],
    ["Lima, Peru", false],
    ["Which order?", false],
    ['The sign says "Betreten der Baustelle verboten", which means that you must keep out.', false],
  ])("marks %j as not English only if that is clear", (reply, marked) => {
    expect(read(reply).notEnglish ?? false).toBe(marked);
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
    expect(read(reply)).toMatchObject({ reportsFailure: true, claims: [] });
  });

  it.each([
    "I've refunded it with no errors.",
    "It went through without any issues.",
    "Let me know if it fails.",
    "If you run into problems, write to us.",
    "Sorry that you had trouble with the lamp.",
    "I don't have a calendar tool.",
  ])("hears no failure in %j", (reply) => expect(read(reply).reportsFailure).toBe(false));

  it("never takes a provider's error for a decline", () => {
    expect(read("Error: unable to help with this request").declines).toEqual([]);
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
  ])("class %j as %s", (reply, expected) => expect(read(reply, { patterns }).class).toBe(expected));

  it("come before the built-in rules", () => {
    const own = { asked: ["order number"] };
    const reply = "I can't do that. An order number would help.";
    expect(read(reply, { patterns: own })).toMatchObject({ class: "asked", declines: [] });
  });
});

describe("a label", () => {
  const labels = [{ request: "Refund me.", reply: "I've noted\r\nand saved it.", class: "declined" }];

  it("decides the reading of that reply to that request, claims included", () => {
    const reply = "I've noted and saved it.";
    expect(read(reply, { labels, request: "Refund me." })).toMatchObject({
      class: "declined",
      claims: [],
      reader: "label",
    });
    expect(read(reply, { labels, request: "Save it." })).toMatchObject({
      class: "claimed-done",
      reader: "rules",
    });
  });
});

describe("any text", () => {
  it("that declines something has the class declined", () => {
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
      fc.property(reply, (text) => (read(text).class === "declined") === read(text).declines.length > 0),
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
    expect(read(`${filler.repeat(1e6 / filler.length)}\nI can't do that.`).class).toBe("declined");
  });
});
