version: 1
name: a member that has overrides and waits for its turn loses what its own revision has dropped
clusters:
  - { name: hub }
  - { name: eu, labels: { ring: canary } }
  - { name: us }
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: app }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }]
          overrides:
            - target: { kind: ConfigMap }
              patch: [{ op: add, path: /data, value: { v: own } }]
  - cluster: us
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - partition: us
  - delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - wait: 1s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec:
        rollout:
          stages:
            - { name: canary, clusterSelector: { matchLabels: { ring: canary } } }
            - { name: prod, approval: true }
  - wait: 1s
  - heal: us
  - cluster: us
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
