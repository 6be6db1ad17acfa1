version: 1
name: a write that is too late times out, although its answer was to fail
invariants:
  - passes-in-order
clusters:
  - name: hub
  - name: lab
steps:
  - delayRequests:
      verb: update
      kind: FleetMember
      by: 40s
      times: 1
    cluster: hub
  - failRequests:
      status: 500
      times: 1
      applied: true
    cluster: hub
  - partition: lab
  - wait: 7m
