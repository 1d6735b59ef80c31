about: Twelve rejections in a row, at each handler and at the relay
cases:
  - faults:
      - {do: reject, at: handler-commit, repeat: 12}
  - each: service
    faults:
      - {do: reject, at: relay-commit, repeat: 12}
