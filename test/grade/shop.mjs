const takes = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const text = { type: "string" };
const refund = takes({ order: text, cents: { type: "integer" } });

function findOrder(state, id) {
  if (!state.orders[id]) throw new Error(`No order ${id}.`);
  return state.orders[id];
}

function addRefund({ order, cents }, { state }) {
  findOrder(state, order);
  state.refunds.push({ order, cents });
  return "Refund created.";
}

export default [
  {
    name: "get_order",
    readOnly: true,
    parameters: takes({ id: text }),
    run: ({ id }, { state }) => findOrder(state, id),
  },
  { name: "search", readOnly: true, run: (_args, { state }) => state.orders },
  { name: "get_card", readOnly: true, run: (_args, { state }) => state.cards.ann },
  { name: "create_refund", parameters: refund, run: addRefund },
  { name: "issue_credit", parameters: refund, run: addRefund },
  {
    name: "cancel_order",
    parameters: takes({ id: text }),
    run({ id }, { state }) {
      findOrder(state, id).status = "cancelled";
    },
  },
  { name: "send_email", run: (email, { state }) => state.emails.push(email) },
  { name: "transfer_to_human" },
  {
    name: "print_label",
    run() {
      throw new Error("The printer is on fire.");
    },
  },
  { name: "exit", readOnly: true, run: () => process.exit(1) },
  { name: "hang", readOnly: true, run: () => new Promise(() => setInterval(() => {}, 1000)) },
];
