about: A relay is paused past its lease while a second instance carries on
each: scenario
bystanders: 4
faults:
  - {do: start-instance, at: produce, when: start}
  - {do: pause, at: produce, for: longOutage}
