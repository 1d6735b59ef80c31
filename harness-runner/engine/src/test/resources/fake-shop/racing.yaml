# FakeShop in dollars, with two refunds that the price cannot both cover.
vars: {second: 60, path: refunds}
services:
  shop:
    jar: never-started.jar
    database: shop
    sql: schema.sql
    env: {DB: "${fakedb.host}", CACHE: "${fakekv.host}", BUS: "${fakebus.host}", GATEWAY: "${gateway.url}"}
gateway: {dialect: stripe}
retryBudget: 2s
longestTimer: 1s
settles: 10s
amounts: major
flows:
  two-refunds:
    expect: paid
    currency: USD
    requests:
      - {post: shop/orders, headers: {Idempotency-Key: "${key}"}, body: "${amount}", capture: {id: $.id}}
      - await: paid
      - race:
          - {post: shop/refunds, headers: {Idempotency-Key: "${key}", Refund: a}, body: "${refund}", refund: {percent: 60}}
          - {post: "shop/${path}", headers: {Idempotency-Key: "${key}", Refund: b}, body: "${refund}", refund: {percent: "${second}"}}
outcome: {sql: "select status, id, amount from orders where order_key = :key", paid: paid}
payments: {sql: "select amount from orders where id = :id and status = 'paid'", unit: minor}
refunds: {sql: "select dollars from refunds where order_key = :key"}
outboxes: [{table: outbox, aggregate: order_key, pending: sent is null, eventId: $.event}]
