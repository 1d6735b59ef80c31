about: The commit that takes in a command fails once
each: flow
flows: [ride]
faults:
  - {do: reject, at: "billing commit insert:inbox,payments"}
