about: The gateway answers 429, 5xx before the effect, and 5xx after it
cases:
  - faults:
      - {do: reject, at: call, error: 429, repeat: 3}
  - faults:
      - {do: reject, at: call, error: 503, repeat: 3}
  - each: step-and-flow
    faults:
      - {do: fail-after, at: call, error: 500, repeat: 3}
