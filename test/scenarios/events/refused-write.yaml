version: 1
name: a refused write gives one Warning, and its end one recovery
clusters:
  - name: hub
  - name: eu
steps:
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: one }, immutable: true }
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
  - delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - apply:
      {
        apiVersion: v1,
        kind: ConfigMap,
        metadata: { name: a, annotations: { fleetwright.dev/keep: 'true' } },
        data: { k: two },
        immutable: true,
      }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'False' }] }
  - expectEvents: { regarding: { kind: Placement, name: p }, type: Warning, reason: WriteRefused, count: 1 }
  - wait: 10m
  - crash: now
  - wait: 10m
  - expectEvents: { regarding: { kind: Placement, name: p }, count: 1 }
  - cluster: eu
    delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - expectEvents:
      { regarding: { kind: Placement, name: p }, type: Normal, note: Synced condition recovered, count: 1 }
  - crash: now
  - expectQuiet: 10m
  - expectEvents: { regarding: { kind: Placement, name: p }, count: 2 }
  - cluster: eu
    expectEvents: { regarding: { kind: Placement, name: p }, count: 0 }
