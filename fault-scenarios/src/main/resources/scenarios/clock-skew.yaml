about: One service's clock is 20 minutes ahead, or behind, while orders run
slow: true
# That is past the usual leases and deadlines, and within the hour by which a broker lets a record's timestamp be ahead.
cases:
  - each: service
    bystanders: 4
    faults:
      - {do: skew-clock, at: handler-commit, when: start, ahead: 20m, for: retryBudget}
  - each: service
    bystanders: 4
    faults:
      - {do: skew-clock, at: handler-commit, when: start, behind: 20m, for: retryBudget}
