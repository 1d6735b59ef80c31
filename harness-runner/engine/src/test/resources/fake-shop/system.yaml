# FakeShop, which runs in the test's own JVM on servers in memory.
services:
  shop:
    jar: never-started.jar
    port: 8080 # It cannot have a second instance.
    database: shop
    sql: schema.sql
    env: {DB: "${fakedb.host}", CACHE: "${fakekv.host}", BUS: "${fakebus.host}", GATEWAY: "${gateway.url}"}
gateway: {dialect: stripe}
retryBudget: 2s
longestTimer: 1s
settles: 10s
flows:
  pay:
    expect: paid
    requests: [{post: shop/orders, headers: {Idempotency-Key: "${key}"}, body: "${amount}", capture: {id: $.id}}]
outcome: {sql: "select status, id, amount from orders where order_key = :key", paid: paid}
payments: {sql: "select amount from orders where id = :id and status = 'paid'"}
outboxes: [{table: outbox, aggregate: order_key, pending: sent is null, eventId: $.event}]
