version: 1
name: a pinned placement that gets stages keeps its overrides while the hub refuses snapshots
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a }
        data: { k: hub }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: a }]
          revision: 0
          overrides:
            - target: { kind: ConfigMap }
              merge: { data: { k: overridden } }
  - cluster: eu
    expect: &overridden { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: overridden } }
  - failRequests: { verb: create, kind: PlacementSnapshot, status: 403, times: 4 }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { rollout: { stages: [{ name: all }] } }
  - wait: 1s
  - cluster: eu
    expect: *overridden
  - wait: 2m
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { revision: 0, rollout: { state: Complete, overridesFrom: 1 } }
  - cluster: eu
    expect: *overridden
