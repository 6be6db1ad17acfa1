version: 1
name: a stale cache that takes in a write shows a member as it never was
invariants: [progress-is-true]
seed: 1
clusters:
  - name: hub
  - name: lab
  - name: eu
  - name: us
  - name: ap
controllers: [placement]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
          rollout:
            stages:
              - name: prod
                maxConcurrent: 50%
  - partition: ap
  - staleReads: 2s
    cluster: hub
  - wait: 3m
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: b }
  - wait: 2s
  - delete:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
    cluster: us
  - staleReads: 3m
    cluster: us
  - crash: now
    afterRequests: 8
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
      data:
        key: '1'
  - wait: 6m
