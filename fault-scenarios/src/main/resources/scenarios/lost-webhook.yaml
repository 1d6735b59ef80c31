about: A webhook is lost or refused, or its 2xx is lost, so the gateway sends it again
cases:
  - needs: webhook
    faults:
      - {do: lose-request, at: serve webhook, repeat: 3}
  - needs: webhook
    faults:
      - {do: reject, at: serve webhook, repeat: 3}
  - needs: webhook
    faults:
      - {do: lose-reply, at: serve webhook}
