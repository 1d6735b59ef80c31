about: The gateway stores a 500 under the call's key, with the work done or not
cases:
  - faults:
      - {do: store-500-after, at: call}
  - faults:
      - {do: store-500-before, at: call}
