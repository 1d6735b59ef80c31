about: SIGKILL of the broker while orders run, and a restart on the same data
each: scenario
bystanders: 8
faults:
  - {do: crash, at: produce, node: broker}
