about: Kill before each produce, once the relay has had its chance to mark the row
faults:
  - {do: kill-before, at: produce, until: relay-commit, for: 500ms}
