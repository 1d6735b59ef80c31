about: The database is read-only for the retry budget, from a call to the gateway on and from a commit on
cases:
  - each: scenario
    faults:
      - {do: read-only, at: call, for: retryBudget}
  - each: scenario
    bystanders: 4
    faults:
      - {do: read-only, at: handler-commit, for: retryBudget}
