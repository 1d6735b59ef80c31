about: The refund fails for good; the order waits for an operator, and the books still agree
needs: refund
each: step-and-flow
permanent: true
faults:
  - {do: reject, at: call refund, error: 400, repeat: always}
