about: The desk restarts while a reply is due
each: flow
flows: [ride]
faults:
  - {do: kill-after, at: "desk produce billing-commands #1"}
