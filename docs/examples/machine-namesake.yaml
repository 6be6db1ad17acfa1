version: 1
name: a machine that could not be read is tried again, though another zone has its name
controllers:
  - machines
clusters:
  - name: hub
  - name: a
  - name: b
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
    - name: b
      labels:
        zone: b
      kinds:
        - example.com/v1/Machine
  routers:
    - kind: example.com/v1/Machine
      field: spec.zone
      clusterLabel: zone
steps:
  - cluster: a
    apply: machine-crd.yaml
  - cluster: b
    apply: machine-crd.yaml
  - cluster: a
    apply:
      apiVersion: example.com/v1
      kind: Machine
      metadata:
        name: m1
  - cluster: b
    apply:
      apiVersion: example.com/v1
      kind: Machine
      metadata:
        name: m1
  - cluster: b
    expect:
      apiVersion: example.com/v1
      kind: Machine
      metadata:
        name: m1
      status:
        phase: Running
  - cluster: b
    failRequests:
      kind: Machine
      status: 500
      times: 3
  - expireWatches: b
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: alarms
      data:
        m1: disk failed
  - cluster: b
    expect:
      apiVersion: example.com/v1
      kind: Machine
      metadata:
        name: m1
      status:
        conditions:
          - type: Healthy
            status: 'False'
