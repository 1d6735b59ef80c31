about: One instance is in the middle of a job when a second one's clock jumps ahead, past the job's lease
slow: true
# The hold ends if the caller gives up, as its job is then over and its lease rightly free.
cases:
  - faults:
      - {do: start-instance, at: call, when: start}
      - {do: skew-clock, at: call, instance: other, ahead: 20m, for: retryBudget}
      - {do: delay-request, at: call, until: [same-step, caller-gives-up], for: longestTimer}
  - each: service
    faults:
      - {do: start-instance, at: produce, when: start}
      - {do: skew-clock, at: produce, instance: other, ahead: 20m, for: retryBudget}
      - {do: delay-request, at: produce, until: [same-step, caller-gives-up], for: longestTimer}
  - each: flow
    faults:
      - {do: start-instance, at: $expiry, when: start}
      - {do: skew-clock, at: $expiry, instance: other, ahead: 20m, for: retryBudget}
      - {do: delay-request, at: $expiry, until: [same-step, caller-gives-up], for: longestTimer}
