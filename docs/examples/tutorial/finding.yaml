version: 1
name: ends-the-same is broken (a copy comes and goes with its source, with a crash after step 3)
controllers:
  - mirror
clusters:
  - name: hub
  - name: eu
invariants:
  - converges
  - stays-quiet
  - does-not-throw
  - valid-events
  - one-leader
  - passes-in-order
  - ends-the-same
seed: 1
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: flags
          labels:
            share: 'yes'
  - expect:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
    cluster: eu
  - delete:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
  - crash: now
