version: 1
name: a pin to a pruned revision halts the placement, although a stale cache still shows that revision
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: first } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          revisionHistoryLimit: 0
          resourceSelectors:
            - { apiVersion: v1, kind: ConfigMap }
  - wait: 4m
  - apply: &second { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: second } }
  - wait: 5s
  - cluster: hub
    staleReads: 3m
  - crash: now
  - patch:
      { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p }, spec: { revision: 0 } }
  - wait: 4m
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        conditions:
          - { type: Snapshotted, status: 'False', reason: RevisionNotFound }
  - cluster: eu
    expect: *second
