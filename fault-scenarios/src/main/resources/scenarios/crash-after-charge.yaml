about: Kill after the gateway charged, before the commit
each: step-and-flow
faults:
  - {do: kill-after, at: call charge|capture}
