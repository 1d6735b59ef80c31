about: One table fails for the retry budget, from an order's insert into it on, and the rest of the database works
each: scenario
bystanders: 4
faults:
  - {do: fail-table, at: "statement insert:*", for: retryBudget}
