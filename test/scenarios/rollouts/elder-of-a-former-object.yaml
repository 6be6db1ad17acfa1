version: 1
name: an object that only a member's earlier revision has still goes to the older placement
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: old }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: app }], suspend: {} }
  - wait: 2s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: young }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: app }] }
  - wait: 2s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: young }
      spec: { resourceSelectors: [], rollout: { stages: [{ name: all, approval: true }] } }
  - wait: 30s
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: young }
      status: { revision: 1, clusters: [{ name: eu, state: Conflict }] }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
