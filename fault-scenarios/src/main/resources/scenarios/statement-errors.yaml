about: Each statement of an order fails once, reads too, with an error that passes and with one that lasts
cases:
  - faults:
      - {do: fail-statement, at: statement}
  - permanent: true
    faults:
      - {do: fail-statement, at: statement, error: lasting}
