version: 1
name: a healthy rollout gives no event
clusters:
  - name: hub
  - name: eu
steps:
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: one } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: two } }
  - join: { name: us }
  - cluster: us
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: two } }
  - crash: now
  - expectQuiet: 10m
  - expectEvents: { regarding: { kind: Placement, name: p }, count: 0 }
