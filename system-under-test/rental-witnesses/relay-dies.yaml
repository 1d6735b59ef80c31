about: One commit of the relay fails
each: flow
flows: [ride]
faults:
  - {do: reject, at: desk relay-commit}
