version: 1
name: a copy is kept when one edit annotates and deselects its source
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a, labels: { t: p } }
        data: { k: v }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
              labelSelector: { matchLabels: { t: p } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, annotations: { fleetwright.dev/keep: 'true' }, labels: { t: null } }
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, deletionTimestamp: null, labels: { fleetwright.dev/placed-by: null } }
