about: A pending refund's webhook is lost, comes twice, or comes before the reply
cases:
  - needs: [webhook, refund]
    faults:
      - {do: pend-refund, at: call refund, for: 0s}
      - {do: lose-request, at: serve webhook}
  - needs: [webhook, refund]
    faults:
      - {do: pend-refund, at: call refund, for: 0s}
      - {do: duplicate, at: serve webhook}
  - needs: [webhook, refund]
    faults:
      - {do: pend-refund, at: call refund, for: 0s}
      - {do: delay-reply, at: call refund, until: serve webhook}
