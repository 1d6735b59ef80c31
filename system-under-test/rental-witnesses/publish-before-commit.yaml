about: The booking's commit fails once
each: flow
flows: [ride]
faults:
  - {do: reject, at: desk outbox-commit}
