about: A service is cut off from the broker for a long time, just as it has an event to send
# No bystanders: their rows would take turns with the key's, and so spare it some of its retries.
each: service
faults:
  - {do: partition, at: outbox-commit, link: broker, for: longOutage}
