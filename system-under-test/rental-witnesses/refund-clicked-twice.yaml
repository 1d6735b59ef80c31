about: The request for a partial refund arrives twice
each: flow
flows: [early-return]
faults:
  - {do: duplicate, at: "desk serve POST *early-return"}
