about: The first statement of each name fails, reads too, with an error that passes and with one that lasts
cases:
  - faults:
      - {do: fail-statement, at: "statement #1"}
  - permanent: true
    faults:
      - {do: fail-statement, at: "statement #1", error: lasting}
