about: The order is sent again after the gateway has forgotten its idempotency key
faults:
  - {do: forget-key, at: call charge|authorize, when: final}
  - {do: repeat-in-turn, copies: 2, when: afterwards}
