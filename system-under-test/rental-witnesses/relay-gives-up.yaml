about: The broker refuses a record sixty times
each: flow
flows: [ride]
faults:
  - {do: reject, at: "desk produce billing-commands #1", error: lasting, repeat: 60}
