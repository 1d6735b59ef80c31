about: A webhook is held until a later one of its order has been handled, or past every timer
needs: webhook
each: step-and-flow
faults:
  - {do: delay-request, at: serve webhook, until: serve webhook, for: quietTime}
