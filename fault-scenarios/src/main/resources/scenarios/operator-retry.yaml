about: An operator requeues sent rows and redrives dead letters while orders run
cases:
  - each: scenario
    bystanders: 8
    faults:
      - {do: operate, at: deliver, operation: requeue}
  - each: scenario
    bystanders: 8
    faults:
      - {do: inject, at: produce, record: unreadable}
      - {do: operate, at: produce, when: final, operation: redrive}
