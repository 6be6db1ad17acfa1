version: 1
name: a copy whose source is gone passes to a placement whose member has yet to get its turn
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: old }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: app }]
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - cluster: eu
    patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: app, labels: { copy: first } } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: staged }
      spec:
        resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: app }]
        rollout:
          stages: [{ name: prod, approval: true }]
          approved: { prod: 0 }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: staged }
      status: { clusters: [{ name: eu, state: Conflict }] }
  - delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: app
        labels: { copy: first }
        annotations: { fleetwright.dev/placed-by: Placement/default/staged }
