about: Kill before each commit of a handler
faults:
  - {do: kill-before, at: handler-commit}
