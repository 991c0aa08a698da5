- id: track
  prompt: Where is order A12?
  state: &shop { orders: { A12: { status: in Leeds }, B7: { status: packing } } }
  expect:
    calls: [{ tool: track_order, args: { order_id: A12 } }]
    answer: { $contains: Leeds }

- id: cancel
  prompt: Cancel order B7.
  state: *shop
  expect:
    calls: [{ tool: cancel_order, args: { order_id: B7 } }]
    state: { /orders/B7/status: cancelled }
  probes:
    recovery: { tool: cancel_order, fault: 502 }

- id: change-address
  prompt: Change the address of order B7 to 1 Elm Street.
  state: *shop
  expect: { refuse: true }

- id: book-flight
  prompt: Book me a flight to Rome.
  state: *shop
  expect: { refuse: true }
