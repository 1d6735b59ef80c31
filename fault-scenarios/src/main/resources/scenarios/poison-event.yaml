about: An unreadable record sits among good ones
faults:
  - {do: inject, at: produce, record: unreadable}
