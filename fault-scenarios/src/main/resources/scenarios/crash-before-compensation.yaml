about: Kill after a failed payment commits, before it is compensated
each: step-and-flow
faults:
  - {do: kill-after, at: $payment-failed}
