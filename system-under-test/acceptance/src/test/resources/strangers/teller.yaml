vars: {java: java, classpath: ., schema: teller.sql}
services:
  teller:
    command: ["${java}", -XX:TieredStopAtLevel=1, -cp, "${classpath}", dev.chargeonce.strangers.Teller]
    database: bank
    sql: ["${schema}"]
    env:
      PORT: ${port}
      BROKER: ${kafka.bootstrap}
      DATABASE: ${postgres.jdbcUrl}?user=${postgres.user}&password=${postgres.password}
topics: {transfers: 2, receipts: 1}
retryBudget: 2s
longestTimer: 1s
settles: 20s
reconcile: [{post: teller/post}]
flows:
  transfer:
    expect: paid
    requests: [{produce: transfers, key: "${number}", body: "${amount}"}]
outcome: {sql: "select status from transfers where reference = :number limit 1", paid: [POSTED]}
payments: {sql: "select amount from transfers where reference = :number"}
