version: 1
name: a copy is deleted where an override takes the keep annotation off
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a, annotations: { fleetwright.dev/keep: 'true' } }
        data: { k: v }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }]
          overrides:
            - target: { kind: ConfigMap }
              patch: [{ op: add, path: /metadata/annotations, value: {} }]
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - delete: &p { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - expectAbsent: *p
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
