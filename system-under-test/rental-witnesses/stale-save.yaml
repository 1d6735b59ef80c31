about: The webhook of a success is handled before the reply that says processing
each: flow
flows: [ride]
faults:
  - {do: process-then-succeed, at: call charge, for: 0s}
  - {do: delay-reply, at: call charge, for: 5s}
