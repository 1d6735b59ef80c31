about: A commit is held until a later key's event is published
each: flow
faults:
  - {do: delay-request, at: outbox-commit, until: later produce}
