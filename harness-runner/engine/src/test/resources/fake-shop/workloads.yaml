# FakeShop with products that can run out, and refunds of any amount.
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
flows:
  pay: &pay
    expect: paid
    with: {stock: 10}
    scarce: {stock: 1}
    setup: [{sql: "insert into products (ref, stock) values (:ref, :stock)"}]
    requests:
      - &order
        post: shop/orders
        headers: {Idempotency-Key: "${key}", Product: "${ref}"}
        body: "${amount}"
        capture: {id: $.id}
  refund:
    <<: *pay
    requests:
      - *order
      - await: paid
      - {post: "shop/${key}/refunds", headers: {Refund: "${uuid2}"}, body: "${refund}", refund: {percent: 50}}
outcome: {sql: "select status, id, amount from orders where order_key = :key", paid: paid}
payments: {sql: "select amount from orders where id = :id and status = 'paid'"}
refunds: {sql: "select dollars from refunds where order_key = :key"}
outboxes: [{table: outbox, aggregate: order_key, pending: sent is null, eventId: $.event}]
