about: A service, the gateway or the broker is gone for two hours, in the middle of a payment
slow: true
cases:
  - each: scenario
    faults:
      - {do: kill-after, at: call charge|capture, down: 2h}
  - each: scenario
    faults:
      - {do: cut, at: call charge|capture, link: gateway, for: 2h}
  - each: scenario
    faults:
      - {do: cut, at: outbox-commit, link: broker, for: 2h}
