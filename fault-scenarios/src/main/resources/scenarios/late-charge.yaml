about: Every attempt to charge is held until the compensation has committed, then delivered
each: step-and-flow
faults:
  # The second record that the charging service finishes with, for this key, is the compensation.
  - {do: delay-request, at: call charge, repeat: always, until: "offset-commit #2"}
