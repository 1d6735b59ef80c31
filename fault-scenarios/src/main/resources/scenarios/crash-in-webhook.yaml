about: Kill after a webhook was handled, before the gateway has its 2xx
needs: webhook
faults:
  - {do: kill-after, at: serve webhook}
