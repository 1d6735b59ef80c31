about: The commit succeeds and its reply is lost
faults:
  - {do: lose-reply, at: commit}
