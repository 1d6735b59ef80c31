about: Every flow, with no fault
faults: []
