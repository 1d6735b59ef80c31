about: The part of stolen-lease that catches lease-by-wall-clock, without its skew
flows: [never-paid]
faults:
  - {do: start-instance, at: $expiry, when: start}
  - {do: delay-request, at: $expiry, until: [same-step, caller-gives-up], for: 10s}
