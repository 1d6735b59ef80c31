about: A payment is processing or requires action, and is decided only later
cases:
  - faults:
      - {do: process-then-succeed, at: call charge|authorize, for: 500ms}
  - faults:
      - {do: process-then-fail, at: call charge|authorize, for: 500ms}
  - faults:
      - {do: require-action, at: call charge|authorize, for: 500ms}
  - needs: webhook
    faults:
      - {do: process-then-succeed, at: call charge|authorize, for: 0s}
      - {do: delay-reply, at: call charge|authorize, until: [serve webhook, caller-gives-up], for: retryBudget}
