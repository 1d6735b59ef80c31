about: A call's outcome is unknown, and the gateway's search does not show it yet
faults:
  - {do: lag-search, at: call charge|authorize, for: longestTimer}
  - {do: store-500-after, at: call charge|authorize}
