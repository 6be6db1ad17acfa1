version: 1
name: a machine's alarm and recovery are told once, in its own zone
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
  - cluster: a
    apply:
      apiVersion: example.com/v1
      kind: Machine
      metadata:
        name: m1
      spec:
        zone: a
  - cluster: a
    expect:
      apiVersion: example.com/v1
      kind: Machine
      metadata:
        name: m1
      spec:
        zone: a
      status:
        phase: Running
        conditions:
          - type: Healthy
            status: 'True'
  - name: an alarm gives a Warning while the phase stays the same
    apply:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: alarms
      data:
        m1: disk failed
  - cluster: a
    expect:
      apiVersion: example.com/v1
      kind: Machine
      metadata:
        name: m1
      spec:
        zone: a
      status:
        phase: Running
        conditions:
          - type: Healthy
            status: 'False'
  - cluster: a
    expectEvents:
      regarding:
        kind: Machine
        name: m1
      type: Warning
      count: 1
  - name: later reconciles and a restart add nothing
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: alarms
      data:
        m1: disk still failed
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
          - message: disk still failed
  - crash: now
  - expectQuiet: 10m
  - cluster: a
    expectEvents:
      regarding:
        kind: Machine
        name: m1
      type: Warning
      count: 1
  - name: the machine recovers
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: alarms
      data:
        m1: null
        m2: fan stopped
  - cluster: a
    expectEvents:
      regarding:
        kind: Machine
        name: m1
      type: Normal
      note: Healthy condition recovered
      count: 1
  - name: a zone that joins later gets its events
    join:
      name: b
  - cluster: b
    apply: machine-crd.yaml
  - cluster: b
    apply:
      apiVersion: example.com/v1
      kind: Machine
      metadata:
        name: m2
      spec:
        zone: b
  - cluster: b
    expectEvents:
      regarding:
        kind: Machine
        name: m2
      type: Warning
      note: fan stopped
      count: 1
  - cluster: hub
    expectEvents:
      regarding:
        kind: Machine
        name: m1
      count: 0
  - cluster: hub
    expectEvents:
      regarding:
        kind: Machine
        name: m2
      count: 0
  - cluster: a
    expectEvents:
      regarding:
        kind: Machine
        name: m2
      count: 0
  - cluster: b
    expectEvents:
      regarding:
        kind: Machine
        name: m1
      count: 0
