# The reference ticketing service, as chargeonce sees it. It has no broker. Paths are relative to this file.

vars: # Change one with --set NAME=VALUE.
  instances: {default: 1, oneOf: [1, 2]}
  defect: {default: none, oneOf: [none, in-memory-compensation, expiry-frees-again]}

services:
  ticketing:
    jar: ticketing/target/ticketing.jar
    classpath: [ticketing-defects/target/ticketing-defects.jar]
    instances: ${instances}
    database: ticketing
    ready: /actuator/health/readiness
    env:
      SERVER_ADDRESS: 127.0.0.1
      SERVER_PORT: ${port}
      SPRING_DATASOURCE_URL: ${postgres.jdbcUrl}
      SPRING_DATASOURCE_USERNAME: ${postgres.user}
      SPRING_DATASOURCE_PASSWORD: ${postgres.password}
      TICKETING_GATEWAY_URL: ${gateway.url}
      TICKETING_GATEWAY_SECRETKEY: sk_test_ticketing
      DEFECT: ${defect}
      # Production's timers, shortened so that recovery takes seconds.
      TICKETING_POLLINTERVAL: 250ms
      TICKETING_LEASE: 1500ms
      TICKETING_GATEWAY_TIMEOUT: 700ms
      TICKETING_DATABASE_TIMEOUTSECONDS: "2"
      TICKETING_DATABASE_ORPHANTIMEOUT: 4s
      SPRING_DATASOURCE_HIKARI_CONNECTIONTIMEOUT: "2000"
      SPRING_DATASOURCE_HIKARI_VALIDATIONTIMEOUT: "1000"

gateway: {dialect: stripe}

retryBudget: 4s
longestTimer: 2s # A lease or a short hold, and then a poll.
settles: 10s # The service's promise: a seat is free again within this time of its being able to run.

flows:
  pay: &pay
    expect: paid
    with: {seats: 10, hold: PT10M, card: pm_card_visa}
    setup: # Each key gets a concert of its own, at its own price.
      - put: ticketing/concerts/${ref}
        body: {price: "${amount}", seats: "${seats}"}
    requests:
      - &book
        post: ticketing/bookings
        headers: {Idempotency-Key: "${key}"}
        body: {concert: "${ref}", customer: "${ref}", hold: "${hold}"}
        otherBody: {customer: someone else}
        capture: {id: $.id}
      - post: ticketing/bookings/${id}/payment
        body: {paymentMethod: "${card}"}
  # The other flows book the last seat, so the concert sells out and must reopen.
  declined:
    <<: *pay
    expect: undone
    with: {seats: 1, hold: PT10M, card: pm_card_chargeDeclined}
  capture-fails:
    <<: *pay
    expect: undone
    with: {seats: 1, hold: PT10M, card: pm_card_captureFails}
  never-paid:
    <<: *pay
    expect: undone
    with: {seats: 1, hold: PT1S}
    requests: [*book]
  expiry-race: # The compensation comes first, unless it is held until the booking has expired.
    <<: *pay
    expect: undone
    with: {seats: 1, hold: PT1.5S, card: pm_card_chargeDeclined}

steps: # What scenarios call $payment-failed, $compensation and $expiry.
  # This also matches the commit that confirms a booking, which writes the same two tables.
  payment-failed: "commit *update:bookings,payments"
  # The job claims its row before it locks the booking, so holding this does not block expiry.
  compensation: "commit update:compensations #1"
  expiry: "commit insert:seat_movements update:bookings,concerts"

# A booking whose seat is free may still have an authorization to void, so its compensation has the last word.
outcome:
  database: ticketing
  sql: >-
    select coalesce('COMPENSATION_' || nullif(c.status, 'DONE'), b.status) as status, b.id
    from bookings b left join compensations c on c.booking_id = b.id
    where b.idempotency_key = :key
  paid: [CONFIRMED]
  undone: [CANCELLED, EXPIRED]
  parked: [COMPENSATION_FAILED]

# There is no refunds query: ticketing voids, and never refunds.
payments: {database: ticketing, sql: "select amount from payments where booking_id = :id and status = 'CAPTURED'"}

effects:
  seat:
    database: ticketing
    done: select count(*) from seat_movements where booking_id = :id and kind = 'TAKEN'
    undone: select count(*) from seat_movements where booking_id = :id and kind = 'FREED'

invariants: # Each must return no row.
  seats-match-bookings:
    database: ticketing
    sql: >-
      select id from concerts c
      where seats - free_seats
        <> (select count(*) from bookings where concert_id = c.id and status not in ('CANCELLED', 'EXPIRED'))
  sold-out-means-no-seat:
    database: ticketing
    sql: select id from concerts where (status = 'SOLD_OUT') <> (free_seats = 0)
