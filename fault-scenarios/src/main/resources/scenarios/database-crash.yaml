about: SIGKILL of PostgreSQL while orders run, and a restart on the same data
each: scenario
bystanders: 8
faults:
  - {do: crash, at: handler-commit, node: postgres}
