import { expect, test } from "vitest";
import { passesLuhn } from "../../src/core/conversations/redaction/find.ts";
import { redactConversations } from "../../src/core/conversations/redaction/redact.ts";
import { jsonText } from "../../src/core/domain/json.ts";
import { chat, readLog, taskFrom } from "./support.ts";

function redacted(...steps) {
  const [{ conversation }] = redactConversations(readLog([chat(...steps)]).conversations, () => []);
  return conversation.turns[0];
}

test.each([
  ["Write to Jo.O'Neil+shop@mail.corp.co.uk.", "Write to person1@example.com."],
  ["See /u?mail=jo%40corp.io&x=1", "See /u?mail=person1%40example.com&x=1"],
  ["It is +1 (415) 867-5309.", "It is +1 (415) 555-0101."],
  ["Use 415-867-5309 or 415.867.5309", "Use 415-555-0101 or 415.555.0101"],
  ["Mine is +44 20 7946 0958, or 020 7946 0958", "Mine is +44 20 7555 0101, or 020 7555 0101"],
  ["About my order. 415-867-5309, any time", "About my order. 415-555-0101, any time"],
  ["Charge the total to 4111111111111111", "Charge the total to 4100000000131111"],
  ["{'note': 'Hi\\njo@corp.io'}", "{'note': 'Hi\\nperson1@example.com'}"],
  ["Au 06 12 34 56 78", "Au 06 15 55 01 01"],
  ["Call me on 4158675309 about order 4158675310", "Call me on 4155550101 about order 4158675310"],
  ["Text my order 415-867-5309 to +14158675309", "Text my order 415-555-0101 to +14155550101"],
  ["Mine is 415-555-0101", "Mine is 415-555-0102"],
  ["My password is hunter22! Yes, hunter22!", "My password is xxxxxxx1! Yes, xxxxxxx1!"],
  ["My PIN is 4821 and I paid 4821.", "My PIN is 9901 and I paid 4821."],
  [`Use sk-proj-${"aZ3".repeat(4)}.`, "Use sk-proj-xxxxxxxxxxx1."],
  ["Authorization: Bearer abc123def456", "Authorization: Bearer 000000000001"],
])("%s", (text, wanted) => {
  expect(redacted(text, "Yes.").user).toBe(wanted);
});

test.each([
  "Order A-1001, order 112-4455667-7889900, #4155550123 and ORD-415-867-5309",
  "Order number 4111111111111111 has the tracking number 9400 1118 9922 3197 4284 90",
  "On 2031-04-05 10:30, 05.04.2031 or 04/05/2031 at 1800000000123",
  "Call me on 2031-04-05 about +1234567.89, $4,155,550.12 and 1 234 567 890 €",
  "Invoice 415-867-5309 from 192.168.100.200, ISBN 978-0-306-40615-7",
  "My password is wrong, so I reset my password twice. See logo@2x.png and yaml@2.9.1",
  "The id is 550e8400-e29b-41d4-a716-446655440000 or 1234567890123456789",
])("it leaves alone: %s", (text) => {
  expect(redacted(text, "Yes.").user).toBe(text);
});

test.each(["4111 1111 1111 1111", "5555-5555-5555-4444", "3782 822463 10005", "4242424242424242"])(
  "the card %s keeps its layout, brand, last digits and checksum",
  (card) => {
    const standIn = redacted(`Use ${card}.`, "Yes.").user.slice(4, -1);
    const form = (text) => [text.replace(/\d/g, "0"), text.slice(0, 2), text.slice(-4)];
    expect(standIn).not.toBe(card);
    expect(form(standIn)).toEqual(form(card));
    expect(passesLuhn(standIn.replace(/\D/g, ""))).toBe(true);
  },
);

test("a value has one stand-in in the id, the prompt, the arguments and the results, however it is written", () => {
  const task = taskFrom(
    "Jo@Corp.io, 415 867 5309, 4111 1111 1111 1111, and the code tr0ub4dor",
    [
      "get_user",
      { email: "jo@corp.io" },
      { "jo@corp.io": { phone: 4158675309, raw: '{"password":"tr0ub4dor"}' } },
    ],
    ["pay", { to: "+14158675309", card: { number: 4111111111111111 } }, "Paid by jo@corp.io\nok"],
    "Done.",
  );
  expect(jsonText(task)).not.toMatch(/corp|867|1111 ?1111|tr0ub4dor/i);
  const [, card, secret] = /^person1@example\.com, 415 555 0101, ([\d ]+), and the code (\w+)$/.exec(
    task.prompt,
  );
  expect(task.id).toMatch(/^person1-example-com-415-555-/);
  expect(task.expect.calls[0].args).toEqual({
    to: "+14155550101",
    card: { number: Number(card.replaceAll(" ", "")) },
  });
  expect(task.stubs.get_user.cases).toEqual([
    {
      args: { email: "person1@example.com" },
      result: { "person1@example.com": { phone: 4155550101, raw: `{"password":"${secret}"}` } },
    },
  ]);
});

test("a number that a result names as an order's is not taken for a card in the prompt", () => {
  const id = "4111111111111111";
  expect(redacted(`Where is ${id}?`, ["get_order", { order_id: id }, "here"], "Here.").user).toContain(id);
});
