about: The payment is still processing when the cancel comes
each: flow
flows: [change-of-mind]
faults:
  - {do: process-then-succeed, at: call charge, for: 30s}
