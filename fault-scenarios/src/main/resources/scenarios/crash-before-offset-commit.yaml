about: Kill after each handler's commit, so that its record comes again
needs: broker
faults:
  - {do: kill-after, at: handler-commit}
