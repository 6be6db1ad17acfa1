version: 1
name: a copy comes and goes with its source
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
        labels:
          share: 'yes'
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
        labels:
          share: 'yes'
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
