about: The first of a rental's two commands is refused once
each: flow
flows: [change-of-mind]
faults:
  - {do: reject, at: "desk produce billing-commands #1", error: lasting}
