about: The broker is out of reach for an hour
each: flow
flows: [ride]
faults:
  - {do: cut, at: desk outbox-commit, link: broker, for: 1h}
