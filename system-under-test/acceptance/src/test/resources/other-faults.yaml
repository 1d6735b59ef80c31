about: Each fault, and each kind of step, that no named scenario strikes
cases:
  - {each: scenario, faults: [{do: lose-request, at: serve}]}
  - {each: scenario, faults: [{do: lose-reply, at: serve}]}
  - {each: scenario, faults: [{do: duplicate, at: serve}]}
  - {each: scenario, faults: [{do: duplicate, at: call}]}
  - {each: scenario, faults: [{do: lose-request, at: produce}]}
  - {each: scenario, faults: [{do: reject, at: produce}]}
  - {each: scenario, faults: [{do: duplicate, at: produce}]}
  - {each: scenario, faults: [{do: delay-request, at: deliver, for: 300ms}]}
  - {each: scenario, faults: [{do: duplicate, at: deliver}]}
  - {each: scenario, faults: [{do: reject, at: offset-commit}]}
  - {each: scenario, faults: [{do: lose-reply, at: offset-commit}]}
  - {each: scenario, faults: [{do: kill-before, at: payment deliver}]}
  - {each: scenario, faults: [{do: kill-before, at: inventory offset-commit}]}
  - {each: scenario, faults: [{do: crash, at: payment commit}]}
  - {each: scenario, faults: [{do: cut, at: payment commit, link: all, for: 500ms}]}
  - {each: scenario, faults: [{do: reset, at: payment deliver, link: gateway, for: 500ms}]}
  - {each: scenario, faults: [{do: partition, at: commit, link: kafka, direction: downstream, hold: true, for: 500ms}]}
  - {each: scenario, faults: [{do: slicer, at: commit, link: all, attributes: {average_size: 64, size_variation: 32}, for: 500ms}]}
