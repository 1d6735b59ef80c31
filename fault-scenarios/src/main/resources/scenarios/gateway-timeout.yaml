about: The charge succeeds, and every reply comes too late, for the retry budget
each: step-and-flow
faults:
  - {do: delay-reply, at: call charge|authorize|capture, until: caller-gives-up, repeat: retryBudget}
