about: The reply to a charge is lost
each: flow
flows: [ride]
faults:
  - {do: lose-reply, at: call charge}
