about: The broker has the record, and its ack is held past the producer's timeout
each: service
bystanders: 4
faults:
  - {do: delay-reply, at: produce, until: caller-gives-up, repeat: retryBudget}
