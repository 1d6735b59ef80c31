about: A refund is pending, and then fails
each: flow
flows: [cancel]
faults:
  - {do: fail-refund, at: call refund, for: 30s}
