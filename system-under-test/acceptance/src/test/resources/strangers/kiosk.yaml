vars: {java: java, classpath: ., mode: keyed, forgotten: 0, password: none}
dependencies:
  rates:
    command: &program ["${java}", -Dfile.encoding=UTF-8, -XX:TieredStopAtLevel=1, -cp, "${classpath}", dev.chargeonce.strangers.Kiosk]
    args: [rates, "${port}"]
stubs:
  fraud: [{request: {method: POST, url: /check}, response: {jsonBody: {ok: true}}}]
services:
  kiosk:
    command: *program
    args: ["${mode}", 19473]
    port: 19473
    folder: store 1
    ready: {log: 키오스크 open in store 1}
    env:
      RATES: http://${rates.host}:${rates.port}
      FRAUD: ${fraud.url}
      CARDS: ${gateway.url}/cards
      BANK: ${gateway.url}/bank
      FORGOTTEN_PORT: ${forgotten}
gateway:
  byAmount: true
  routes:
    - post: /cards/charges
      does: charge
      amount: $.amount
      idempotencyKey: Request-Id
      declineIf: {$.card: "4000000000000002"}
      reply: {status: 201, body: {charge: "${id}"}}
    - {post: "/cards/charges/{charge}/refunds", does: refund, of: "{charge}", amount: $.amount, idempotencyKey: Request-Id}
    - {post: /bank/payouts, does: payout, idempotencyKey: Request-Id}
retryBudget: PT1S
longestTimer: 500ms
settles: 4s
setup:
  - {post: kiosk/login, body: {password: "${password}"}, capture: {token: $.token}}
flows:
  pay: &pay
    expect: paid
    with: {card: "4242424242424242"}
    price: ${amount}5
    requests:
      - &sale
        post: kiosk/sales
        headers: &signed {Authorization: "Bearer ${token}"}
        body: {reference: "${uuid}", subtotal: "${amount}", card: "${card}", password: "${password}"}
        retry: false
        accepts: [409]
        capture: {total: $.total}
  declined: {<<: *pay, expect: undone, with: {card: "4000000000000002"}}
  two-refunds:
    <<: *pay
    requests:
      - *sale
      - {post: "kiosk/sales/${uuid}/refunds", headers: *signed, body: {id: "${uuid2}", amount: "${refund}"}, refund: {percent: 30}}
      - {post: "kiosk/sales/${uuid}/refunds", headers: *signed, body: {id: "${uuid3}", amount: "${refund}"}, refund: {percent: 20}}
outcome: {get: "kiosk/sales/${uuid}", headers: *signed, status: $.status, capture: {total: $.total}, paid: [SOLD], undone: [REFUSED]}
