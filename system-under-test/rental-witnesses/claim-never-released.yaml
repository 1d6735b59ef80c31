about: The desk dies just before it publishes
each: flow
flows: [ride]
faults:
  - {do: kill-before, at: "desk produce billing-commands #1"}
