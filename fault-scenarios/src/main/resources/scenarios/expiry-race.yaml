about: Expiry and compensation reach one booking together
faults:
  - {do: delay-request, at: $compensation, until: $expiry}
