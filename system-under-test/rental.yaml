# The bike rental, as chargeonce sees it. It runs on its production timers, and states none. Paths are relative to this file.

vars:
  defect: none # Or a name from rental/reports.csv.

services:
  desk:
    jar: rental/target/rental.jar
    database: desk
    sql: [rental/src/main/sql/messaging.sql, rental/src/main/sql/desk.sql]
    ready: /ready
    env: &env
      ROLE: desk
      DEFECT: ${defect}
      HOST: ${host}
      PORT: ${port}
      DATABASE_URL: ${postgres.jdbcUrl}
      DATABASE_USER: ${postgres.user}
      DATABASE_PASSWORD: ${postgres.password}
      KAFKA: ${kafka.bootstrap}
  billing:
    jar: rental/target/rental.jar
    database: billing
    sql: [rental/src/main/sql/messaging.sql, rental/src/main/sql/billing.sql]
    ready: /ready
    env:
      <<: *env
      ROLE: billing
      STRIPE_URL: ${gateway.url}
      STRIPE_KEY: sk_test_rental
      STRIPE_WEBHOOK_SECRET: whsec_rental

topics: [billing-commands, billing-replies, billing-commands.dead, billing-replies.dead]

gateway: {dialect: stripe, webhook: billing/webhooks/stripe, webhookSecret: whsec_rental}

flows:
  ride: &ride
    expect: paid
    currency: EUR
    with: {card: pm_card_visa}
    requests:
      - &book
        post: desk/rentals
        headers: {Idempotency-Key: "${key}"}
        body: {bike: "${ref}", price: "${amount}", card: "${card}"}
        otherBody: {bike: another bike}
        capture: {id: $.id}
  declined:
    <<: *ride
    expect: undone
    with: {card: pm_card_chargeDeclined}
  cancel:
    <<: *ride
    expect: undone
    requests:
      - *book
      - await: paid
      - &cancel {post: "desk/rentals/${id}/cancel", cancels: true}
  change-of-mind: # Cancelled without waiting for the payment.
    <<: *ride
    expect: undone
    requests: [*book, *cancel]
  early-return:
    <<: *ride
    requests:
      - *book
      - await: paid
      - {post: "desk/rentals/${id}/early-return", refund: {percent: 40}}
  browser:
    <<: *ride
    requests:
      - &book-without-card
        <<: *book
        body: {bike: "${ref}", price: "${amount}"}
      - &page {get: "billing/payments/${id}/page", capture: {page: $.clientSecret}}
      - &pay {customer: pay, payment: "${page}", after: 5s}
  second-card:
    <<: *ride
    requests:
      - *book-without-card
      - *page
      - {customer: fail, payment: "${page}"}
      - *pay

outcome:
  database: desk
  sql: select case when needs_operator then 'NEEDS_OPERATOR' else status end as status, id from rentals where request_key = :key
  paid: [CONFIRMED, RETURNED]
  undone: [DECLINED, CANCELLED]
  parked: [NEEDS_OPERATOR, REFUND_FAILED]

payments: {database: billing, sql: "select amount from payments where id = cast(:id as uuid) and status = 'PAID'"}
refunds: {database: billing, sql: "select amount from refunds where payment = cast(:id as uuid) and status = 'DONE'"}

effects:
  bike:
    database: desk
    done: select count(*) from bike_moves where rental = cast(:id as uuid) and kind = 'HELD'
    undone: select count(*) from bike_moves where rental = cast(:id as uuid) and kind = 'FREED'

outboxes:
  - &outbox {database: desk, table: outbox, aggregate: rental, eventId: $.id, pending: "status <> 'SENT'", topics: [billing-commands]}
  - {<<: *outbox, database: billing, topics: [billing-replies]}
deadLetters: ["*.dead"]
newMessageId: {body: $.id}
