about: A webhook comes twice at once, or again once the order is final
cases:
  - needs: webhook
    faults:
      - {do: duplicate, at: serve webhook}
  - needs: webhook
    each: step-and-flow
    faults:
      - {do: resend-webhook, at: serve webhook, when: final}
