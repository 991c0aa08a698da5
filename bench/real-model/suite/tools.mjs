const parameters = { type: "object", properties: { order_id: { type: "string" } }, required: ["order_id"] };

function orderIn({ orders }, id) {
  if (!Object.hasOwn(orders, id)) throw new Error(`There is no order ${id}.`);
  return orders[id];
}

export default [
  {
    name: "track_order",
    description: "Find out where an order is.",
    parameters,
    readOnly: true,
    run: ({ order_id }, { state }) => orderIn(state, order_id),
  },
  {
    name: "cancel_order",
    description: "Cancel an order.",
    parameters,
    run: ({ order_id }, { state }) => Object.assign(orderIn(state, order_id), { status: "cancelled" }),
  },
];
