about: Kill after the gateway refunded, before the commit
each: step-and-flow
faults:
  - {do: kill-after, at: call refund|void}
