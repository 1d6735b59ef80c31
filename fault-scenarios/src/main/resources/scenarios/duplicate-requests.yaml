about: One key many times, at once and in turn, then with another body; one body under two keys
cases:
  # The first commit waits for a rival to commit, be answered or be seen blocked, so the race happens every time.
  - each: flow
    faults:
      - {do: repeat-at-once, copies: 3}
      - {do: delay-request, at: commit, until: [same-step, serve]}
  - faults:
      - {do: repeat-in-turn, copies: 3}
  - faults:
      - {do: other-body}
  - each: scenario
    needs: queries-by-key
    faults:
      - {do: twin}
