# yaml-language-server: $schema=../../docs/system-file.schema.json
vars:
  form: {default: faulty, oneOf: [faulty, fixed]}

services:
  shop:
    jar: target/modulith-example.jar
    database: shop
    ready: {log: Started Shop}
    env:
      SERVER_ADDRESS: ${host}
      SERVER_PORT: ${port}
      SPRING_DATASOURCE_URL: ${postgres.jdbcUrl}
      SPRING_DATASOURCE_USERNAME: ${postgres.user}
      SPRING_DATASOURCE_PASSWORD: ${postgres.password}
      SPRING_DATASOURCE_HIKARI_MAXIMUMPOOLSIZE: 40
      SPRING_PROFILES_ACTIVE: ${form}
      SHOP_STRIPEURL: ${gateway.url}
      SHOP_STRIPETIMEOUT: 500ms
      SHOP_RETRYINTERVAL: 250ms
      SHOP_STALEAFTER: 1s

gateway: {dialect: stripe}

retryBudget: 2s
longestTimer: 1500ms
settles: 6s

flows:
  pay: &pay
    expect: paid
    with: {card: pm_card_visa}
    requests:
      - post: shop/orders
        headers: {Idempotency-Key: "${key}"}
        body: {amount: "${amount}", card: "${card}"}
        capture: {id: $.id}
  declined: {<<: *pay, expect: undone, with: {card: pm_card_chargeDeclined}}

outcome: {sql: "select status from orders where idempotency_key = :key", paid: [PAID], undone: [DECLINED]}

require: {properties: [charged-once, books-agree], scenarios: [crash-after-charge]}
