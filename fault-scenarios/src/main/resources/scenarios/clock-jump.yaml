about: A service's clock jumps by 20 minutes in the middle of a call or a commit
slow: true
cases:
  - faults:
      - {do: skew-clock, at: call, ahead: 20m, for: retryBudget}
  - faults:
      - {do: skew-clock, at: call, behind: 20m, for: retryBudget}
  - each: service
    faults:
      - {do: skew-clock, at: handler-commit, ahead: 20m, for: retryBudget}
