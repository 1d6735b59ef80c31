about: A booking commits after a later one has been published
each: flow
flows: [ride]
faults:
  - {do: delay-request, at: desk outbox-commit, until: later desk relay-commit}
