about: Expiry and compensation reach one booking together
flows: [$expiry-race]
faults:
  - {do: delay-request, at: $compensation, until: $expiry}
