import { expect, test } from "vitest";
import { configSchema } from "../../src/core/domain/config.ts";
import { jsonText } from "../../src/core/domain/json.ts";
import { ADDERS } from "../../src/core/draft/additions.ts";
import { lookAlikes } from "../../src/core/draft/likeness.ts";
import { DRAFT_KINDS, kindsIn, planDrafts } from "../../src/core/draft/plan.ts";
import { instructionsFor, settingOf } from "../../src/core/draft/question.ts";
import { taskFor } from "../../src/core/draft/task.ts";
import { questionFor } from "../../src/core/draft/task-question.ts";
import { toolkitOf } from "../../src/core/draft/toolkit.ts";
import { mismatch } from "../../src/core/match/match.ts";
import { resolveTasks } from "../../src/core/suite/resolve.ts";
import { CONFIG, TOOLS } from "./support.ts";

const text = { type: "string" };
const tool = (name, description, properties = {}, more = {}) => ({
  name,
  description,
  parameters: { type: "object", properties, required: Object.keys(properties), ...more },
});
const kitOf = (tools, config = {}, instructions = "") =>
  toolkitOf(configSchema.parse({ ...CONFIG, ...config }), tools, instructions);

const SHOP = [
  ...TOOLS,
  tool("get_stock", "How many of an item are left.", { item: text }),
  tool("search_help", "Search the help pages.", { query: text }),
  tool("search_faq", "Search the common questions.", { query: text }),
  tool("send_email", "Send an email.", { to: text, body: text }),
  tool("change_address", "Deliver to another address.", { order_id: text, address: text }),
];

function drafted(spec, answer, config = {}) {
  const kit = kitOf([spec], config);
  const brief = { id: "t", kind: "request", tool: spec, additions: [] };
  return taskFor(brief, questionFor(brief, settingOf(kit, [])).read(answer, false), kit);
}

test("the count is never exceeded, and every kind gets a share after the uncovered tools", () => {
  const kit = kitOf(SHOP);
  for (let count = 1; count <= 30; count++)
    expect(kindsIn(planDrafts(kit, [], count).briefs)).toHaveLength(count);
  const kinds = kindsIn(planDrafts(kit, [], 20).briefs);
  const shares = DRAFT_KINDS.map((kind) => kinds.filter((each) => each === kind).length);
  expect(shares).toEqual([7, 3, 2, 2, 2, 2, 2]);
});

test("what the suite covers is not drafted again", () => {
  const kit = kitOf(TOOLS);
  const task = {
    id: "get-order",
    prompt: "Refund A-1.",
    paraphrases: ["Money back for A-1."],
    expect: { calls: [{ tool: "refund_order" }] },
    probes: { unclear: "Refund it.", withoutArgument: { tool: "refund_order", argument: "amount" } },
  };
  const { briefs } = planDrafts(
    kit,
    resolveTasks([{ task }], kit.config, () => false),
    20,
  );
  expect(briefs.filter(({ kind }) => kind === "request").map(({ id }) => id)).toEqual(["get-order-2"]);
});

test("look-alikes are found by their names and descriptions, unless they are equivalent", () => {
  const names = (config) =>
    lookAlikes(kitOf(SHOP, config)).map((pair) => pair.map(({ name }) => name).join(" "));
  expect(names()).toEqual(["search_help search_faq", "get_order refund_order"]);
  expect(names({ equivalent: [["search_help", "search_faq"]] })).toEqual(["get_order refund_order"]);
});

test("only a hand-off between sub-agents is left to run", () => {
  const tools = [
    tool("transfer_to_billing", "Handoff to the Billing agent to handle the request."),
    tool("transfer_to_account", "Send money.", { amount: { type: "number" } }),
    tool("transfer_to_human_agent", "Page the staff."),
    tool("final_answer", "Give the answer."),
    TOOLS[0],
  ];
  const kit = kitOf(tools, { agent: { command: "agent" } });
  const task = taskFor(
    { id: "t", kind: "nearMiss", tool: tools[4], additions: [] },
    { args: {}, expected: {}, facts: {} },
    kit,
  );
  expect(Object.keys(task.stubs)).toEqual(["transfer_to_account", "transfer_to_human_agent", "get_order"]);
});

test("a call is held only to the values that the request settles", () => {
  const spec = tool(
    "book_room",
    "Book a room.",
    {
      city: text,
      price_cents: { type: "integer" },
      kind: { $ref: "#/$defs/Kind" },
      date: text,
      note: text,
      guests: { type: "array", items: text },
      floor: { anyOf: [{ type: "integer" }, { type: "null" }] },
    },
    { $defs: { Kind: { type: "string", enum: ["single", "double"] } } },
  );
  const [{ args }] = drafted(spec, {
    city: "Lisbon",
    price_cents: "4,950",
    kind: "Double",
    date: "2030-01-15",
    note: "quiet",
    guests: "Ada, Bo",
    request: "Book a quiet double room in Lisbon on 15 January for Ada and Bo at $49.50.",
  }).expect.calls;
  expect(args).toEqual({ city: { $contains: { $like: "Lisbon" } }, price_cents: 4950, kind: "double" });
});

test("the writer's words become neither operators nor paths of files", () => {
  const odd = '{"$regex": "a"}';
  const [{ args }] = drafted(tool("pay", "Pay.", { $filter: text }), {
    $filter: odd,
    request: `Pay ${odd} now.`,
  }).expect.calls;
  expect(mismatch(args, { $filter: odd })).toBeUndefined();
  expect(mismatch(args, { $filter: "a" })).toBeDefined();
  const lookup = { wanted_field: "file", wanted_value: "notes.txt", request: "Which is my latest?" };
  expect(drafted(tool("get_latest", "Get it."), lookup).stubs.get_latest.result).toBe('{"file":"notes.txt"}');
});

test.each([
  ["Refund 25 on order <order id>.", "a real value in place of <order id>"],
  ["Call refund_order for 25 on B-1.", "names the tool refund_order"],
  ["Refund 250 on order B-1.", "must include 25, the amount"],
  ["Refund 25 on order B-12.", 'must include "B-1"'],
  ["string", "a whole message"],
])("the request %j is unusable", (request, reason) => {
  expect(() => drafted(TOOLS[1], { order_id: "B-1", amount: "25", request })).toThrow(reason);
});

test("a rewritten request must be new, and must keep or lose the right values", () => {
  const written = {
    prompt: "Refund 25 on B-1.",
    args: { order_id: "B-1", amount: 25 },
    expected: { amount: 25 },
  };
  const setting = settingOf(kitOf(TOOLS), [{ id: "t", prompt: written.prompt }]);
  const unclear = ADDERS.unclear(TOOLS[1], written, setting);
  expect(() => unclear.read({ request: "Refund 25, please." })).toThrow("must leave out 25");
  const paraphrases = ADDERS.paraphrases(TOOLS[1], written, setting);
  const answer = {
    wording_1: "refund 25 on b-1",
    wording_2: "Refund B-1.",
    wording_3: "25 back for B-1, please",
  };
  expect(() => paraphrases.read(answer, false)).toThrow("Another task has the same request");
  expect(paraphrases.read(answer, true)).toEqual([{ paraphrase: answer.wording_3 }]);
});

test("every question fits a small context, however large the agent is", () => {
  const long = "word ".repeat(5000);
  const tools = Array.from({ length: 200 }, (_, index) =>
    tool(`update_thing_${index}`, long, { name: { ...text, description: long }, size: text }),
  );
  const kit = kitOf(tools, {}, long);
  const sizes = planDrafts(kit, [], 20).briefs.map((brief) => {
    const question = questionFor(brief, settingOf(kit, []));
    return instructionsFor(question).length + jsonText(question.data).length;
  });
  expect(Math.max(...sizes)).toBeLessThan(6500);
});

test("the writer is told what a value's schema demands", () => {
  const id = { ...text, pattern: "^A-\\d{4}$" };
  const spec = tool("refund", "Refunds an order.", { id, cents: { type: "integer", minimum: 1 } });
  const brief = { id: "t", kind: "request", tool: spec, additions: [] };
  const told = instructionsFor(questionFor(brief, settingOf(kitOf([spec]), [])));
  expect(told).toMatch(/in exactly the form of "A-\d{4}"/);
  expect(told).toContain("a whole number, at least 1");
});
