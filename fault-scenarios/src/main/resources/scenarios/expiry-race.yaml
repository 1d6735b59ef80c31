about: Expiry and compensation reach one booking together
flows: [$expiry-race]
faults:
  # A booking's hold may outlast the timeout of a commit, so the retries are held too.
  - {do: delay-request, at: $compensation, until: $expiry, repeat: always}
