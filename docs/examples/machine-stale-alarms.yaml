version: 1
name: a restart behind a stale cache does not take an alarm for cleared
controllers:
  - machines
clusters:
  - name: hub
  - name: a
routing:
  home:
    name: hub
    kinds:
      - v1/ConfigMap
  remotes:
    - name: a
      labels:
        zone: a
      kinds:
        - example.com/v1/Machine
  routers:
    - kind: example.com/v1/Machine
      field: spec.zone
      clusterLabel: zone
steps:
  - cluster: a
    apply: machine-crd.yaml
  - cluster: a
    apply:
      apiVersion: example.com/v1
      kind: Machine
      metadata:
        name: m1
      spec:
        zone: a
  - wait: 1m
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: alarms
      data:
        m1: fan stopped
  - cluster: a
    expect:
      apiVersion: example.com/v1
      kind: Machine
      metadata:
        name: m1
      spec:
        zone: a
      status:
        conditions:
          - type: Healthy
            status: 'False'
  - staleReads: 45s
  - crash: now
  - wait: 2m
  - cluster: a
    expectEvents:
      regarding:
        kind: Machine
        name: m1
      reason: NoAlarm
      count: 0
