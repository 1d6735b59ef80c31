about: A service is cut off from Kafka for the retry budget, just as it has an event to send
each: service
bystanders: 4
faults:
  - {do: partition, at: outbox-commit, link: kafka, for: retryBudget}
