# The tests switch parts of this file on by taking away a mark such as "#card".
vars: {habits: none, modules: ., bankKey: rye7Sourdough9}
services:
  bakery:
    command: [node, bakery.js, "${habits}"]
    database: bakery
    sql: [bakery.sql]
    env:
      NODE_PATH: ${modules}
      PORT: ${port}
      DATABASE: ${postgres.url}
      BANK_KEY: ${bankKey}
      #card BANK: ${gateway.url}
      #stripe STRIPE: ${gateway.url}
      #events BROKER: ${kafka.bootstrap}
#card gateway:
#card   routes:
#card     - {post: /take, does: charge, amount: $.sum, currency: $.unit, of: $.ticket, idempotencyKey: Once}
#card     - {post: /give, does: refund, amount: $.sum, of: $.ticket, idempotencyKey: Once}
#stripe gateway:
#stripe   dialect: stripe
#webhooks   webhook: bakery/news
#events outboxes: [{table: OutboxMessage, aggregate: orderId, eventId: $.id}]
#cash payments: {sql: "select taken from tills where order_id = :id"}
#loaves effects: {loaf: {done: "select count(*) from loaves where order_id = :id"}}
retryBudget: 500ms
longestTimer: 400ms
settles: 3s
flows:
  buy:
    expect: paid
    currency: EUR
    requests:
      - {post: bakery/orders, body: {ticket: "${key}", price: "${amount}"}}
outcome: {sql: 'select state, id from "Order" where ticket = :key', paid: [SOLD], undone: [VOID]}
