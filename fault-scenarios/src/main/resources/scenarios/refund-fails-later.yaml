about: A refund is accepted, and then fails; it is made again, or the order waits for an operator
each: step-and-flow
faults:
  - {do: fail-refund, at: call refund, for: 500ms}
