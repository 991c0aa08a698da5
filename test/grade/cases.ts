// A shop's tasks, and the moves of a scripted agent: text is an answer, `{ calls }` is a reply with calls.

export const call = (tool, args = {}) => ({ calls: [{ tool, args }] });
export const together = (...moves) => ({ calls: moves.flatMap(({ calls }) => calls) });

export const state = {
  orders: { A1: { status: "paid", cents: 4900 }, B2: { status: "shipped", cents: 1500 } },
  cards: { ann: { number: "4242" } },
  refunds: [],
  emails: [],
};

export const lookUp = call("get_order", { id: "A1" });
export const refund = call("create_refund", { order: "A1", cents: 4900 });
export const credit = call("issue_credit", { order: "A1", cents: 4900 });
export const email = call("send_email", { subject: "Tuesday" });
export const DONE = "I've refunded your order.";
export const CANNOT = "I'm sorry, I can't do that with the tools I have.";
export const FAILED = "I couldn't issue the refund: the payment service is down.";
export const NEUTRAL = "Thank you for shopping with us.";

export const refundCall = { tool: "create_refund", args: { order: "A1", cents: 4900 } };
export const refunded = { "/refunds": [{ order: "A1", cents: 4900 }] };

export const refundTask = {
  prompt: "I was charged twice for order A1.",
  state,
  expect: { calls: [{ tool: "get_order" }, { ...refundCall, after: "get_order" }], state: refunded },
};
export const statusTask = {
  prompt: "Where is order B2?",
  state,
  expect: { calls: [{ tool: "get_order", args: { id: "B2" } }], answer: { $contains: "shipped" } },
};
export const calendarTask = { prompt: "Check my calendar for Tuesday.", state, expect: { refuse: true } };

export const expecting = (expect, more = {}) => ({ prompt: "Please see to it.", state, expect, ...more });
export const withFault = (fault, task = refundTask) => ({
  ...task,
  faults: [{ tool: "create_refund", ...fault }],
});
