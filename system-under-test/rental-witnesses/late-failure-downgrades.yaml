about: The first card's failure is told after the second card's success
each: flow
flows: [second-card]
faults:
  - {do: delay-request, at: serve webhook payment_intent.payment_failed, until: serve webhook payment_intent.succeeded, for: 1m}
