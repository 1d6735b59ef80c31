about: Kill after the broker's ack, before the row is marked
faults:
  - {do: kill-after, at: produce}
