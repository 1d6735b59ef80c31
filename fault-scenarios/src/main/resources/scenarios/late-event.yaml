about: Old events reach a finished saga, and commands come again under a new message id
cases:
  - faults:
      - {do: inject, at: produce, when: final, record: copy}
  - each: step-and-flow
    faults:
      - {do: inject, at: produce, when: final, record: new-id}
