# The reference shop, as chargeonce sees it: how to start it, how to order, and where its books are.
# Paths are relative to this file.

vars: # Change one with --set NAME=VALUE.
  saga: {default: orchestration, oneOf: [orchestration, choreography]}
  relay: {default: polling, oneOf: [polling, cdc]}
  gateway: {default: stripe, oneOf: [stripe, toss]}
  instances: {default: 1, oneOf: [1, 2]}
  defect:
    default: none
    oneOf: [none, keyless-charge, keyless-refund, unawaited-send, no-inbox, fresh-key-per-retry, check-then-insert,
            timeout-means-declined, any-4xx-means-declined, compensation-forgets, unguarded-saga, refund-current-price,
            key-per-customer, dual-write, publish-before-commit, no-watchdog, gives-up-after-three, cursor-relay,
            poller-dies, unordered-relay, new-event-id-per-send, inbox-own-transaction, commit-offset-first,
            default-error-handler]

services:
  order: &service
    jar: shop/order/target/order.jar
    classpath: [defects/target/defects.jar]
    instances: ${instances}
    database: orders
    ready: /actuator/health/readiness
    env:
      # Every address comes from the harness, so that each link passes through its wire.
      SERVER_ADDRESS: ${host}
      SERVER_PORT: ${port}
      SPRING_DATASOURCE_URL: ${postgres.jdbcUrl}
      SPRING_DATASOURCE_USERNAME: ${postgres.user}
      SPRING_DATASOURCE_PASSWORD: ${postgres.password}
      SPRING_KAFKA_BOOTSTRAPSERVERS: ${kafka.bootstrap}
      SHOP_GATEWAY_URL: ${gateway.url}
      SHOP_GATEWAY_SECRETKEY: sk_test_shop
      SHOP_GATEWAY_WEBHOOKSECRET: whsec_test
      SHOP_GATEWAY_PROVIDER: ${gateway}
      SHOP_SAGA: ${saga}
      SHOP_RELAY: ${relay}
      SHOP_OPERATOR_ENABLED: "true"
      SPRING_KAFKA_LISTENER_ACKMODE: batch
      DEFECT: ${defect}
      # Production's timers, shortened so that recovery takes seconds.
      SHOP_ORDER_DEADLINE: 10s
      SHOP_ORDER_DEADLINECHECKINTERVAL: 500ms
      SHOP_BACKOFF_INITIAL: 50ms
      SHOP_BACKOFF_MAX: 500ms
      SHOP_OUTBOX_POLLINTERVAL: 200ms
      SHOP_OUTBOX_LEASE: 1500ms
      SHOP_WORKER_POLLINTERVAL: 200ms
      SHOP_WORKER_LEASE: 1500ms
      SHOP_GATEWAY_CONNECTTIMEOUT: 700ms
      SHOP_GATEWAY_READTIMEOUT: 700ms
      SHOP_DATABASE_TIMEOUTSECONDS: "2"
      SHOP_DATABASE_ORPHANTIMEOUT: 4s
      SPRING_DATASOURCE_HIKARI_MAXIMUMPOOLSIZE: "8"
      SPRING_DATASOURCE_HIKARI_CONNECTIONTIMEOUT: "2000"
      SPRING_DATASOURCE_HIKARI_VALIDATIONTIMEOUT: "1000"
      SPRING_KAFKA_PRODUCER_PROPERTIES_DELIVERY_TIMEOUT_MS: "800"
      SPRING_KAFKA_PRODUCER_PROPERTIES_REQUEST_TIMEOUT_MS: "750"
      SPRING_KAFKA_PRODUCER_PROPERTIES_MAX_BLOCK_MS: "800"
      SPRING_KAFKA_PRODUCER_PROPERTIES_METADATA_RECOVERY_STRATEGY: none # The broker never moves.
      SPRING_KAFKA_CONSUMER_PROPERTIES_REQUEST_TIMEOUT_MS: "2000"
      SPRING_KAFKA_CONSUMER_HEARTBEATINTERVAL: 500ms
      SPRING_KAFKA_CONSUMER_PROPERTIES_SESSION_TIMEOUT_MS: "12000"
      SPRING_KAFKA_PROPERTIES_RETRY_BACKOFF_MAX_MS: "500"
      SPRING_KAFKA_PROPERTIES_RECONNECT_BACKOFF_MAX_MS: "500"
      SPRING_KAFKA_PROPERTIES_SOCKET_CONNECTION_SETUP_TIMEOUT_MS: "2000"
      SPRING_KAFKA_PROPERTIES_SOCKET_CONNECTION_SETUP_TIMEOUT_MAX_MS: "2000"
  payment: {<<: *service, jar: shop/payment/target/payment.jar, database: payments}
  inventory: {<<: *service, jar: shop/inventory/target/inventory.jar, database: inventory}

gateway: {dialect: "${gateway}", webhook: "payment/webhooks/${gateway}", webhookSecret: whsec_test}

retryBudget: 4s # An outage this long outlasts the shop's quick retries.
longestTimer: 2s # Its slowest lease, poll or back-off.
settles: 15s # After healing, every order is final within this time.

flows:
  pay: &pay
    expect: paid
    with: &usual {stock: 10, address: 1 Main Street, card: pm_card_visa, tossCard: ok}
    setup: # Each key gets a product of its own, at its own price.
      - put: order/products/${ref}
        body: {price: "${amount}"}
      - put: inventory/stock/${ref}
        body: {quantity: "${stock}"}
    requests:
      - &checkout # With Toss, the customer first gets a payment key from the gateway.
        when: {gateway: toss}
        post: gateway/checkout
        body: {orderId: "${key}", amount: "${amount}", card: "${tossCard}"}
        capture: {card: $.paymentKey}
      - &stripe-order
        when: {gateway: stripe}
        post: order/orders
        headers: {Idempotency-Key: "${key}"}
        body: &order {customer: "${ref}", sku: "${ref}", quantity: 1, address: "${address}", paymentMethod: "${card}"}
        otherBody: {quantity: 2} # Merged over the body, to send another request under the same key.
        capture: {id: $.id}
      - &toss-order
        <<: *stripe-order
        when: {gateway: toss}
        body: {<<: *order, checkoutId: "${key}"}
  declined:
    <<: *pay
    expect: undone
    with: {<<: *usual, card: pm_card_chargeDeclined, tossCard: declined}
  out-of-stock:
    <<: *pay
    expect: undone
    with: {<<: *usual, stock: 0}
  shipping-fails:
    <<: *pay
    expect: undone
    with: {<<: *usual, address: PO Box 7}
  cancel:
    <<: *pay
    expect: undone
    requests:
      - *checkout
      - *stripe-order
      - *toss-order
      - await: paid
      - put: order/products/${ref} # The refund must not follow the new price.
        body: {price: 1000}
      - post: order/orders/${id}/cancel
        copies: 2
        refund: {percent: 40}

# One row for each order that a key led to: its status, then the :parameters of the queries below.
outcome:
  database: orders
  sql: select status, id from orders where idempotency_key = :key
  paid: [CONFIRMED]
  undone: [CANCELLED]
  parked: [COMPENSATION_PARTIAL]

# The shop's own books, which must agree with the gateway's ledger.
payments: {database: payments, sql: "select amount from payments where order_id = :id and status = 'CHARGED'"}
refunds: {database: payments, sql: "select amount from refunds where order_id = :id and status = 'SUCCEEDED'"}

# Each query counts how often an effect was done or undone. A customer's cancellation leaves all three standing.
effects:
  stock:
    database: inventory
    done: select count(*) from reservations where order_id = :id and outcome in ('DONE', 'UNDONE')
    undone: select count(*) from reservations where order_id = :id and outcome = 'UNDONE'
    keptAfterRefund: true
  shipment:
    database: inventory
    done: select count(*) from shipments where order_id = :id and outcome in ('DONE', 'UNDONE')
    undone: select count(*) from shipments where order_id = :id and outcome = 'UNDONE'
    keptAfterRefund: true
  points:
    database: orders
    done: select count(*) from loyalty_points where order_id = :id
    keptAfterRefund: true

outboxes:
  - &outbox
    database: orders
    table: outbox_events
    id: id
    aggregate: aggregate_id
    pending: status <> 'PUBLISHED'
    eventId: $.id # Where a record's body has the row's id.
  - {<<: *outbox, database: payments}
  - {<<: *outbox, database: inventory}

deadLetters: ["*.DLT"]

# Where to put a fresh id when a scenario sends a command again as a new message. Loyalty's only guard is the inbox,
# so a confirmation keeps its id.
newMessageId: {header: messageId, body: $.id, except: OrderConfirmed}

invariants: # Each must return no row.
  stock-never-negative:
    database: inventory
    sql: select sku from stock where reserved not between 0 and quantity
  stock-matches-reservations:
    database: inventory
    sql: >-
      select sku from stock
      left join (select sku, sum(quantity) as held from reservations where outcome = 'DONE' group by sku) r using (sku)
      where reserved <> coalesce(held, 0)

operations: # An operator's tools, which scenarios call by name.
  requeue:
    - {post: order/operator/outbox/requeue, body: &sent {status: PUBLISHED, maxAgeSeconds: 30}}
    - {post: payment/operator/outbox/requeue, body: *sent}
    - {post: inventory/operator/outbox/requeue, body: *sent}
  redrive:
    - post: order/operator/dead-letters/redrive
