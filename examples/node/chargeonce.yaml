# yaml-language-server: $schema=../../docs/system-file.schema.json
vars:
  form: {default: faulty, oneOf: [faulty, fixed]}

services:
  orders:
    command: [node, orders.js]
    database: shop
    sql: [schema.sql]
    env:
      HOST: ${host}
      PORT: ${port}
      DATABASE_URL: ${postgres.url}
      KAFKA_BROKER: ${kafka.bootstrap}
      TIMEOUT_MS: 400
  payments:
    command: [node, payments.js, "${form}"]
    ready: {log: payments is consuming}
    env:
      KAFKA_BROKER: ${kafka.bootstrap}
      ORDERS_URL: ${orders.url}
      TOSS_URL: ${gateway.url}
      TOSS_SECRET_KEY: test_sk_example
      TIMEOUT_MS: 400

topics: [orders-placed]
gateway: {dialect: toss}

retryBudget: 2s
longestTimer: 1500ms
settles: 12s

flows:
  pay: &pay
    expect: paid
    with: {card: ok}
    requests:
      - post: gateway/checkout # Stands for Toss's payment window.
        body: {orderId: "${key}", amount: "${amount}", card: "${card}"}
        capture: {paymentKey: $.paymentKey}
      - post: orders/orders
        headers: {Idempotency-Key: "${key}"}
        body: {paymentKey: "${paymentKey}", amount: "${amount}"}
        otherBody: {amount: 1}
        capture: {id: $.id}
  declined: {<<: *pay, expect: undone, with: {card: declined}}

outcome: {sql: "select status from orders where idempotency_key = :key", paid: [PAID], undone: [FAILED]}
outboxes: [{table: outbox, aggregate: order_id, eventId: $.eventId}]
