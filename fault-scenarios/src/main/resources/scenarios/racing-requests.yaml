about: The two requests of a race overlap, with one held at each of its commits and calls
cases:
  - {each: step-and-flow, faults: [{do: overlap, at: handler-commit}]}
  - {each: step-and-flow, faults: [{do: overlap, at: handler-commit, rival: at-rest}]}
  - {each: step-and-flow, faults: [{do: overlap, at: call, rival: at-rest}]}
  - {each: step-and-flow, faults: [{do: overlap, at: command}]}
