about: The gateway answers 200 with half of its JSON
faults:
  - {do: cut-body, at: call}
