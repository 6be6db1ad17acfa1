version: 1
name: a copy goes with its source
controllers:
  - mirror
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
  - delete:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
  - cluster: eu
    expectAbsent:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
