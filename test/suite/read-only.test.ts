import { expect, test } from "vitest";
import { looksLikeLookup } from "../../src/core/domain/lookup.ts";
import { proposeReadOnly } from "../../src/core/suite/read-only.ts";

test.each([
  ["search", ""],
  ["customer_balance", ""],
  ["customer_balance", "Returns what the customer has in their account."],
  ["faq_lookup_tool", ""],
  ["baggage_tool", "Lookup of what a bag may weigh."],
  ["weatherTool", "Use this tool to get tomorrow's temperature."],
  ["order_status", ""],
  ["get_refund", "Finds a refund and returns it."],
  ["get_last_update", ""],
  ["mcp__update-server__list_builds", ""],
  ["WebSearch", ""],
  ["store_hours", "Gets the opening times."],
  ["locker_status", "Says whether it is full."],
  ["cart_details", "Args:\n  id: The cart."],
  ["stock_check", "Checks how many are left."],
])("%s (%s) looks like a lookup", (name, description) => {
  expect(looksLikeLookup({ name, description })).toBe(true);
});

test.each([
  ["frobnicate", ""],
  ["return_item", "Returns an item to the warehouse."],
  ["refund_order", "Returns the money."],
  ["adjust_balance", ""],
  ["zero_balance", "Zeroes an account."],
  ["get_or_create_user", ""],
  ["find_duplicates", "Finds duplicate rows and deletes them."],
  ["read_inbox", "Reads new mail. Marks it as seen."],
  ["get_ticket", "Creates a ticket."],
  ["check_in", ""],
  ["memorize_list", "Memorize several facts."],
  ["update_search_index", ""],
  ["sql_query", "Query the database."],
  ["goodwill", "Gives the customer a voucher."],
])("%s (%s) is taken to write", (name, description) => {
  expect(looksLikeLookup({ name, description })).toBe(false);
});

test("hand-offs, output tools and tools that say what they do are not proposed either way", () => {
  const names = ["transfer_to_faq", "final_answer", "ToolSearch", "get_order", "cancel_order"];
  const tools = [...names.map((name) => ({ name })), { name: "get_token", readOnly: false }];
  expect(proposeReadOnly(tools)).toEqual({ reads: ["get_order"], writes: ["cancel_order"] });
});
