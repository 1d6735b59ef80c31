about: The refund succeeds, and every reply comes too late, for the retry budget
each: step-and-flow
faults:
  - {do: delay-reply, at: call refund|void, until: caller-gives-up, repeat: retryBudget}
