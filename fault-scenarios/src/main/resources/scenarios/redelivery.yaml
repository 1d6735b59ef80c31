about: A service's consumer offsets are rewound, and it reads everything again
each: service
bystanders: 4
faults:
  - {do: rewind, at: deliver, when: final}
