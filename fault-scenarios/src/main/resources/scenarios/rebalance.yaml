about: A second instance joins, and one dies and keeps its partitions past the saga's deadline
needs: broker
each: scenario
bystanders: 8
faults:
  - {do: start-instance, at: call charge, when: start}
  - {do: kill-after, at: call charge, down: longOutage, evict: at-restart}
