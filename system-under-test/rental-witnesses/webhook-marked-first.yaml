about: The commit that books a webhook's payment fails once
each: flow
flows: [browser]
faults:
  - {do: reject, at: billing outbox-commit}
